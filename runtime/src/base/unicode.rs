//! UTF-8, one character at a time.

use crate::base::error::{Cause, Fault};
use core::{fmt, ops::Deref};

/// The UTF-8 form of one character: one to four bytes, which it derefs to.
///
/// # Examples
///
/// ```
/// let bytes: litenc::Utf8Bytes = litenc::utf8_bytes('é');
/// assert_eq!(bytes.len(), 2);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Utf8Bytes {
    bytes: [u8; 4],
    len: u8,
}

/// Returns the UTF-8 bytes of a character.
///
/// # Examples
///
/// ```
/// assert_eq!(*litenc::utf8_bytes('严'), [0xE4, 0xB8, 0xA5]);
/// ```
#[inline]
#[must_use]
pub const fn utf8_bytes(c: char) -> Utf8Bytes {
    let mut bytes = [0; 4];
    let len = c.encode_utf8(&mut bytes).len() as u8;
    Utf8Bytes { bytes, len }
}

impl Utf8Bytes {
    /// Returns the bytes. Unlike deref, this works in `const`.
    ///
    /// # Examples
    ///
    /// ```
    /// const FIRST: u8 = litenc::utf8_bytes('严').as_bytes()[0];
    /// assert_eq!(FIRST, 0xE4);
    /// ```
    #[inline]
    #[must_use]
    pub const fn as_bytes(&self) -> &[u8] {
        self.bytes.split_at(self.len as usize).0
    }

    /// The bytes, zero-padded, and how many of them count.
    #[inline]
    pub(crate) const fn padded(self) -> ([u8; 4], usize) {
        (self.bytes, self.len as usize)
    }
}

impl Deref for Utf8Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl AsRef<[u8]> for Utf8Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Utf8Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_bytes().fmt(f)
    }
}

/// The length of the sequence that `lead` starts; 1 for ASCII and for continuation bytes.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn sequence_len(lead: u8) -> usize {
    1 + (lead >= 0xC0) as usize + (lead >= 0xE0) as usize + (lead >= 0xF0) as usize
}

/// The character that `text` starts with, and its length. `str::chars` cannot run in `const`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn first_char(text: &[u8]) -> (char, usize) {
    let (code, len) = match *text {
        [a @ 0xE0..=0xEF, b, c, ..] => (three_byte_code([a, b, c]) as u32, 3),
        [a @ 0xC0..=0xDF, b, ..] => ((a as u32 & 0x1F) << 6 | b as u32 & 0x3F, 2),
        [a @ 0xF0..=0xFF, b, c, d, ..] => {
            let high = (a as u32 & 0x07) << 18 | (b as u32 & 0x3F) << 12;
            (high | (c as u32 & 0x3F) << 6 | d as u32 & 0x3F, 4)
        }
        _ => (text[0] as u32, 1),
    };
    match char::from_u32(code) {
        Some(c) => (c, len),
        None => panic!("the input is UTF-8"),
    }
}

/// The code point of a character that has three bytes.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn three_byte_code([a, b, c]: [u8; 3]) -> u16 {
    (a as u16) << 12 | (b as u16 & 0x3F) << 6 | c as u16 & 0x3F
}

/// If the text ends inside a character, how many bytes of it are there, and else 0. It takes the
/// text's bytes from last to first.
#[inline]
pub(crate) fn unfinished_len(backwards: impl Iterator<Item = u8>) -> usize {
    let mut last_three = backwards.take(3).enumerate();
    match last_three.find(|(_, byte)| byte & 0xC0 != 0x80) {
        Some((following, lead)) if following + 1 < sequence_len(lead) => following + 1,
        _ => 0,
    }
}

/// The bytes as text, or the place where they stop being UTF-8.
pub(crate) const fn validate(bytes: &[u8]) -> Result<&str, Fault> {
    match core::str::from_utf8(bytes) {
        Ok(text) => Ok(text),
        Err(error) => {
            let at = error.valid_up_to();
            Err(Cause::InputNotUtf8 { byte: bytes[at] }.at(at))
        }
    }
}
