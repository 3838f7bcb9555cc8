//! Fills URL and HTML templates. Only the macros and their expansions use this module.
//!
//! The analysis in `litenc-analysis` turns a template into [`Step`]s, and says which types each hole
//! [`Takes`]. The writer carries the steps out, in `const` and at run time alike.
//!
//! An expansion imports everything below at once, and spells a step as its `Debug` form does. That
//! is why the variants are exported too, and why no two of them share a name.

#[cfg(feature = "alloc")]
mod dispatch;
#[cfg(feature = "alloc")]
mod filling;
mod piece;
mod scheme;
mod settings;
mod step;
mod takes;
#[cfg(feature = "alloc")]
mod value;
mod writer;

pub(crate) use piece::Holding;
pub use piece::{Held, Piece};
pub use plan::*;
pub use scheme::Scheme;
pub use settings::{HTML, Settings, URL};
pub use step::{Action, Cue, Next, Place, Schemes, Step, UrlPart};
pub use takes::{Kind, Takes, class::*};
pub use writer::state;
pub(crate) use writer::{max_len, render_const};
#[cfg(feature = "alloc")]
pub use {
    crate::output::page::NUMBER_ROOM,
    dispatch::{Arg, Known as _, Listed as _, Nested as _, Other as _},
    filling::{UrlResult, capacity, fill_html, fill_string, new_html, size},
    writer::{render, tidy_query},
};

/// The words in which a step is spelt.
pub mod plan {
    pub use super::step::{Action::*, Cue::*, Next::*, Place::*, Schemes::*, UrlPart::*};
}
