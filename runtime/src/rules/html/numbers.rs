//! Numeric character references, both ways.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-state>

use crate::base::{hex, word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Radix {
    Decimal = 10,
    Hex = 16,
}

/// What the numbers 0x80 to 0x9F stand for: their characters in windows-1252.
const C1: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

/// The character for which a reference with this number stands.
#[cfg_attr(not(unoptimized), inline(always))]
const fn character(number: u32) -> char {
    match char::from_u32(number) {
        Some('\0') | None => char::REPLACEMENT_CHARACTER,
        Some('\u{80}'..='\u{9F}') => C1[number as usize - 0x80],
        Some(c) => c,
    }
}

/// False for NUL and for 27 of the C1 controls, whose numbers stand for other characters.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) const fn can_express(c: char) -> bool {
    character(c as u32) == c
}

/// The decimal [`reference()`] with a number of five digits. It fills one word.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) const fn five_digit_reference(number: u16) -> [u8; 8] {
    /// The references for the multiples of `step`, with only the bytes in `mask`.
    const fn parts<const N: usize>(step: u32, mask: u64) -> [u64; N] {
        let (mut parts, mut index) = ([0; N], 0);
        while index < N {
            let digits = word::digits(index as u32 * step).0 >> 24 << 16;
            parts[index] = (u64::from_le_bytes(*b"&#\0\0\0\0\0;") | digits) & mask;
            index += 1;
        }
        parts
    }
    static HUNDREDS: [u64; 656] = parts(100, u64::MAX >> 24);
    static UNITS: [u64; 100] = parts(1, u64::MAX << 40);

    // This equals `number / 100`, and takes fewer steps than the compiler's division of a `u16`.
    let hundreds = ((number as u64 * 83_887) >> 23) as usize;
    (HUNDREDS[hundreds] | UNITS[number as usize - hundreds * 100]).to_le_bytes()
}

/// The reference with this character's number, zero-padded, and its length.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn reference(c: char, radix: Radix) -> ([u8; 16], usize) {
    let (prefix, prefix_len, digits, len) = match radix {
        Radix::Decimal => {
            let (digits, zeros) = word::digits(c as u32);
            (*b"&#\0\0", 2, digits >> (8 * zeros), 8 - zeros)
        }
        Radix::Hex => {
            let (mut digits, mut len, mut number) = (0, 0, c as u32);
            while number > 0 || len == 0 {
                (digits, len, number) = (
                    digits << 8 | hex::UPPER_CASE[(number % 16) as usize] as u64,
                    len + 1,
                    number / 16,
                );
            }
            (*b"&#x\0", 3, digits, len)
        }
    };
    let ending = digits | (b';' as u64) << (8 * len);
    let text = u32::from_le_bytes(prefix) as u128 | (ending as u128) << (8 * prefix_len);
    (text.to_le_bytes(), prefix_len + len + 1)
}

/// The radix of the reference that starts `src`, and where its digits start.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn prefix(src: &[u8]) -> Option<(Radix, usize)> {
    match src {
        [b'&', b'#', b'x' | b'X', ..] => Some((Radix::Hex, 3)),
        [b'&', b'#', ..] => Some((Radix::Decimal, 2)),
        _ => None,
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn digit(byte: u8, radix: Radix) -> Option<u8> {
    let value = hex::VALUES[byte as usize];
    if value < radix as u8 { Some(value) } else { None }
}

/// Whether [`parse`] would find a reference. One digit settles that.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn starts_reference(src: &[u8]) -> bool {
    prefix(src).is_some_and(|(radix, start)| {
        src.get(start).is_some_and(|&first| digit(first, radix).is_some())
    })
}

/// The inverse of [`five_digit_reference`], for characters of three bytes. It reads all the digits
/// at once, where [`parse`] loops over them.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) const fn parse_five_digits(reference: [u8; 8]) -> Option<char> {
    const DIGITS: u64 = 0x00FF_FFFF_FFFF_0000;
    let values = u64::from_le_bytes(reference) ^ u64::from_le_bytes(*b"&#00000;");
    let above_nine = values.wrapping_add(word::splat(16 - 10) & DIGITS) & word::splat(16);
    if values & !(DIGITS & word::splat(15)) != 0 || above_nine != 0 {
        return None;
    }
    // Eight digits with leading zeros become four pairs, two fours, and one number.
    let ones = values << 8;
    let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    let number = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
    match char::from_u32(number) {
        Some(c) if c.len_utf8() == 3 => Some(c),
        _ => None,
    }
}

/// The character that a numeric reference at the start of `src` gives, and the reference's length.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn parse(src: &[u8]) -> Option<(char, usize)> {
    let Some((radix, start)) = prefix(src) else { return None };
    let (mut number, mut end) = (0, start);
    while end < src.len()
        && let Some(digit) = digit(src[end], radix)
    {
        // Any count of digits is allowed, and a number that is too large must stay so.
        if number <= char::MAX as u32 {
            number = number * radix as u32 + digit as u32;
        }
        end += 1;
    }
    if end == start {
        return None;
    }
    let semicolon = end < src.len() && src[end] == b';';
    Some((character(number), end + semicolon as usize))
}
