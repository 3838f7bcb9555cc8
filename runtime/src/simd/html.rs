//! HTML escaping and unescaping: a scanner finds and copies, and the scalar rules replace.

use super::scan::{Class, Replacer, Scanner};
use super::vector::{Vector, last_of_each_run};
use crate::base::cursor::{Cursor, Destination, Progress};
use crate::base::word::Pattern;
use crate::rules::html::references::{MARKUP_PATTERNS, OnlyMarkup, PATTERNS, References};
use crate::rules::html::{EscapeRules, Replacement, UnescapeRules, names};

impl Class for References {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<V: Vector>(&self, bytes: V) -> u64 {
        V::bits(bytes.low_nibbles().look_up(&self.bytes).equals(bytes))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        PATTERNS.into_iter()
    }
}

impl Replacer for References {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn quick(&self, src: &[u8; 9]) -> Option<Replacement> {
        let (text, len) = self.get(src[0]);
        Some(Replacement { text, len, read: 1 })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn slow(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        let mut read = 0;
        while let Some(&byte) = src.get(read)
            && out.room() >= 8
            && PATTERNS.iter().any(|pattern| pattern.matches(byte))
        {
            read += self.put(byte, out);
        }
        read
    }
}

impl<const QUOTES: bool> Class for OnlyMarkup<'_, QUOTES> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<V: Vector>(&self, bytes: V) -> u64 {
        self.0.lanes(bytes)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        let [ampersand_and_quotes, brackets] = MARKUP_PATTERNS;
        [if QUOTES { ampersand_and_quotes } else { Pattern::of(b'&') }, brackets].into_iter()
    }
}

impl<const QUOTES: bool> Replacer for OnlyMarkup<'_, QUOTES> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn quick(&self, src: &[u8; 9]) -> Option<Replacement> {
        self.0.quick(src)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn slow(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        self.0.slow(src, out)
    }
}

/// The kernel for escapers that keep non-ASCII. A back end that has a faster way overrides it.
pub(super) trait EscapeAscii: Scanner {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn escape_ascii(self, references: &References, src: &[u8], dst: &mut Destination) -> Progress {
        self.replace(references, src, dst)
    }
}

/// For the escapers that replace non-ASCII too.
impl Class for EscapeRules {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<V: Vector>(&self, bytes: V) -> u64 {
        // A character's first byte has bits 7 and 6 set. Adding it to itself moves bit 6 to the top.
        self.references.lanes(bytes) | bytes.non_ascii() & bytes.add(bytes).non_ascii()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        let [a, b] = MARKUP_PATTERNS;
        [a, b, Pattern::of(0xC0).or(0xFF)].into_iter()
    }
}

impl Replacer for EscapeRules {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn quick(&self, src: &[u8; 9]) -> Option<Replacement> {
        self.references.quick(src).filter(|_| src[0].is_ascii())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn starts_run(src: &[u8]) -> bool {
        src.first().is_some_and(|&first| first >= 0xC0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn slow(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        match src[0].is_ascii() {
            true => self.references.slow(src, out),
            false => self.replace_non_ascii(src, out),
        }
    }
}

impl Class for UnescapeRules {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<V: Vector>(&self, bytes: V) -> u64 {
        bytes.find(b'&')
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        [Pattern::of(b'&')].into_iter()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn thin(marks: u64) -> u64 {
        last_of_each_run(marks)
    }
}

impl Replacer for UnescapeRules {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn quick(&self, src: &[u8; 9]) -> Option<Replacement> {
        names::common(src)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn starts_run(src: &[u8]) -> bool {
        src.starts_with(b"&#")
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn slow(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        self.replace(src, out)
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn replace(
    scanner: impl Scanner,
    replacer: &impl Replacer,
    src: &[u8],
    dst: &mut Destination,
) -> Progress {
    scanner.replace(replacer, src, dst)
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn has_listed(scanner: impl Scanner, references: &References, src: &[u8]) -> bool {
    scanner.find(references, src, |at| references.lists(src[at])).is_some()
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn has_markup<const QUOTES: bool>(
    scanner: impl Scanner,
    markup: OnlyMarkup<'_, QUOTES>,
    src: &[u8],
) -> bool {
    scanner.find(&markup, src, |at| markup.0.lists(src[at])).is_some()
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn escape_markup<const QUOTES: bool>(
    scanner: impl Scanner,
    markup: OnlyMarkup<'_, QUOTES>,
    src: &[u8],
    dst: &mut Destination,
) -> Progress {
    scanner.replace(&markup, src, dst)
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn has_escapable(scanner: impl Scanner, rules: &EscapeRules, src: &[u8]) -> bool {
    scanner.find(rules, src, |at| rules.replaces(&src[at..])).is_some()
}

/// The place of a `&` before which no reference starts, or else the length. WebAssembly would return
/// an `Option` through memory.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn find_ampersand(scanner: impl Scanner, src: &[u8]) -> usize {
    scanner.find(&UnescapeRules::TEXT, src, |_| true).unwrap_or(src.len())
}
