//! The rules of one percent-encoding, and how they are built.

use crate::byte_set::ByteSet;
use crate::error::{Cause, Error, Fault};
use crate::unicode::first_char;
use core::fmt;

/// A set of characters to leave unescaped, and the other rules of one percent-encoding.
///
/// Start from a named codec and adjust it, in `const` if you like. A custom codec is as fast as a
/// named one.
///
/// ```
/// use litenc::percent::{self, Codec};
///
/// const CUSTOM: Codec = percent::UNRESERVED.keep("/:").also_escape("~").lowercase_hex();
///
/// assert_eq!(CUSTOM.encode("a:/~é"), "a:/%7e%c3%a9");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Codec {
    /// The bytes that are written as one byte.
    pub(crate) unescaped: ByteSet,
    /// The same, less the space if it becomes `+`.
    pub(crate) unchanged: ByteSet,
    pub(crate) digits: &'static [u8; 16],
    pub(crate) space_becomes: u8,
    pub(crate) plus_becomes: u8,
    pub(crate) strict: bool,
}

impl Codec {
    pub(super) const fn keeping(set: ByteSet) -> Self {
        Self {
            unescaped: set,
            unchanged: set,
            digits: b"0123456789ABCDEF",
            space_becomes: b' ',
            plus_becomes: b'+',
            strict: false,
        }
    }

    pub(super) const fn space_as_plus(self) -> Self {
        Self {
            unescaped: self.unescaped.with(b" "),
            space_becomes: b'+',
            plus_becomes: b' ',
            ..self
        }
    }

    /// Leaves these characters unescaped too. Text does not round-trip once `%` is kept.
    ///
    /// # Panics
    ///
    /// Where [`try_keep`](Self::try_keep) fails. In `const`, that is a compile error.
    ///
    /// ```
    /// assert_eq!(litenc::percent::UNRESERVED.keep("/").encode("a b/c"), "a%20b/c");
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn keep(self, characters: &str) -> Self {
        match self.keep_or_fault(characters) {
            Ok(codec) => codec,
            Err(fault) => fault.panic(),
        }
    }

    /// [`keep`](Self::keep), for characters that are not known until run time.
    ///
    /// # Errors
    ///
    /// If a character is not ASCII, or is `+` and this codec reads `+` as a space.
    ///
    /// ```
    /// assert_eq!(litenc::percent::FORM.try_keep("/+").unwrap_err().offset(), Some(1));
    /// ```
    pub fn try_keep(self, characters: &str) -> Result<Self, Error> {
        Ok(self.keep_or_fault(characters)?)
    }

    #[inline]
    const fn keep_or_fault(mut self, characters: &str) -> Result<Self, Fault> {
        let bytes = characters.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            match bytes[at] {
                128.. => {
                    return Err(Cause::KeepsNonAscii(first_char(bytes.split_at(at).1).0).at(at));
                }
                b'+' if self.plus_becomes != b'+' => return Err(Cause::KeepsPlus.at(at)),
                b' ' => self.space_becomes = b' ',
                _ => {}
            }
            at += 1;
        }
        self.unescaped = self.unescaped.with(bytes);
        self.unchanged = self.unchanged.with(bytes);
        Ok(self)
    }

    /// Escapes these characters too.
    ///
    /// ```
    /// assert_eq!(litenc::percent::FORM.also_escape("* ").encode("a *"), "a%20%2A");
    /// ```
    #[inline]
    #[must_use]
    pub const fn also_escape(mut self, characters: &str) -> Self {
        self.unescaped = self.unescaped.without(characters.as_bytes());
        self.unchanged = self.unchanged.without(characters.as_bytes());
        self
    }

    /// Writes `%e9` rather than `%E9`. Every codec reads both.
    ///
    /// ```
    /// assert_eq!(litenc::percent::FORM.lowercase_hex().encode("é"), "%c3%a9");
    /// ```
    #[inline]
    #[must_use]
    pub const fn lowercase_hex(self) -> Self {
        Self { digits: b"0123456789abcdef", ..self }
    }

    /// Makes a `%` without two hex digits an error. Otherwise it stays, as it does in browsers.
    ///
    /// ```
    /// use litenc::percent::FORM;
    ///
    /// assert_eq!(FORM.decode("9% off").unwrap(), "9% off");
    /// assert_eq!(FORM.strict().decode("9% off").unwrap_err().offset(), Some(1));
    /// ```
    #[inline]
    #[must_use]
    pub const fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    /// The codec for a form's names and values, which must not pass for its syntax.
    #[inline]
    pub(crate) const fn for_fields(self) -> Self {
        self.also_escape("&=+%#")
    }
}

impl Default for Codec {
    /// Returns [`FORM`](super::FORM).
    fn default() -> Self {
        super::FORM
    }
}

impl fmt::Debug for Codec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec")
            .field("keeps", &self.unchanged)
            .field("plus_is_space", &(self.plus_becomes == b' '))
            .field("lowercase_hex", &self.digits[10].is_ascii_lowercase())
            .field("strict", &self.strict)
            .finish()
    }
}
