//! Reads a constant of any type that the macros take.

use super::limits::{MAX_INPUT, TOO_LONG};
use crate::base::inline_str::InlineStr;
use crate::base::unicode::validate;

/// A reference to a constant. Traits cannot be called in `const`, so each type has an inherent
/// method, whose name is what the compiler shows to the owner of any other type.
pub struct Item<T>(pub T);

/// A constant's value.
pub struct Input(Source);

enum Source {
    Text(&'static str),
    Bytes(&'static [u8]),
    /// A character or a number.
    Written(InlineStr<40>),
}

macro_rules! items {
    ($($($type:ty $([const $len:ident])?),+ => |$value:ident| $input:expr;)*) => {$($(
        impl$(<const $len: usize>)? Item<&'static $type> {
            /// The constant's value.
            #[must_use]
            #[track_caller]
            #[allow(clippy::unnecessary_cast, reason = "it is needed for the other types")]
            pub const fn must_be_str_bytes_char_bool_or_integer(&self) -> Input {
                let $value = self.0;
                $input
            }
        }
    )+)*};
}

items! {
    &'static str, &'static &'static str, str => |text| Input::of_text(text);
    [u8], &'static [u8] => |bytes| Input::of_bytes(bytes);
    [u8; N] [const N], &'static [u8; N] [const N] => |bytes| Input::of_bytes(bytes.as_slice());
    char => |c| Input(Source::Written(*InlineStr::new().char(*c)));
    bool => |yes| Input::of_text(if *yes { "true" } else { "false" });
    u8, u16, u32, u64, u128, usize => |number| Input::of_number(false, *number as u128);
    i8, i16, i64, i128, isize => |number| Input::of_number(*number < 0, number.unsigned_abs() as u128);
}

impl Item<&'static i32> {
    /// The constant's value.
    ///
    /// In `if cfg!(unix) { 80 } else { 8080 }` nothing says which integer type is meant, so the
    /// methods of all of them apply. The compiler tries those that take `self` before those that
    /// take `&self`, so it settles on this one, and on Rust's default type.
    #[must_use]
    pub const fn must_be_str_bytes_char_bool_or_integer(self) -> Input {
        Input::of_number(*self.0 < 0, self.0.unsigned_abs() as u128)
    }
}

#[track_caller]
pub(super) const fn within_limit(text: &str) -> &str {
    assert!(text.len() <= MAX_INPUT, "{}", TOO_LONG);
    text
}

impl Input {
    #[track_caller]
    const fn of_text(text: &'static str) -> Self {
        Self(Source::Text(within_limit(text)))
    }

    #[track_caller]
    const fn of_bytes(bytes: &'static [u8]) -> Self {
        assert!(bytes.len() <= MAX_INPUT, "{}", TOO_LONG);
        Self(Source::Bytes(bytes))
    }

    const fn of_number(is_negative: bool, magnitude: u128) -> Self {
        let sign = if is_negative { "-" } else { "" };
        Self(Source::Written(*InlineStr::new().text(sign).digits(magnitude, 10, 1)))
    }

    #[cfg(feature = "templates")]
    pub(super) const fn held(self) -> crate::template::Held<'static> {
        use crate::template::{Held, Holding, Piece};
        Held(match self.0 {
            Source::Text(text) => Holding::Piece(Piece::Text(text)),
            Source::Bytes(bytes) => Holding::Piece(Piece::Bytes(bytes)),
            Source::Written(text) => Holding::Written(text),
        })
    }

    pub(crate) const fn bytes(&self) -> &[u8] {
        match &self.0 {
            Source::Bytes(bytes) => bytes,
            _ => self.text().as_bytes(),
        }
    }

    /// The value as text. Fails the build if it is bytes that are not UTF-8.
    #[must_use]
    #[track_caller]
    pub const fn text(&self) -> &str {
        match &self.0 {
            Source::Text(text) => text,
            Source::Bytes(bytes) => Self::utf8(bytes),
            Source::Written(text) => text.as_str(),
        }
    }

    #[track_caller]
    pub(super) const fn utf8(bytes: &[u8]) -> &str {
        if let Some(ascii) = crate::output::array::as_ascii(bytes) {
            return ascii;
        }
        match validate(bytes) {
            Ok(text) => text,
            Err(fault) => fault.panic(),
        }
    }
}
