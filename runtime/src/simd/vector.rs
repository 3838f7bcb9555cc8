//! What a vector back end supplies, and the loops and tests that are built from that alone.

use crate::base::byte_set::ByteSet;
use crate::base::cursor::Cursor;

/// The width of a [`Vector`] on every back end, so that one bit for each lane fills a `u64`.
pub(super) const LANES: usize = 64;

/// Proof that the CPU has a back end's instructions.
pub(super) trait Cpu: Copy {
    type Vector: Vector;

    fn load_all(self, src: &[u8; LANES]) -> Self::Vector;

    /// Loads fewer than [`LANES`] bytes and zeros the other lanes. It touches no page of memory that
    /// holds nothing of `src`.
    fn load_short(self, src: &[u8]) -> Self::Vector;

    fn is_utf8(self, bytes: &[u8]) -> bool;

    /// Runs `work` in a function that has the back end's features.
    fn with_features<K, T>(self, class: &K, src: &[u8], work: impl FnOnce(&K, &[u8]) -> T) -> T;

    /// Loads the start of `src`, padded with zeros.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, src: &[u8]) -> Self::Vector {
        match src.first_chunk() {
            Some(all) => self.load_all(all),
            None => self.load_short(src),
        }
    }

    /// [`Self::load`] for a caller that asks only which bytes are there, so that a byte may be in
    /// any lane, and in several.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_unordered(self, src: &[u8]) -> Self::Vector {
        self.load(src)
    }

    /// Calls `step` with each vector of `src`, its offset and its length, until that gives a value.
    /// The short last vector is handled after the loop, so that the loop sees a constant length.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn scan<T>(
        self,
        src: &[u8],
        mut step: impl FnMut(Self::Vector, usize, usize) -> Option<T>,
    ) -> Option<T> {
        let mut rest = src;
        while let Some((all, later)) = rest.split_first_chunk() {
            if let found @ Some(_) = step(self.load_all(all), src.len() - rest.len(), LANES) {
                return found;
            }
            rest = later;
        }
        step(self.load_short(rest), src.len() - rest.len(), rest.len())
    }
}

/// [`LANES`] bytes. Only a [`Cpu`] makes one, so a vector too proves that the instructions exist.
pub(super) trait Vector: Copy {
    /// A yes or no for each lane.
    type Mask: Copy;

    fn to_array(self) -> [u8; LANES];
    /// Another vector, with `byte` in every lane.
    fn splat(self, byte: u8) -> Self;
    /// Replaces each lane, which must be below 16, with that entry of `table`.
    fn look_up(self, table: &[u8; 16]) -> Self;
    fn high_nibbles(self) -> Self;
    fn and(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    /// Gives each lane the value of the one after it, and the last lane zero.
    fn next(self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    /// The lanes that have no bit in common.
    fn disjoint(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Lane 0 is the lowest bit.
    fn bits(mask: Self::Mask) -> u64;
    /// One bit for each lane above 127.
    fn non_ascii(self) -> u64;

    /// Writes the first `len` lanes: `%`, the lane and its `partner` where `escaped` has a bit,
    /// else the lane alone. Needs [`LANES`] bytes of room beyond that output.
    fn put_spread(self, partner: Self, escaped: u64, len: usize, out: &mut Cursor<'_>);

    /// Writes the lanes for which `kept` has a bit. Needs [`LANES`] bytes of room.
    fn put_packed(self, kept: u64, out: &mut Cursor<'_>);

    #[cfg_attr(not(unoptimized), inline(always))]
    fn low_nibbles(self) -> Self {
        self.and(self.splat(0x0F))
    }

    /// One bit for each lane that holds `byte`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn find(self, byte: u8) -> u64 {
        Self::bits(self.equals(self.splat(byte)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn replace(self, from: u8, to: u8) -> Self {
        let difference = self.splat(to.wrapping_sub(from));
        self.add(Self::select(self.equals(self.splat(from)), difference, self.splat(0)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outside(self, set: &ByteSet) -> Self::Mask {
        let rows = self.low_nibbles().look_up(&set.rows);
        rows.disjoint(self.high_nibbles().look_up(&ByteSet::COLUMNS))
    }
}

/// One bit for each of the first `len` lanes.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn first_lanes(len: usize) -> u64 {
    if len >= LANES { u64::MAX } else { (1 << len) - 1 }
}

/// The lowest lane of `bits` that passes `test`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn first_lane_where(mut bits: u64, test: impl Fn(usize) -> bool) -> Option<usize> {
    while bits != 0 {
        let lane = bits.trailing_zeros() as usize;
        if test(lane) {
            return Some(lane);
        }
        bits &= bits - 1;
    }
    None
}

/// Drops each lane whose successor is set too: `%%` and `&&` start nothing.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn last_of_each_run(bits: u64) -> u64 {
    bits & !(bits >> 1)
}
