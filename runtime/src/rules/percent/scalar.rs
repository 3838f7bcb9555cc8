//! The scalar percent kernels, for `const` items and for CPUs without a vector back end.
//!
//! Invariant: `encode` writes only ASCII, and `decode` reports any byte above 127 that it writes.
//! The drivers rely on both when they call the output a `str`.

use super::PercentRules;
use crate::base::cursor::{Cursor, Destination, Progress};
use crate::base::{hex, word};

/// What each byte becomes: up to three bytes, and their number in the fourth.
type Outputs = [u32; 256];

const fn escaped(digits: &[u8; 16]) -> Outputs {
    let (mut outputs, mut byte) = ([0; 256], 0);
    while byte < 256 {
        outputs[byte] = u32::from_le_bytes([b'%', digits[byte / 16], digits[byte % 16], 3]);
        byte += 1;
    }
    outputs
}

const fn kept(space_becomes: u8) -> Outputs {
    let (mut outputs, mut byte) = ([0; 256], 0);
    while byte < 256 {
        let output = if byte as u8 == b' ' { space_becomes } else { byte as u8 };
        outputs[byte] = u32::from_le_bytes([output, 0, 0, 1]);
        byte += 1;
    }
    outputs
}

const ESCAPED: &[Outputs; 2] = &[escaped(hex::UPPER_CASE), escaped(hex::LOWER_CASE)];
const KEPT: &[Outputs; 2] = &[kept(b' '), kept(b'+')];

pub(crate) fn encoding_changes(rules: &PercentRules, src: &[u8]) -> bool {
    src.iter().any(|&byte| !rules.unchanged.contains(byte))
}

#[inline]
pub(crate) const fn encode(rules: &PercentRules, src: &[u8], dst: &mut Destination) -> Progress {
    let mut out = Cursor::new(dst);
    let mut rest = src;
    // Much text needs no escapes. Up to the first one, this loop's branch is always predicted.
    while let [byte, later @ ..] = rest
        && rules.unchanged.contains(*byte)
        && out.room() > 0
    {
        out.put(&[*byte], 1);
        rest = later;
    }
    // From there on, kept and escaped bytes alternate at random. A branch would be mispredicted,
    // so this loop picks a table in its place.
    let outputs = [
        &ESCAPED[(rules.digits[10] == b'a') as usize],
        &KEPT[(rules.space_becomes != b' ') as usize],
    ];
    while let [byte, later @ ..] = rest
        && out.room() >= 4
    {
        let output = outputs[rules.unescaped.contains(*byte) as usize][*byte as usize];
        out.put(&output.to_le_bytes(), (output >> 24 & 3) as usize);
        rest = later;
    }
    out.finish(src.len() - rest.len())
}

/// The byte for which an escape at `at` stands, if one is there.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn escape_at(src: &[u8], at: usize) -> Option<u8> {
    if at + 2 < src.len() && src[at] == b'%' {
        let (high, low) = (hex::VALUES[src[at + 1] as usize], hex::VALUES[src[at + 2] as usize]);
        if high | low < 16 {
            return Some(high << 4 | low);
        }
    }
    None
}

/// The unit at `at`: the byte that it stands for, and its length of three or one. A `+` stays `+`.
#[cfg_attr(not(unoptimized), inline(always))]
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

pub(crate) fn decoding_changes(rules: &PercentRules, src: &[u8]) -> bool {
    // Most names and many values are short and plain. This settles them without a loop.
    if src.len() < 16
        && let [low, high] =
            word::load_two(src).map(|word| word::marks(word, b'%') | word::marks(word, b'+'))
        && low | high == 0
    {
        return false;
    }
    let changes = |at: usize| match src[at] {
        b'+' => rules.plus_becomes != b'+',
        _ => rules.strict || escape_at(src, at).is_some(),
    };
    word::find(src, *b"%+", changes).is_some()
}

#[inline]
pub(crate) const fn decode(rules: &PercentRules, src: &[u8], dst: &mut Destination) -> Progress {
    let mut out = Cursor::new(dst);
    let (mut read, mut all_bits) = (0, 0);
    while out.room() > 8 {
        let (bytes, len) = word::load(src, read);
        let percents = word::marks(bytes, b'%');
        let pluses = word::marks(bytes, b'+') >> 7;
        // `pluses` has a 1 in each byte that is `+`, so the product changes only those bytes.
        let plain = (bytes ^ (pluses * (b'+' ^ rules.plus_becomes) as u64)).to_le_bytes();
        all_bits |= bytes;
        if percents == 0 {
            out.put(&plain, len);
            read += len;
            if len < 8 {
                break;
            }
            continue;
        }
        let before = percents.trailing_zeros() as usize / 8;
        out.put(&plain, before);
        read += before;
        loop {
            let (byte, width) = unit_at(src, read);
            out.put(&[byte], 1);
            all_bits |= byte as u64;
            read += width;
            if read >= src.len() || src[read] != b'%' || out.room() == 0 {
                break;
            }
        }
    }
    out.finish(read).unchecked_if(all_bits & word::HIGH_BITS != 0)
}

pub(crate) fn find_stray_percent(src: &[u8]) -> Option<usize> {
    word::find(src, *b"%", |at| escape_at(src, at).is_none())
}

pub(crate) fn is_utf8(bytes: &[u8]) -> bool {
    core::str::from_utf8(bytes).is_ok()
}
