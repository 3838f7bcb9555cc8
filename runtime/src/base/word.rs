//! Eight bytes at a time in an ordinary integer, for the scalar kernels. Byte 0 is the lowest.

pub(crate) const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// Up to eight bytes from `at` on, padded with zeros, and how many there were.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn load(src: &[u8], at: usize) -> (u64, usize) {
    let rest = src.split_at(at).1;
    let len = rest.len();
    if let [a, b, c, d, e, f, g, h, ..] = *rest {
        return (u64::from_le_bytes([a, b, c, d, e, f, g, h]), 8);
    }
    // Fewer than eight bytes are left. Loads that overlap take fewer branches than a loop would.
    if let [.., a, b, c, d, e, f, g, h] = *src {
        let last = u64::from_le_bytes([a, b, c, d, e, f, g, h]);
        // With a constant shift first, the compiler would load the other seven bytes in pieces.
        return (if len == 0 { 0 } else { last >> (8 * (8 - len)) }, len);
    }
    let word = match *rest {
        [a, b, c, d, ..] => {
            let last = [rest[len - 4], rest[len - 3], rest[len - 2], rest[len - 1]];
            let (first, last) = (u32::from_le_bytes([a, b, c, d]), u32::from_le_bytes(last));
            first as u64 | (last as u64) << (8 * (len - 4))
        }
        [a, ..] => {
            a as u64
                | (rest[len / 2] as u64) << (8 * (len / 2))
                | (rest[len - 1] as u64) << (8 * (len - 1))
        }
        [] => 0,
    };
    (word, len)
}

/// Fewer than sixteen bytes as two words, padded with zeros.
///
/// From four bytes up this takes no branch on the length, which would often be mispredicted: it
/// reads four pieces that overlap as far as they must, and shifts the overlap out of each.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn load_two(src: &[u8]) -> [u64; 2] {
    let Some(last) = src.len().checked_sub(4) else { return [load(src, 0).0, 0] };
    let piece = {
        #[cfg_attr(not(unoptimized), inline(always))]
        |wanted: usize| {
            let start = wanted.min(last);
            let bytes = src[start..].first_chunk().expect("up to `last`");
            u64::from(u32::from_le_bytes(*bytes)) >> (8 * (wanted - start).min(4))
        }
    };
    [piece(0) | piece(4) << 32, piece(8) | piece(12) << 32]
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn splat(byte: u8) -> u64 {
    0x0101_0101_0101_0101 * byte as u64
}

/// The high bit of each byte that equals `byte`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn marks(word: u64, byte: u8) -> u64 {
    let difference = word ^ splat(byte);
    !(((difference & !HIGH_BITS) + !HIGH_BITS) | difference) & HIGH_BITS
}

/// How many bytes come before the first mark, up to `len`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn before_first(marks: u64, len: usize) -> usize {
    let unmarked = marks.trailing_zeros() as usize / 8;
    if unmarked < len { unmarked } else { len }
}

/// A number below 100,000,000 as eight decimal digits, and how many of those are leading zeros.
///
/// Invariant: below that limit every byte is an ASCII digit. Callers write them into a `String`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn digits(number: u32) -> (u64, usize) {
    debug_assert!(number < 100_000_000);
    // The word holds two groups of four digits, then four of two, then eight of one. Each
    // multiplication and shift divides all the groups at once, by 100 and then by 10.
    let fours = (number / 10_000) as u64 | ((number % 10_000) as u64) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let pairs = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    let values = tens | (pairs - tens * 10) << 8;
    (values | splat(b'0'), before_first(values, 7))
}

/// The first place that holds one of `needles` and passes `test`. No needle may be zero, since the
/// last word is padded with zeros.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn find<const N: usize>(
    src: &[u8],
    needles: [u8; N],
    mut test: impl FnMut(usize) -> bool,
) -> Option<usize> {
    let mark = |word| needles.iter().fold(0, |found, &needle| found | marks(word, needle));
    let mut start = 0;
    while start < src.len() {
        let mut found = mark(load(src, start).0);
        while found != 0 {
            let at = start + before_first(found, 8);
            if test(at) {
                return Some(at);
            }
            found &= found - 1;
        }
        start += 8;
    }
    None
}

/// Swaps bit `i` of byte `j` with bit `j` of byte `i`, by mirroring squares of two, four and eight.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn transpose(word: u64) -> u64 {
    let swap = |word: u64, moved: u64, distance: u32| {
        let differing = (word ^ word >> distance) & moved;
        word ^ differing ^ differing << distance
    };
    let twos = swap(word, 0x00AA_00AA_00AA_00AA, 7);
    swap(swap(twos, 0x0000_CCCC_0000_CCCC, 14), 0x0000_0000_F0F0_F0F0, 28)
}

/// A set of bytes that agree in all but some *free* bits, so that one `|` and one comparison test
/// for all of them. With bit 1 free, for example, the pattern for `<` matches `>` too.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    free: u8,
    /// The highest of the bytes, which has all free bits set.
    highest: u8,
}

impl Pattern {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn of(byte: u8) -> Self {
        Self { free: 0, highest: byte }
    }

    /// The narrowest pattern that matches `byte` too.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn or(self, byte: u8) -> Self {
        Self { free: self.free | (self.highest ^ byte), highest: self.highest | byte }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn matches(self, byte: u8) -> bool {
        byte | self.free == self.highest
    }

    /// Sets the high bit of the first byte that matches, and is zero if none does. Later bytes may
    /// get their bit without matching, which makes this cheaper than [`marks`].
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn hints(self, word: u64) -> u64 {
        let difference = (word | splat(self.free)) ^ splat(self.highest);
        difference.wrapping_sub(splat(1)) & !difference & HIGH_BITS
    }
}
