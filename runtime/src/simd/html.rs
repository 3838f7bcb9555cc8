//! HTML escaping and unescaping: a scanner finds and copies, and the scalar rules replace.

use super::replace::Rules;
use super::scan::{Class, Scanner};
use super::vector::{Vector, last_of_each_run};
use crate::html::references::References;
use crate::html::{Escaper, Unescaper, names, scalar::Short};
use crate::output::Cursor;
use crate::word::Pattern;

impl Class for References {
    #[inline(always)]
    fn lanes<V: Vector>(&self, bytes: V) -> u64 {
        V::bits(bytes.low_nibbles().look_up(&self.bytes).equals(bytes))
    }

    #[inline(always)]
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        self.patterns().into_iter()
    }
}

impl Rules for References {
    const GROWTH: usize = 6;

    #[inline(always)]
    fn quick(&self, src: &[u8; 9]) -> Option<Short> {
        let (text, len) = self.get(src[0]);
        Some(Short { text, len, read: 1 })
    }

    #[inline(always)]
    fn slow(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        let mut read = 0;
        while let Some(&byte) = src.get(read)
            && out.room() >= 8
            && self.patterns().iter().any(|pattern| pattern.matches(byte))
        {
            read += self.put(byte, out);
        }
        read
    }
}

/// For the escapers that replace non-ASCII too.
impl Class for Escaper {
    #[inline(always)]
    fn lanes<V: Vector>(&self, bytes: V) -> u64 {
        // Doubling moves bit 6 to the top, and the first byte of a character has both.
        self.references.lanes(bytes) | bytes.non_ascii() & bytes.add(bytes).non_ascii()
    }

    #[inline(always)]
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        let [a, b, c] = self.references.patterns();
        [a, b, c, Pattern::of(0xC0).or(0xFF)].into_iter()
    }
}

impl Rules for Escaper {
    const GROWTH: usize = References::GROWTH;

    #[inline(always)]
    fn quick(&self, src: &[u8; 9]) -> Option<Short> {
        self.references.quick(src).filter(|_| src[0].is_ascii())
    }

    #[inline(always)]
    fn starts_run(src: &[u8]) -> bool {
        src.first().is_some_and(|&first| first >= 0xC0)
    }

    #[inline(always)]
    fn slow(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        match src[0].is_ascii() {
            true => self.references.slow(src, out),
            false => self.replace(src, out),
        }
    }
}

impl Class for Unescaper {
    #[inline(always)]
    fn lanes<V: Vector>(&self, bytes: V) -> u64 {
        bytes.find(b'&')
    }

    #[inline(always)]
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        [Pattern::of(b'&')].into_iter()
    }

    #[inline(always)]
    fn thin(marks: u64) -> u64 {
        last_of_each_run(marks)
    }
}

impl Rules for Unescaper {
    const GROWTH: usize = 0;

    #[inline(always)]
    fn quick(&self, src: &[u8; 9]) -> Option<Short> {
        names::common(src)
    }

    #[inline(always)]
    fn starts_run(src: &[u8]) -> bool {
        src.starts_with(b"&#")
    }

    #[inline(always)]
    fn slow(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        self.replace(src, out)
    }
}

#[inline(always)]
pub(super) fn has_listed(scanner: impl Scanner, references: &References, src: &[u8]) -> bool {
    scanner.find(references, src, |at| references.lists(src[at])).is_some()
}

#[inline(always)]
pub(super) fn has_escapable(scanner: impl Scanner, escaper: &Escaper, src: &[u8]) -> bool {
    scanner.find(escaper, src, |at| escaper.replaces(&src[at..])).is_some()
}

/// The first `&` that could start a reference, or one before it.
#[inline(always)]
pub(super) fn find_ampersand(scanner: impl Scanner, src: &[u8]) -> Option<usize> {
    scanner.find(&crate::html::TEXT, src, |_| true)
}
