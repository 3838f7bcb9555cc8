//! What a macro expands to when the compiler has to evaluate its input. Only expansions use this.
//!
//! An expansion reads its input through [`Item`], runs a [`Job`] once into an array that is sure to
//! be long enough, and keeps the part that was written. A fault is a panic, which the compiler
//! reports with the fault's message.

mod item;
mod job;
mod limits;
mod padded;
#[cfg(feature = "templates")]
mod template;

use crate::base::error::Error;
use crate::base::unicode::validate;
pub use item::{Input, Item};
pub use job::{Job, Utf16, check_no_nul};
pub use limits::{MAX_INPUT, MAX_UTF16_INPUT, TOO_LONG, TOO_LONG_FOR_UTF16};
pub use padded::Padded;
#[cfg(feature = "templates")]
pub use {
    crate::template::{Held, Piece, Takes, plan},
    template::Template,
};

/// The bytes as text. Fails the build if they are not UTF-8.
#[must_use]
#[track_caller]
pub const fn text(bytes: &[u8]) -> &str {
    Input::utf8(bytes)
}

/// The bytes as text.
///
/// # Errors
///
/// If they are not UTF-8.
pub fn try_text(bytes: &[u8]) -> Result<&str, Error> {
    Ok(validate(bytes)?)
}
