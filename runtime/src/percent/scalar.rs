//! The scalar percent kernels: the portable fallback, the path for `const` items, and the
//! reference for the vector kernels.

use super::{Codec, FORM};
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

/// Each byte's escape, in upper and in lower case.
const ESCAPES: &[[u32; 256]; 2] = &{
    let mut escapes = [[0; 256]; 2];
    let mut at = 0;
    while at < 512 {
        let digits = if at < 256 { FORM.digits } else { FORM.lowercase_hex().digits };
        escapes[at / 256][at % 256] =
            u32::from_le_bytes([b'%', digits[at / 16 % 16], digits[at % 16], 0]);
        at += 1;
    }
    escapes
};

pub(crate) fn encoding_changes(codec: &Codec, src: &[u8]) -> bool {
    src.iter().any(|&byte| !codec.unchanged.contains(byte))
}

#[inline]
pub(crate) const fn encode(codec: &Codec, src: &[u8], dst: &mut Destination) -> Progress {
    let mut out = Cursor::new(dst);
    let mut rest = src;
    // Text that needs no escapes is common, and a branch that always goes one way is free.
    while let [byte, later @ ..] = rest
        && codec.unchanged.contains(*byte)
        && out.room() > 0
    {
        out.put([*byte], 1);
        rest = later;
    }
    // Other text switches between the two cases at random, so this loop does not branch on them.
    let escapes = &ESCAPES[(codec.digits[10] == b'a') as usize];
    while let [byte, later @ ..] = rest
        && out.room() >= 4
    {
        let is_kept = codec.unescaped.contains(*byte);
        let plain = if *byte == b' ' { codec.space_becomes } else { *byte };
        let kept_bits = 0u32.wrapping_sub(is_kept as u32);
        let output = plain as u32 & kept_bits | escapes[*byte as usize] & !kept_bits;
        out.put(output.to_le_bytes(), 3 - 2 * is_kept as usize);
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
        if src[read] == b'%' {
            let (byte, width) = unit_at(src, read);
            out.put([byte], 1);
            all_bits |= byte as u64;
            read += width;
            continue;
        }
        let (bytes, len) = word::load(src, read);
        let plain = word::before_first(word::marks(bytes, b'%'), len);
        let pluses = word::marks(bytes, b'+') >> 7;
        out.put((bytes ^ (pluses * (b'+' ^ codec.plus_becomes) as u64)).to_le_bytes(), plain);
        all_bits |= bytes;
        read += plain;
    }
    out.finish(read).unchecked_if(all_bits & word::HIGH_BITS != 0)
}

pub(crate) fn find_stray_percent(src: &[u8]) -> Option<usize> {
    word::find(src, *b"%", |at| escape_at(src, at).is_none())
}

pub(crate) fn is_utf8(bytes: &[u8]) -> bool {
    core::str::from_utf8(bytes).is_ok()
}
