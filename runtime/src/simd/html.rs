//! HTML escaping and unescaping: vectors find and copy, and the scalar rules replace.

use super::vector::{Cpu, LANES, Vector, first_lane_where, last_of_each_run};
use crate::html::references::References;
use crate::html::{
    Escaper, Unescaper, names,
    scalar::{Replace, Short},
};
use crate::output::{Cursor, Destination, Progress};

pub(super) trait Find: Replace {
    /// The most that a quick replacement adds to the length.
    const GROWTH: usize;

    /// The lanes at which a replacement may start. None of them holds zero.
    fn candidates<V: Vector>(&self, bytes: V) -> u64;

    /// The replacement at the start of `src`, if it is one of the usual, short kind.
    fn quick(&self, src: &[u8; 9]) -> Option<Short>;
}

impl Find for References {
    const GROWTH: usize = 6;

    #[inline(always)]
    fn candidates<V: Vector>(&self, bytes: V) -> u64 {
        V::bits(bytes.low_nibbles().look_up(&self.bytes).equals(bytes))
    }

    #[inline(always)]
    fn quick(&self, src: &[u8; 9]) -> Option<Short> {
        let (text, len) = self.get(src[0]);
        Some(Short { text, len, read: 1 })
    }
}

/// For the escapers that replace non-ASCII too.
impl Find for Escaper {
    const GROWTH: usize = References::GROWTH;

    #[inline(always)]
    fn candidates<V: Vector>(&self, bytes: V) -> u64 {
        // Doubling moves bit 6 to the top, and the first byte of a character has both.
        self.references.candidates(bytes) | bytes.non_ascii() & bytes.add(bytes).non_ascii()
    }

    #[inline(always)]
    fn quick(&self, src: &[u8; 9]) -> Option<Short> {
        self.references.quick(src).filter(|_| src[0].is_ascii())
    }
}

impl Find for Unescaper {
    const GROWTH: usize = 0;

    #[inline(always)]
    fn candidates<V: Vector>(&self, bytes: V) -> u64 {
        last_of_each_run(bytes.find(b'&'))
    }

    #[inline(always)]
    fn quick(&self, src: &[u8; 9]) -> Option<Short> {
        names::common(src)
    }
}

#[inline(always)]
pub(super) fn has_listed<C: Cpu>(cpu: C, references: &References, src: &[u8]) -> bool {
    cpu.scan(
        src,
        #[inline(always)]
        |bytes, _, _| (references.candidates(bytes) != 0).then_some(()),
    )
    .is_some()
}

/// Copies all of a short `src` that has no listed byte, or else nothing. Most calls are of that
/// kind, and need none of the main loop's set-up.
#[inline(always)]
pub(super) fn copy_short<C: Cpu>(
    cpu: C,
    references: &References,
    src: &[u8],
    dst: &mut Destination,
) -> Progress {
    let mut out = Cursor::new(dst);
    if src.len() < LANES && out.room() >= LANES {
        let bytes = cpu.load_short(src);
        if references.candidates(bytes) == 0 {
            out.put(bytes.to_array(), src.len());
            return out.finish(src.len());
        }
    }
    out.finish(0)
}

/// The first `&` that could start a reference, or one before it.
#[inline(always)]
pub(super) fn find_ampersand<C: Cpu>(cpu: C, src: &[u8]) -> Option<usize> {
    cpu.scan(
        src,
        #[inline(always)]
        |bytes, offset, _| {
            first_lane_where(last_of_each_run(bytes.find(b'&')), |_| true).map(|lane| offset + lane)
        },
    )
}

#[inline(always)]
pub(super) fn has_escapable<C: Cpu>(cpu: C, rules: &Escaper, src: &[u8]) -> bool {
    let found = cpu.scan(
        src,
        #[inline(always)]
        |bytes, offset, _| {
            first_lane_where(rules.candidates(bytes), |lane| rules.replaces(&src[offset + lane..]))
        },
    );
    found.is_some()
}

#[inline(always)]
pub(super) fn replace<C: Cpu, R: Find>(
    cpu: C,
    rules: &R,
    src: &[u8],
    dst: &mut Destination,
) -> Progress {
    let mut out = Cursor::new(dst);
    let mut rest = src;
    // How much of `rest` is written already, because a replacement crossed into it.
    let mut done = 0;
    'vectors: while done < rest.len() {
        while done == 0
            && let Some((all, later)) = rest.split_first_chunk()
            && rules.candidates(cpu.load_all(all)) == 0
            && out.room() >= LANES
        {
            out.put(*all, LANES);
            rest = later;
        }
        let (bytes, len) = (cpu.load(rest), rest.len().min(LANES));
        let mut candidates = rules.candidates(bytes);
        if candidates == 0 && done == 0 && out.room() >= LANES {
            out.put(bytes.to_array(), len);
            return out.finish(src.len());
        }
        // A replacement that starts in the last lane is written whole, hence the eight bytes.
        if out.room() < len + R::GROWTH * candidates.count_ones() as usize + 8 + LANES {
            break;
        }
        // Within a window of known size, no read below needs a check or a mask.
        let padded;
        let window: &[u8] = match rest.first_chunk::<{ 2 * LANES + 16 }>() {
            Some(window) => window,
            None => {
                let next = cpu.load(rest.get(LANES..).unwrap_or_default());
                padded = [bytes.to_array(), next.to_array(), [0; LANES]];
                &padded.as_flattened()[..2 * LANES + 16]
            }
        };
        let from = |at: usize| *window[at..].first_chunk::<LANES>().expect("in the window");
        // It is never more; saying so lets the compiler drop the window's bounds checks.
        done = done.min(LANES);
        while candidates != 0 {
            let at = candidates.trailing_zeros() as usize;
            out.put(from(done), at - done);
            let Some(short) = rules.quick(window[at..].first_chunk().expect("in the window"))
            else {
                // Moved, so that the cursor can stay in registers on the quick path.
                let mut moved = out;
                let read = rules.replace(&rest[at..], &mut moved);
                (out, rest, done) = (moved, &rest[at + read..], 0);
                continue 'vectors;
            };
            out.put(short.text, short.len);
            done = at + short.read;
            candidates &= candidates - 1;
        }
        out.put(from(done), len.saturating_sub(done));
        (rest, done) = (&rest[len..], done.saturating_sub(len));
    }
    out.finish(src.len() - rest.len() + done)
}
