//! The scalar HTML kernels, and the replacing step that the vector kernels share with them.

use super::references::References;
use super::{Escaper, Unescaper, escaper::NonAscii, names, numbers};
use crate::output::{Cursor, Destination, Progress};
use crate::unicode::{first_char, utf8_bytes};
use crate::word;

/// Rules under which most bytes are copied and a few start a replacement.
pub(crate) trait Replace {
    /// The most room that one call of `replace` needs.
    const ROOM: usize;

    /// Whether the candidate at the start of `src` really is replaced.
    fn replaces(&self, src: &[u8]) -> bool;

    /// Writes what the candidate at the start of `src` becomes, and returns the bytes read.
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize;
}

impl Replace for References {
    const ROOM: usize = 8;

    #[inline(always)]
    fn replaces(&self, _: &[u8]) -> bool {
        true
    }

    #[inline(always)]
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        let (text, len) = self.get(src[0]);
        out.put(text, len);
        1
    }
}

impl Replace for Escaper {
    const ROOM: usize = names::MAX_LEN + 2;

    #[inline(always)]
    fn replaces(&self, src: &[u8]) -> bool {
        src[0].is_ascii() || has_reference(first_char(src).0)
    }

    #[inline(always)]
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        if self.non_ascii == NonAscii::Named
            && let (c @ '\u{80}'.., read) = first_char(src)
            && let Some(name) = names::of(c)
        {
            out.put(*b"&", 1);
            put_text(name.as_bytes(), out);
            return read;
        }
        replace_without_names(self, src, out)
    }
}

#[inline(always)]
const fn replace_without_names(escaper: &Escaper, src: &[u8], out: &mut Cursor<'_>) -> usize {
    if src[0] < 128 {
        let (text, len) = escaper.references.get(src[0]);
        out.put(text, len);
        return 1;
    }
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
    const ROOM: usize = 8;

    #[inline(always)]
    fn replaces(&self, src: &[u8]) -> bool {
        names::common(src).is_some() || numbers::parse(src).is_some() || self.named(src).is_some()
    }

    #[inline(always)]
    fn replace(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        if let Some((text, len, read)) = names::common(src) {
            out.put(text, len);
            read
        } else if let Some((c, read)) = numbers::parse(src) {
            let (text, len) = utf8_bytes(c).padded();
            out.put(text, len);
            read
        } else {
            let (text, read) = self.named(src).unwrap_or(("&", 1));
            put_text(text.as_bytes(), out);
            read
        }
    }
}

#[inline(always)]
fn put_text(text: &[u8], out: &mut Cursor<'_>) {
    for start in (0..text.len()).step_by(8) {
        let (bytes, len) = word::load(text, start);
        out.put(bytes.to_le_bytes(), len);
    }
}

#[inline(always)]
const fn is_candidate(escaper: &Escaper, byte: u8) -> bool {
    escaper.references.lists(byte) | ((byte >= 0xC0) & !escaper.is_ascii_only())
}

pub(crate) fn escaping_changes(escaper: &Escaper, src: &[u8]) -> bool {
    (0..src.len()).any(|at| is_candidate(escaper, src[at]) && escaper.replaces(&src[at..]))
}

/// Escapes with any escaper but `NAMED`, whose map cannot be read in `const`.
#[inline]
pub(crate) const fn escape(escaper: &Escaper, src: &[u8], dst: &mut Destination) -> Progress {
    assert!(!matches!(escaper.non_ascii, NonAscii::Named));
    let mut out = Cursor::new(dst);
    let mut read = 0;
    while read < src.len() && out.room() >= Escaper::ROOM {
        if is_candidate(escaper, src[read]) {
            read += replace_without_names(escaper, src.split_at(read).1, &mut out);
        } else {
            out.put([src[read]], 1);
            read += 1;
        }
    }
    out.finish(read)
}

pub(crate) fn escape_all(escaper: &Escaper, src: &[u8], dst: &mut Destination) -> Progress {
    replace(escaper, src, dst, |bytes| {
        let candidates = bytes.to_le_bytes().map(|byte| u8::from(is_candidate(escaper, byte)));
        u64::from_le_bytes(candidates)
    })
}

pub(crate) fn unescaping_changes(unescaper: &Unescaper, src: &[u8]) -> bool {
    word::find(src, *b"&", |at| unescaper.replaces(&src[at..])).is_some()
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
    while read < src.len() && out.room() >= 8 + R::ROOM {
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
