//! The scalar HTML kernels, and the replacing step that the vector kernels share with them.

use super::references::References;
use super::{Escaper, Unescaper, escaper::NonAscii, names, numbers};
use crate::output::{Cursor, Destination, Progress};
use crate::unicode::{first_char, utf8_bytes};
use crate::word;

/// The room that a call of [`Replace::replace`] needs.
const ROOM: usize = names::MAX_LEN + 2;

/// A replacement of up to eight bytes, for `read` bytes of input.
pub(crate) struct Short {
    pub(crate) text: [u8; 8],
    pub(crate) len: usize,
    pub(crate) read: usize,
}

/// Rules under which most bytes are copied and a few start a replacement.
pub(crate) trait Replace {
    /// Writes what the candidate at the start of `src` becomes, and returns the bytes read. It may
    /// go on to the candidates that follow at once, while there is room.
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize;
}

impl Replace for References {
    #[inline(always)]
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        self.put(src[0], out)
    }
}

impl Replace for Escaper {
    #[inline(never)]
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        let mut rest = src;
        loop {
            let read = if self.references.lists(rest[0]) {
                self.references.put(rest[0], out)
            } else if rest[0].is_ascii() {
                out.put([rest[0]], 1);
                1
            } else if self.non_ascii == NonAscii::Named
                && let (c, read) = first_char(rest)
                && let Some(name) = names::of(c)
            {
                out.put(*b"&", 1);
                put_text(name.as_bytes(), out);
                read
            } else {
                put_number(self, rest, out)
            };
            rest = &rest[read..];
            if rest.first().is_none_or(u8::is_ascii) || out.room() < ROOM {
                return src.len() - rest.len();
            }
        }
    }
}

impl Escaper {
    /// Whether the candidate at the start of `src` really is replaced.
    #[inline(always)]
    pub(crate) fn replaces(&self, src: &[u8]) -> bool {
        if src[0].is_ascii() {
            self.references.lists(src[0])
        } else {
            has_reference(first_char(src).0)
        }
    }
}

/// Writes the non-ASCII character at the start of `src` as a number, and returns its length.
#[inline(always)]
const fn put_number(escaper: &Escaper, src: &[u8], out: &mut Cursor<'_>) -> usize {
    let (c, read) = first_char(src);
    if has_reference(c) {
        let (text, len) = numbers::reference(c, escaper.non_ascii.radix());
        out.put(text, len);
    } else {
        out.put([src[0], src[1]], 2);
    }
    read
}

/// False for 27 of the C1 controls, whose numbers mean other characters.
#[inline(always)]
const fn has_reference(c: char) -> bool {
    numbers::character(c as u32) == c
}

impl Replace for Unescaper {
    #[inline(never)]
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        // In a script that is written as numbers, one follows another.
        let mut rest = src;
        loop {
            while let Some((reference, later)) = rest.split_first_chunk()
                && let Some(c) = numbers::parse_five_digits(*reference)
                && out.room() >= 4
            {
                put_char(c, out);
                rest = later;
            }
            let Some((c, read)) = numbers::parse(rest).filter(|_| out.room() >= 4) else { break };
            put_char(c, out);
            rest = &rest[read..];
        }
        if rest.len() < src.len() {
            return src.len() - rest.len();
        }
        if let Some(short) = names::common(src) {
            out.put(short.text, short.len);
            return short.read;
        }
        let (text, read) = self.named(src).unwrap_or(("&", 1));
        put_text(text.as_bytes(), out);
        read
    }
}

impl Unescaper {
    pub(crate) fn starts_with_reference(&self, src: &[u8]) -> bool {
        names::common(src).is_some() || numbers::starts_reference(src) || self.named(src).is_some()
    }
}

#[inline(always)]
fn put_char(c: char, out: &mut Cursor<'_>) {
    let (bytes, len) = utf8_bytes(c).padded();
    out.put(bytes, len);
}

#[inline(always)]
fn put_text(text: &[u8], out: &mut Cursor<'_>) {
    for start in (0..text.len()).step_by(8) {
        let (bytes, len) = word::load(text, start);
        out.put(bytes.to_le_bytes(), len);
    }
}

/// Marks each byte that starts a replacement, and a few ASCII ones that do not.
#[inline(always)]
const fn suspects(escaper: &Escaper, bytes: u64) -> u64 {
    let first_of_character =
        if escaper.keeps_non_ascii() { 0 } else { bytes & bytes << 1 & word::HIGH_BITS };
    escaper.references.suspects(bytes) | first_of_character
}

pub(crate) fn has_listed(references: &References, src: &[u8]) -> bool {
    word::find_by(src, |bytes| references.suspects(bytes), |at| references.lists(src[at])).is_some()
}

pub(crate) fn has_escapable(escaper: &Escaper, src: &[u8]) -> bool {
    word::find_by(src, |bytes| suspects(escaper, bytes), |at| escaper.replaces(&src[at..]))
        .is_some()
}

/// Escapes with any escaper but `NAMED`, whose map cannot be read in `const`.
#[inline]
pub(crate) const fn escape(escaper: &Escaper, src: &[u8], dst: &mut Destination) -> Progress {
    assert!(!matches!(escaper.non_ascii, NonAscii::Named));
    let mut out = Cursor::new(dst);
    let (mut read, keeps_non_ascii) = (0, escaper.keeps_non_ascii());
    while read < src.len() && out.room() >= 8 * 8 + ROOM {
        let (bytes, len) = word::load(src, read);
        let end = read + len;
        if suspects(escaper, bytes) == 0 {
            out.put(bytes.to_le_bytes(), len);
            read = end;
        }
        while read < end {
            let byte = src[read];
            read += if escaper.references.lists(byte) {
                escaper.references.put(byte, &mut out)
            } else if byte < 128 || keeps_non_ascii {
                out.put([byte], 1);
                1
            } else {
                put_number(escaper, src.split_at(read).1, &mut out)
            };
        }
    }
    out.finish(read)
}

pub(crate) fn escape_all(escaper: &Escaper, src: &[u8], dst: &mut Destination) -> Progress {
    replace(escaper, src, dst, |bytes| suspects(escaper, bytes))
}

pub(crate) fn find_ampersand(src: &[u8]) -> Option<usize> {
    word::find(src, *b"&", |at| src.get(at + 1) != Some(&b'&'))
}

pub(crate) fn unescape(unescaper: &Unescaper, src: &[u8], dst: &mut Destination) -> Progress {
    replace(unescaper, src, dst, |bytes| word::marks(bytes, b'&'))
}

#[inline(always)]
fn replace<R: Replace>(
    rules: &R,
    src: &[u8],
    dst: &mut Destination,
    candidates: impl Fn(u64) -> u64,
) -> Progress {
    let mut out = Cursor::new(dst);
    let mut read = 0;
    while read < src.len() && out.room() >= 8 + ROOM {
        let (bytes, len) = word::load(src, read);
        let marks = candidates(bytes);
        if marks == 0 {
            out.put(bytes.to_le_bytes(), len);
            read += len;
            continue;
        }
        let plain = word::before_first(marks, len);
        out.put(bytes.to_le_bytes(), plain);
        read += plain;
        read += rules.replace(&src[read..], &mut out);
    }
    out.finish(read)
}
