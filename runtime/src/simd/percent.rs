//! Percent-encoding, percent-decoding and query splitting, a vector at a time.
//!
//! Invariant: as for the [scalar kernels](crate::rules::percent::scalar), `encode` writes only ASCII
//! and `decode` reports any byte above 127 that it writes.

use super::vector::{Cpu, LANES, Vector, first_lane_where, first_lanes, last_of_each_run};
use crate::base::byte_set::ByteSet;
use crate::base::cursor::{Cursor, Destination, Progress};
use crate::base::{hex, word};
#[cfg(feature = "alloc")]
use crate::rules::percent::PairLayout;
use crate::rules::percent::PercentRules;
use crate::rules::percent::scalar::escape_at;

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn encoding_changes<C: Cpu>(cpu: C, rules: &PercentRules, src: &[u8]) -> bool {
    let found = cpu.scan(
        src,
        #[cfg_attr(not(unoptimized), inline(always))]
        |bytes, _, len| {
            let changed = C::Vector::bits(bytes.outside(&rules.unchanged)) & first_lanes(len);
            (changed != 0).then_some(())
        },
    );
    found.is_some()
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn encode<C: Cpu>(
    cpu: C,
    rules: &PercentRules,
    src: &[u8],
    dst: &mut Destination,
) -> Progress {
    let mut out = Cursor::new(dst);
    let stopped = cpu.scan(
        src,
        #[cfg_attr(not(unoptimized), inline(always))]
        |bytes, offset, len| {
            let outside = bytes.outside(&rules.unescaped);
            let escaped = C::Vector::bits(outside) & first_lanes(len);
            let plain = bytes.replace(b' ', rules.space_becomes);
            if escaped == 0 && out.room() >= LANES {
                out.put(&plain.to_array(), len);
                return None;
            }
            if out.room() < len + 2 * escaped.count_ones() as usize + LANES {
                return Some(offset);
            }
            let high = bytes.high_nibbles().look_up(rules.digits);
            let low = bytes.low_nibbles().look_up(rules.digits);
            C::Vector::select(outside, high, plain).put_spread(low, escaped, len, &mut out);
            None
        },
    );
    out.finish(stopped.unwrap_or(src.len()))
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn decoding_changes<C: Cpu>(cpu: C, rules: &PercentRules, src: &[u8]) -> bool {
    // An encoded URL has an escape right after its scheme. Looking there first makes its decoding a
    // fifth faster on WebAssembly. On x86-64 the branch costs more than a vector does.
    if cfg!(target_arch = "wasm32")
        && let Some(start) = src.first_chunk::<16>()
        && let percents = word::marks(word::load(start, 0).0, b'%')
        && escape_at(start, word::before_first(percents, 8)).is_some()
    {
        return true;
    }
    let found = cpu.scan(
        src,
        #[cfg_attr(not(unoptimized), inline(always))]
        |bytes, offset, _| {
            let (pluses, percents) = (bytes.find(b'+'), bytes.find(b'%'));
            if pluses | percents == 0 {
                return None;
            }
            let changes = |lane| rules.strict || escape_at(src, offset + lane).is_some();
            let changed = (pluses != 0 && rules.plus_becomes != b'+')
                || first_lane_where(last_of_each_run(percents), changes).is_some();
            changed.then_some(())
        },
    );
    found.is_some()
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn decode<C: Cpu>(
    cpu: C,
    rules: &PercentRules,
    src: &[u8],
    dst: &mut Destination,
) -> Progress {
    // Vectors overlap by two lanes, so that each escape lies wholly in the vector that decodes it.
    const STRIDE: usize = LANES - 2;

    let mut out = Cursor::new(dst);
    let mut rest = src;
    // The lanes at the seam that hold digits of an escape which the vector before has decoded.
    let mut spent = 0;
    let mut non_ascii = 0;
    let mut step = {
        #[cfg_attr(not(unoptimized), inline(always))]
        |bytes: C::Vector, len: usize, spent: u64, out: &mut Cursor<'_>| {
            let (decoded, escapes) = decode_lanes(bytes, rules);
            let digits = escapes << 1 | escapes << 2;
            non_ascii |= decoded.non_ascii();
            decoded.put_packed(first_lanes(len) & !(digits | spent), out);
            digits >> STRIDE
        }
    };
    while let Some(all) = rest.first_chunk()
        && out.room() >= LANES
    {
        spent = step(cpu.load_all(all), STRIDE, spent, &mut out);
        rest = &rest[STRIDE..];
    }
    let unread = if rest.len() < LANES && out.room() >= LANES {
        let bytes = cpu.load_short(rest);
        if bytes.find(b'%') | spent == 0 {
            out.put(&bytes.replace(b'+', rules.plus_becomes).to_array(), rest.len());
            non_ascii |= bytes.non_ascii();
        } else {
            step(bytes, rest.len(), spent, &mut out);
        }
        0
    } else {
        rest.len() - spent.count_ones() as usize
    };
    out.finish(src.len() - unread).unchecked_if(non_ascii != 0)
}

/// Puts each escape's byte in the lane of its `%`, and returns those lanes too.
#[cfg_attr(not(unoptimized), inline(always))]
fn decode_lanes<V: Vector>(bytes: V, rules: &PercentRules) -> (V, u64) {
    const TIMES_16: &[u8; 16] = b"\x00\x10\x20\x30\x40\x50\x60\x70\x80\x90\xA0\xB0\xC0\xD0\xE0\xF0";

    let (zero, is_digit) = (bytes.splat(0), bytes.splat(IS_DIGIT));
    let first = digit_values(bytes).next();
    let second = first.next();
    let both = V::select(bytes.equals(bytes.splat(b'%')), first.and(second), zero);
    let escapes = both.and(is_digit).equals(is_digit);
    let decoded = first.low_nibbles().look_up(TIMES_16).add(second.low_nibbles());
    (V::select(escapes, decoded, bytes.replace(b'+', rules.plus_becomes)), V::bits(escapes))
}

const IS_DIGIT: u8 = 0x80;

/// Gives a hex digit's lane [`IS_DIGIT`], and the digit's value as its low nibble.
#[cfg_attr(not(unoptimized), inline(always))]
fn digit_values<V: Vector>(bytes: V) -> V {
    // Each nibble scores up to two points, and it takes three to reach `IS_DIGIT`. So the high
    // nibble of `0` to `9` needs a low nibble with one point, and that of a letter one with two.
    const POINT: u8 = 0x30;
    const BY_NIBBLE: [[u8; 16]; 2] = {
        let (mut high, mut low, mut nibble) = ([0; 16], [0; 16], 0);
        while nibble < 16 {
            high[nibble] = match hex::VALUES[nibble << 4 | 1] {
                1 => 2 * POINT,
                10 => POINT + 9,
                _ => 0,
            };
            let in_decimal = hex::VALUES[0x30 | nibble] < 16;
            let in_letter = hex::VALUES[0x40 | nibble] < 16;
            low[nibble] = (in_decimal as u8 + in_letter as u8) * POINT + nibble as u8;
            nibble += 1;
        }
        [high, low]
    };

    let [high, low] = &BY_NIBBLE;
    bytes.high_nibbles().look_up(high).add(bytes.low_nibbles().look_up(low))
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn find_stray_percent<C: Cpu>(cpu: C, src: &[u8]) -> Option<usize> {
    cpu.scan(
        src,
        #[cfg_attr(not(unoptimized), inline(always))]
        |bytes, offset, _| {
            let digits = !C::Vector::bits(bytes.outside(&ByteSet::HEX_DIGITS));
            // A `%` in the last two lanes may have its digits in the next vector, so look again.
            let suspects = bytes.find(b'%') & !(digits >> 1 & digits >> 2);
            let stray = first_lane_where(suspects, |lane| escape_at(src, offset + lane).is_none());
            stray.map(|lane| offset + lane)
        },
    )
}

#[cfg(feature = "alloc")]
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn first_pair<C: Cpu>(cpu: C, query: &[u8]) -> PairLayout {
    // The first place of each, or the end of the vectors so far if they hold none.
    let (mut equals, mut encoded) = (0, 0);
    let end = cpu.scan(
        query,
        #[cfg_attr(not(unoptimized), inline(always))]
        |bytes, offset, _| {
            let first = |bits: u64| offset + bits.trailing_zeros() as usize;
            if equals == offset {
                equals = first(bytes.find(b'='));
            }
            if encoded == offset {
                encoded = first(bytes.find(b'%') | bytes.find(b'+'));
            }
            let ampersands = bytes.find(b'&');
            (ampersands != 0).then(|| first(ampersands))
        },
    );
    let end = end.unwrap_or(query.len());
    PairLayout { name_end: equals.min(end), plain_end: encoded.min(end), end }
}
