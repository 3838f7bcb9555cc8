//! Eight bytes at a time in an ordinary integer, for the scalar kernels. Byte 0 is the lowest.

pub(crate) const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// Up to eight bytes from `at` on, padded with zeros, and how many there were.
#[inline(always)]
pub(crate) const fn load(src: &[u8], at: usize) -> (u64, usize) {
    let rest = src.split_at(at).1;
    let len = rest.len();
    // Short input is read as overlapping parts, which takes fewer branches than a loop.
    let word = match *rest {
        [a, b, c, d, e, f, g, h, ..] => return (u64::from_le_bytes([a, b, c, d, e, f, g, h]), 8),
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

#[inline(always)]
pub(crate) const fn splat(byte: u8) -> u64 {
    0x0101_0101_0101_0101 * byte as u64
}

/// The high bit of each byte that equals `byte`.
#[inline(always)]
pub(crate) const fn marks(word: u64, byte: u8) -> u64 {
    let difference = word ^ splat(byte);
    !(((difference & !HIGH_BITS) + !HIGH_BITS) | difference) & HIGH_BITS
}

/// How many bytes come before the first mark, up to `len`.
#[inline(always)]
pub(crate) const fn before_first(marks: u64, len: usize) -> usize {
    let unmarked = marks.trailing_zeros() as usize / 8;
    if unmarked < len { unmarked } else { len }
}

/// A number below 100,000,000 as eight decimal digits, and how many of those are leading zeros.
#[inline(always)]
pub(crate) const fn digits(number: u32) -> (u64, usize) {
    // Each step splits every lane in two. The multiplications divide by 100 and by 10.
    let fours = (number / 10_000) as u64 | ((number % 10_000) as u64) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let pairs = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    let values = tens | (pairs - tens * 10) << 8;
    (values | splat(b'0'), before_first(values, 7))
}

/// The first place that holds one of `needles`, none of them zero, and passes `test`.
#[inline(always)]
pub(crate) fn find<const N: usize>(
    src: &[u8],
    needles: [u8; N],
    test: impl FnMut(usize) -> bool,
) -> Option<usize> {
    find_by(src, |word| needles.iter().fold(0, |found, &needle| found | marks(word, needle)), test)
}

/// The first place that `mark` marks, which it never does for a zero, and that passes `test`.
#[inline(always)]
pub(crate) fn find_by(
    src: &[u8],
    mark: impl Fn(u64) -> u64,
    mut test: impl FnMut(usize) -> bool,
) -> Option<usize> {
    // Most text has no mark for long, and four words to a branch get through it faster.
    let is_unmarked = |block: &&[u8; 32]| {
        block.as_chunks().0.iter().fold(0, |found, word| found | mark(u64::from_le_bytes(*word)))
            == 0
    };
    let mut start = 32 * src.as_chunks().0.iter().take_while(is_unmarked).count();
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
