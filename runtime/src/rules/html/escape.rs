//! What an escaper replaces, the replacing step that every back end shares, and the scalar kernel.
//!
//! Invariant: a step reads whole characters, and writes either ASCII or those same characters. The
//! drivers rely on that when they call the output a `str`.

use super::names::{self, CharacterNames};
use super::numbers::{self, Radix};
use super::references::{MARKUP_PATTERNS, Quotes, References};
use crate::base::cursor::{Cursor, Destination, Progress};
use crate::base::unicode::{first_char, three_byte_code};
use crate::base::word;

/// The room that escaping one character needs: the longest name, with its `&` and `;`, in words.
pub(crate) const ROOM: usize = 1 + (names::MAX_LEN + 1).next_multiple_of(8);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct EscapeRules {
    pub(crate) references: &'static References,
    pub(crate) non_ascii: NonAscii,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NonAscii {
    Kept,
    /// The names are reached only through this reference, so a program that never mentions
    /// `NAMED` does not link them.
    Named(&'static CharacterNames),
    Numbered(Radix),
}

impl EscapeRules {
    pub(crate) const MINIMAL: Self =
        Self { references: &References::markup(None, Quotes::BOTH), non_ascii: NonAscii::Kept };
    pub(crate) const NAMED: Self =
        Self { non_ascii: NonAscii::Named(&names::OF_CHARACTERS), ..Self::MINIMAL };
    pub(crate) const DECIMAL: Self = Self {
        references: &References::markup(Some(Radix::Decimal), Quotes::BOTH),
        non_ascii: NonAscii::Numbered(Radix::Decimal),
    };
    pub(crate) const HEX: Self = Self {
        references: &References::markup(Some(Radix::Hex), Quotes::BOTH),
        non_ascii: NonAscii::Numbered(Radix::Hex),
    };
    #[cfg(any(feature = "templates", all(feature = "alloc", any(test, fuzzing))))]
    /// For templates: the markup characters, and also CR and ESC.
    pub(crate) const MINIMAL_AND_CR: Self = Self {
        references: &References::markup(None, Quotes::BOTH).and_controls(),
        ..Self::MINIMAL
    };

    /// These rules with the given quotes left alone, or `None` if `quotes` holds anything else.
    pub(crate) const fn keep(self, quotes: &str) -> Option<Self> {
        let (mut escaped, mut rest) = (self.references.quotes(), quotes.as_bytes());
        while let [byte, later @ ..] = rest {
            match byte {
                b'"' => escaped.double = false,
                b'\'' => escaped.single = false,
                _ => return None,
            }
            rest = later;
        }
        let radix = match self.non_ascii {
            NonAscii::Numbered(radix) => Some(radix),
            NonAscii::Kept | NonAscii::Named(_) => None,
        };
        Some(Self { references: References::stored(radix, escaped), ..self })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn keeps_non_ascii(&self) -> bool {
        matches!(self.non_ascii, NonAscii::Kept)
    }

    /// Whether the character at the start of `src` is replaced, under rules that replace non-ASCII.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn replaces(&self, src: &[u8]) -> bool {
        match src[0].is_ascii() {
            true => self.references.lists(src[0]),
            false => numbers::can_express(first_char(src).0),
        }
    }

    /// Writes what the non-ASCII character at the start of `src` becomes, and returns the bytes
    /// read. It needs [`ROOM`], and goes on while more such characters follow and fit.
    #[inline(never)]
    pub(crate) const fn replace_non_ascii(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        let (names, radix) = match self.non_ascii {
            NonAscii::Named(names) => (Some(names), Radix::Decimal),
            NonAscii::Numbered(radix) => (None, radix),
            NonAscii::Kept => panic!("these rules replace non-ASCII"),
        };
        let mut rest = src;
        while let [128..=255, ..] = rest
            && out.room() >= ROOM
        {
            if let read @ 1.. = self.put_five_digit_run(rest, out) {
                rest = rest.split_at(read).1;
                continue;
            }
            let (c, read) = first_char(rest);
            if let Some(names) = names
                && let Some(name) = names.get(c)
            {
                put_name(name, out);
            } else if numbers::can_express(c) {
                let (text, len) = numbers::reference(c, radix);
                out.put(&text, len);
            } else {
                // A C1 control, which is two bytes long.
                out.put(&[rest[0], rest[1]], 2);
            }
            rest = rest.split_at(read).1;
        }
        src.len() - rest.len()
    }

    /// Writes the Chinese, Japanese or Korean at the start of `src`, if these rules do so in
    /// decimal, and returns the bytes read. Each character there has three bytes and five digits, so
    /// this loop does no work on lengths. That doubles the speed on Chinese prose.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn put_five_digit_run(&self, src: &[u8], out: &mut Cursor<'_>) -> usize {
        let names = match self.non_ascii {
            NonAscii::Named(names) => Some(names),
            NonAscii::Numbered(Radix::Decimal) => None,
            _ => return 0,
        };
        let mut rest = src;
        while out.room() >= 8 {
            match *rest {
                [first @ 0xE3..=0xEF, second, third, ref later @ ..] => {
                    let code = three_byte_code([first, second, third]);
                    if matches!(names, Some(names) if names.may_have(code as u32)) {
                        break;
                    }
                    out.put(&numbers::five_digit_reference(code), 8);
                    rest = later;
                }
                // A space or a few digits do not end the run, since a new scan would cost more.
                [0..128, ..] => {
                    let (bytes, len) = word::load(src, src.len() - rest.len());
                    let [a, b] = MARKUP_PATTERNS;
                    let stops = bytes & word::HIGH_BITS | a.hints(bytes) | b.hints(bytes);
                    let plain = word::before_first(stops, len);
                    out.put(&bytes.to_le_bytes(), plain);
                    rest = rest.split_at(plain).1;
                    if !matches!(rest, [128..=255, ..]) {
                        break;
                    }
                }
                _ => break,
            }
        }
        src.len() - rest.len()
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
const fn put_name(name: &str, out: &mut Cursor<'_>) {
    out.put(b"&", 1);
    let mut start = 0;
    while start < name.len() {
        let (bytes, len) = word::load(name.as_bytes(), start);
        out.put(&bytes.to_le_bytes(), len);
        start += 8;
    }
}

/// The kernel for `const` items.
pub(crate) const fn escape(rules: &EscapeRules, src: &[u8], dst: &mut Destination) -> Progress {
    let mut out = Cursor::new(dst);
    let (mut read, len, keeps_non_ascii) = (0, src.len(), rules.keeps_non_ascii());
    while read < len && out.room() >= ROOM {
        let byte = src[read];
        read += if rules.references.lists(byte) {
            rules.references.put(byte, &mut out)
        } else if byte < 128 || keeps_non_ascii {
            out.put(&[byte], 1);
            1
        } else {
            rules.replace_non_ascii(src.split_at(read).1, &mut out)
        };
    }
    out.finish(read)
}
