//! The ASCII characters that an escaper replaces, laid out for a vector shuffle.

use super::numbers::{self, Radix};
use crate::{output::Cursor, word};

/// Each listed byte has the slot of its low nibble.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct References {
    /// A free slot holds a byte of another nibble, which therefore matches nothing.
    pub(crate) bytes: [u8; 16],
    /// Zero-padded, and all zeros in a free slot.
    pub(crate) text: [[u8; 8]; 16],
    lens: [u8; 16],
    /// For each high nibble up to 3, one listed byte and the bits in which the others differ.
    groups: [(u8, u8); 4],
}

/// The characters that could end text or a quoted attribute, or start a reference.
pub(super) const MARKUP: [(u8, &str); 5] =
    [(b'&', "&amp;"), (b'<', "&lt;"), (b'>', "&gt;"), (b'"', "&quot;"), (b'\'', "&#39;")];

impl References {
    /// The markup characters, by name where that is customary or else all as numbers.
    pub(super) const fn markup(radix: Option<Radix>) -> Self {
        let mut references =
            Self { bytes: [0; 16], text: [[0; 8]; 16], lens: [0; 16], groups: [(0, 0); 4] };
        references.bytes[0] = 1;
        let mut rest = MARKUP.as_slice();
        while let [(byte, text), later @ ..] = rest {
            references = match radix {
                None => references.with(*byte, text.as_bytes()),
                Some(radix) => references.with_number(*byte, radix),
            };
            rest = later;
        }
        references
    }

    pub(super) const fn with_number(self, byte: u8, radix: Radix) -> Self {
        let (text, len) = numbers::reference(byte as char, radix);
        self.with(byte, text.split_at(len).0)
    }

    const fn with(mut self, byte: u8, text: &[u8]) -> Self {
        let slot = (byte & 15) as usize;
        // The AVX-512 kernel sends plain bytes to slot 0.
        assert!(slot != 0 && self.lens[slot] == 0, "the slot is taken");
        self.bytes[slot] = byte;
        self.text[slot].split_at_mut(text.len()).0.copy_from_slice(text);
        self.lens[slot] = text.len() as u8;
        let (member, differing) = &mut self.groups[(byte >> 4) as usize];
        *differing |= if *member == 0 { 0 } else { *member ^ byte };
        *member = byte;
        assert!(self.groups[1].0 == 0, "`suspects` skips this group");
        self
    }

    /// Marks the listed bytes of a word, and the few others that share a group's bits.
    #[inline(always)]
    pub(super) const fn suspects(&self, bytes: u64) -> u64 {
        const fn in_group(bytes: u64, (member, differing): (u8, u8)) -> u64 {
            word::marks(bytes | word::splat(differing), member | differing)
        }
        let controls = if self.groups[0].0 == 0 { 0 } else { in_group(bytes, self.groups[0]) };
        controls | in_group(bytes, self.groups[2]) | in_group(bytes, self.groups[3])
    }

    #[inline(always)]
    pub(crate) const fn lists(&self, byte: u8) -> bool {
        self.bytes[(byte & 15) as usize] == byte
    }

    /// Writes the reference for a listed byte, and returns the one byte read.
    #[inline(always)]
    pub(crate) const fn put(&self, byte: u8, out: &mut Cursor<'_>) -> usize {
        let (text, len) = self.get(byte);
        out.put(text, len);
        1
    }

    /// The reference for a listed byte, and its length.
    #[inline(always)]
    pub(crate) const fn get(&self, byte: u8) -> ([u8; 8], usize) {
        let slot = (byte & 15) as usize;
        (self.text[slot], (self.lens[slot] & 7) as usize)
    }
}
