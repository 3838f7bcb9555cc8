//! Holds the `const` kernels, and every back end that the CPU has, to the naive reference. The
//! tests and the fuzzer share it.

mod naive;
#[cfg(test)]
mod tests;

use super::arch::words::Words;
use super::html::{self, EscapeAscii};
use super::{Backend, ENOUGH_ROOM};
use crate::base::byte_set::ByteSet;
use crate::base::cursor::{Destination, Progress};
use crate::rules::html::{EscapeRules, UnescapeRules, escape::escape, unescape::unescape};
use crate::rules::percent::{PairLayout, PercentRules};
use alloc::vec::Vec;
use core::{fmt::Debug, mem::MaybeUninit};
use naive::Style;

/// The back ends that this CPU can run, with their names.
fn back_ends() -> impl Iterator<Item = (&'static str, Backend)> {
    let found = [
        ("scalar", Some(Backend::Scalar)),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        ("AVX2", super::arch::avx2::Avx2::detect().map(Backend::Avx2)),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        ("AVX-512", super::arch::avx512::Avx512::detect().map(Backend::Avx512)),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        ("NEON", Some(Backend::Simd128)),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        ("simd128", Some(Backend::Simd128)),
    ];
    found.into_iter().filter_map(|(name, backend)| Some((name, backend?)))
}

/// Panics if any kernel's result for `src` differs from the reference. Each starts in `dst`, which
/// may have any size.
pub fn cross_check(src: &[u8], dst: &mut [MaybeUninit<u8>]) {
    let mut case = Case { src, dst };
    case.percent();
    case.searches();
    if let Ok(text) = core::str::from_utf8(src) {
        case.escaping(text);
        case.unescaping(text);
    }
}

struct Case<'a> {
    src: &'a [u8],
    dst: &'a mut Destination,
}

impl Case<'_> {
    fn percent(&mut self) {
        let src = self.src;
        let words = ByteSet::EMPTY.with_range(b'0', b'9').with_range(b'a', b'z').with(b"AZ*-._");
        let most = ByteSet::EMPTY.with_range(b' ', 0x7F).with(b"\0").without(b"a");
        for rules in &[
            PercentRules::keeping(words).space_as_plus(),
            PercentRules { strict: true, ..PercentRules::keeping(words).lowercase_hex() },
            PercentRules::keeping(most),
        ] {
            let encoded = naive::encode(rules, src);
            self.answers("encoding_changes", encoded != src, |cpu| {
                cpu.encoding_changes(rules, src)
            });
            let (decoded, stray) = naive::decode(rules, src);
            let changes = decoded != src || (rules.strict && stray.is_some());
            self.answers("decoding_changes", changes, |cpu| cpu.decoding_changes(rules, src));
            self.answers("find_stray_percent", stray, |cpu| cpu.find_stray_percent(src));
            for (name, cpu) in back_ends() {
                self.writes(("encode", name), &encoded, |src, dst| cpu.encode(rules, src, dst));
                let is_flagged =
                    self.writes(("decode", name), &decoded, |src, dst| cpu.decode(rules, src, dst));
                assert!(is_flagged || decoded.is_ascii(), "{name} did not flag {decoded:?}");
            }
        }
    }

    fn searches(&self) {
        let src = self.src;
        let end = src.iter().position(|&byte| byte == b'&').unwrap_or(src.len());
        let first = |bytes: &[u8]| src[..end].iter().position(|b| bytes.contains(b)).unwrap_or(end);
        let layout = PairLayout { name_end: first(b"="), plain_end: first(b"%+"), end };
        self.answers("first_pair", layout, |cpu| cpu.first_pair(src));
        self.answers("is_utf8", core::str::from_utf8(src).is_ok(), |cpu| cpu.is_utf8(src));
        let ascii = src.iter().take_while(|byte| byte.is_ascii()).count();
        self.answers("ascii_len", ascii, |cpu| cpu.ascii_len(src));
        #[cfg(feature = "charsets")]
        {
            let unshifted = encoding_rs::Encoding::iso_2022_jp_ascii_valid_up_to(src);
            self.answers("unshifted_len", unshifted, |cpu| cpu.unshifted_len(src));
        }
    }

    fn escaping(&mut self, text: &str) {
        let src = self.src;
        let without_quotes = EscapeRules::MINIMAL.keep("\"'").expect("they are quotes");
        for (rules, style, listed) in &[
            (EscapeRules::MINIMAL, Style::Minimal, "&<>\"'"),
            (EscapeRules::MINIMAL_AND_CR, Style::Minimal, "&<>\"'\r\x1B"),
            (without_quotes, Style::Minimal, "&<>"),
            (EscapeRules::NAMED, Style::Named, "&<>\"'"),
            (EscapeRules::DECIMAL, Style::Decimal, "&<>\"'"),
            (EscapeRules::HEX, Style::Hex, "&<>\"'"),
        ] {
            let escaped = naive::escape(*style, listed, text).into_bytes();
            self.answers("escaping_changes", escaped != src, |cpu| {
                cpu.escaping_changes(rules, src)
            });
            for (name, cpu) in back_ends() {
                self.writes(("escape", name), &escaped, |src, dst| cpu.escape(rules, src, dst));
            }
            self.writes(("escape", "const"), &escaped, |src, dst| escape(rules, src, dst));
            self.writes(("escape", "words"), &escaped, |src, dst| match style {
                Style::Minimal => Words.escape_ascii(rules.references, src, dst),
                _ => html::replace(Words, rules, src, dst),
            });
        }
    }

    fn unescaping(&mut self, text: &str) {
        let src = self.src;
        for rules in &[UnescapeRules::TEXT, UnescapeRules::ATTRIBUTE] {
            let text = naive::unescape(rules.in_attribute, text).into_bytes();
            self.answers("unescaping_changes", text != src, |cpu| {
                cpu.unescaping_changes(rules, src)
            });
            for (name, cpu) in back_ends() {
                self.writes(("unescape", name), &text, |src, dst| cpu.unescape(rules, src, dst));
            }
            self.writes(("unescape", "const"), &text, |src, dst| unescape(rules, src, dst));
            self.writes(("unescape", "words"), &text, |src, dst| {
                html::replace(Words, rules, src, dst)
            });
        }
    }

    /// Checks a kernel that only reads, on every back end.
    fn answers<T: PartialEq + Debug>(&self, kernel: &str, expected: T, run: impl Fn(Backend) -> T) {
        for (name, cpu) in back_ends() {
            assert_eq!(
                run(cpu),
                expected,
                "{kernel} on {name} of b\"{}\"",
                self.src.escape_ascii()
            );
        }
    }

    /// Checks the joined output of one run in `dst` and as many more as it takes. Returns whether
    /// any run said that its output was unchecked.
    fn writes(
        &mut self,
        (kernel, name): (&str, &str),
        expected: &[u8],
        run: impl Fn(&[u8], &mut Destination) -> Progress,
    ) -> bool {
        let (mut output, mut is_flagged) = (Vec::new(), false);
        let mut step = |src: &[u8], dst: &mut Destination| {
            let progress = run(src, dst);
            let written = &dst[..progress.written()];
            // SAFETY: the progress is that of a cursor over `dst`, which has initialised these.
            output.extend(written.iter().map(|byte| unsafe { byte.assume_init() }));
            is_flagged |= progress.is_unchecked();
            progress.read
        };
        let mut rest = &self.src[step(self.src, self.dst)..];
        while !rest.is_empty() {
            let read = step(rest, &mut [MaybeUninit::uninit(); ENOUGH_ROOM]);
            assert_ne!(read, 0, "{kernel} on {name} is stuck");
            rest = &rest[read..];
        }
        assert_eq!(output, expected, "{kernel} on {name} of b\"{}\"", self.src.escape_ascii());
        is_flagged
    }
}
