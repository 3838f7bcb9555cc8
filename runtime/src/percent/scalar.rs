//! The scalar percent kernels: the portable fallback, the path for `const` items, and the
//! reference for the vector kernels.

use super::Codec;
use crate::output::{Cursor, Destination, Progress};
use crate::word;

/// Each byte's value as a hex digit, or 255.
pub(crate) const HEX_VALUES: &[u8; 256] = &{
    let mut values = [u8::MAX; 256];
    let mut byte = 0;
    while byte < 128 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

pub(crate) fn encoding_changes(codec: &Codec, src: &[u8]) -> bool {
    src.iter().any(|&byte| !codec.unchanged.contains(byte))
}

/// Branch-free for each byte, because real text switches between the two cases at random.
#[inline]
pub(crate) const fn encode(codec: &Codec, src: &[u8], dst: &mut Destination) -> Progress {
    let mut out = Cursor::new(dst);
    let mut rest = src;
    while let [byte, later @ ..] = rest
        && out.room() >= 4
    {
        let kept = codec.unescaped.contains(*byte) as u32;
        let plain = if *byte == b' ' { codec.space_becomes } else { *byte };
        let first = b'%' ^ (b'%' ^ plain) & 0u8.wrapping_sub(kept as u8);
        let (high, low) =
            (codec.digits[(*byte >> 4) as usize], codec.digits[(*byte & 15) as usize]);
        out.put([first, high, low], 3 - 2 * kept as usize);
        rest = later;
    }
    out.finish(src.len() - rest.len())
}

/// The byte for which an escape at `at` stands, if one is there.
#[inline(always)]
pub(crate) const fn escape_at(src: &[u8], at: usize) -> Option<u8> {
    if at + 2 < src.len() && src[at] == b'%' {
        let (high, low) = (HEX_VALUES[src[at + 1] as usize], HEX_VALUES[src[at + 2] as usize]);
        if high | low < 16 {
            return Some(high << 4 | low);
        }
    }
    None
}

/// The byte that the escape or single byte at `at` gives, `+` aside, and how long that input is.
#[inline(always)]
pub(crate) const fn unit_at(src: &[u8], at: usize) -> (u8, usize) {
    match escape_at(src, at) {
        Some(byte) => (byte, 3),
        None => (src[at], 1),
    }
}

/// The units of `src` from last to first. This is unambiguous, because `%` is not a hex digit.
#[cfg(any(feature = "alloc", feature = "charsets"))]
pub(crate) fn units_backwards(mut src: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    core::iter::from_fn(move || {
        let last = *src.last()?;
        let escape = src.len().checked_sub(3).and_then(|at| escape_at(src, at));
        let unit = escape.map_or((last, 1), |byte| (byte, 3));
        src = &src[..src.len() - unit.1];
        Some(unit)
    })
}

pub(crate) fn decoding_changes(codec: &Codec, src: &[u8]) -> bool {
    let changes = |at: usize| match src[at] {
        b'+' => codec.plus_becomes != b'+',
        _ => codec.strict || escape_at(src, at).is_some(),
    };
    word::find(src, *b"%+", changes).is_some()
}

#[inline]
pub(crate) const fn decode(codec: &Codec, src: &[u8], dst: &mut Destination) -> Progress {
    let mut out = Cursor::new(dst);
    let (mut read, mut all_bits) = (0, 0);
    while read < src.len() && out.room() >= 8 {
        if let Some(byte) = escape_at(src, read) {
            out.put([byte], 1);
            all_bits |= byte as u64;
            read += 3;
            continue;
        }
        let (bytes, len) = word::load(src, read);
        // The first byte is no escape, even if it is a `%`.
        let plain = word::before_first(word::marks(bytes, b'%') & !0xFF, len);
        let pluses = word::marks(bytes, b'+') >> 7;
        out.put((bytes ^ (pluses * (b'+' ^ codec.plus_becomes) as u64)).to_le_bytes(), plain);
        all_bits |= bytes;
        read += plain;
    }
    let mut progress = out.finish(read);
    progress.unchecked = all_bits & word::HIGH_BITS != 0;
    progress
}

pub(crate) fn find_stray_percent(src: &[u8]) -> Option<usize> {
    word::find(src, *b"%", |at| escape_at(src, at).is_none())
}

pub(crate) fn is_utf8(bytes: &[u8]) -> bool {
    core::str::from_utf8(bytes).is_ok()
}
