//! The choice of a back end, and one method for each kernel that calls that back end's copy.

#[cfg(quad_back_end)]
use super::arch::quad::Simd128;
use super::arch::{HAS_VECTORS, portable::Portable, words::Words};
#[cfg(avx_back_ends)]
use super::arch::{avx2::Avx2, avx512::Avx512, x86::features};
use super::charset;
use super::html::{self, EscapeAscii};
use super::scan::Replacer;
#[allow(unused_imports, reason = "only targets with a vector back end use these")]
use super::{percent, vector::Cpu};
use crate::base::cursor::{Cursor, Destination, Progress};
use crate::rules::html::{
    EscapeRules, UnescapeRules,
    references::{NoQuotes, OnlyMarkup, References},
};
#[cfg(feature = "alloc")]
use crate::rules::percent::PairLayout;
use crate::rules::percent::{PercentRules, scalar};

/// A set of kernels that this CPU can run. An x86-64 variant holds the proof of that.
#[derive(Clone, Copy)]
pub(crate) enum Backend {
    /// The scalar kernels, and [`Portable`] or [`Words`] for scanning.
    Scalar,
    #[cfg(avx_back_ends)]
    Avx2(Avx2),
    #[cfg(avx_back_ends)]
    Avx512(Avx512),
    #[cfg(quad_back_end)]
    Simd128,
}

/// Calls a scanning kernel with the scanner of [`Backend::Scalar`].
macro_rules! with_scalar_scanner {
    ($generic:path; $($arg:ident),*) => {
        if HAS_VECTORS { $generic(Portable, $($arg),*) } else { $generic(Words, $($arg),*) }
    };
}

/// Compiles the kernels for markup alone, which only [`Backend::Scalar`] has copies of. As generic
/// functions they would be compiled again in each user's crate.
macro_rules! scalar_markup_kernels {
    ($($has:ident, $escape:ident: $markup:ty;)*) => {$(
        #[inline(never)]
        fn $has(markup: $markup, src: &[u8]) -> bool {
            with_scalar_scanner!(html::has_markup; markup, src)
        }

        #[inline(never)]
        fn $escape(markup: $markup, src: &[u8], dst: &mut Destination) -> Progress {
            with_scalar_scanner!(html::escape_markup; markup, src, dst)
        }
    )*};
}

scalar_markup_kernels! {
    has_markup, escape_markup: OnlyMarkup<'_>;
    has_unquoted_markup, escape_unquoted_markup: NoQuotes<'_>;
}

impl Backend {
    /// The fastest back end that the CPU has and `--cfg litenc_simd` allows.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn best() -> Self {
        #[cfg(avx_back_ends)]
        if !cfg!(litenc_simd = "none") {
            if !cfg!(litenc_simd = "avx2")
                && let Some(cpu) = Avx512::detect()
            {
                return Self::Avx512(cpu);
            }
            if let Some(cpu) = Avx2::detect() {
                return Self::Avx2(cpu);
            }
        }
        #[cfg(quad_back_end)]
        if !cfg!(litenc_simd = "none") {
            return Self::Simd128;
        }
        Self::Scalar
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn escaping_changes(self, rules: &EscapeRules, src: &[u8]) -> bool {
        match (rules.keeps_non_ascii(), rules.references.only_markup()) {
            (true, Some(markup)) => match (self, markup.no_quotes()) {
                (Self::Scalar, Some(markup)) => has_unquoted_markup(markup, src),
                _ => self.has_markup(markup, src),
            },
            (true, None) => self.has_listed(rules.references, src),
            // A character of three or four bytes is always replaced, so Chinese needs no scan.
            (false, _) => matches!(src, [0xE0..=0xFF, ..]) || self.has_escapable(rules, src),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn escape(self, rules: &EscapeRules, src: &[u8], dst: &mut Destination) -> Progress {
        match (rules.keeps_non_ascii(), rules.references.only_markup()) {
            (true, Some(markup)) => match (self, markup.no_quotes()) {
                (Self::Scalar, Some(markup)) => escape_unquoted_markup(markup, src, dst),
                _ => self.escape_markup(markup, src, dst),
            },
            (true, None) => self.escape_ascii(rules.references, src, dst),
            (false, _) if matches!(src, [0xE3..=0xEF, ..]) => {
                self.escape_run_first(rules, src, dst)
            }
            (false, _) => self.escape_all(rules, src, dst),
        }
    }

    /// A Chinese title is mostly one run. It is then done without setting up a scan, which would
    /// add a tenth to its time.
    #[inline(never)]
    fn escape_run_first(self, rules: &EscapeRules, src: &[u8], dst: &mut Destination) -> Progress {
        let mut out = Cursor::new(dst);
        let read = rules.put_five_digit_run(src, &mut out);
        let run = out.finish(read);
        match &src[read..] {
            [] => run,
            rest => run.then(self.escape_all(rules, rest, &mut dst[run.written()..])),
        }
    }

    /// [`Self::has_listed`] with fewer patterns. A vector back end uses none, so it needs no copy.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn has_markup(self, markup: OnlyMarkup<'_>, src: &[u8]) -> bool {
        if matches!(self, Self::Scalar) {
            has_markup(markup, src)
        } else {
            self.has_listed(markup.0, src)
        }
    }

    /// As for [`Self::has_markup`], only the scalar back end has a copy.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn escape_markup(
        self,
        markup: OnlyMarkup<'_>,
        src: &[u8],
        dst: &mut Destination,
    ) -> Progress {
        if matches!(self, Self::Scalar) {
            escape_markup(markup, src, dst)
        } else {
            self.escape_ascii(markup.0, src, dst)
        }
    }

    /// Most text needs only the search for a `&`. With the look-up of names kept out here, that
    /// kernel has no registers to save.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn unescaping_changes(self, rules: &UnescapeRules, mut src: &[u8]) -> bool {
        if UnescapeRules::starts_run(src) && rules.starts_with_reference(src) {
            return true;
        }
        while let at = self.find_ampersand(src)
            && at < src.len()
        {
            if rules.starts_with_reference(&src[at..]) {
                return true;
            }
            src = &src[at + 1..];
        }
        false
    }
}

/// Gives [`Backend`] a method for each kernel, from the function that is generic over back ends.
/// A kernel that needs vectors names, after `else`, the scalar function that stands in for it.
///
/// Each back end's copy is a function that is neither generic nor inlined, so it is compiled once,
/// here, and not again in each user's crate.
macro_rules! kernels {
    (@scalar => $generic:path; $($arg:ident),*) => { with_scalar_scanner!($generic; $($arg),*) };
    (@scalar $scalar:path => $generic:path; $($arg:ident),*) => { $scalar($($arg),*) };
    ($(
        $(#[$attribute:meta])*
        fn $name:ident($($arg:ident: $type:ty),*) -> $result:ty = $generic:path $(, else $scalar:path)?;
    )*) => {
        impl Backend {$(
            $(#[$attribute])*
            #[cfg_attr(not(unoptimized), inline(always))]
            pub(crate) fn $name(self, $($arg: $type),*) -> $result {
                #[inline(never)]
                fn scalar($($arg: $type),*) -> $result {
                    kernels!(@scalar $($scalar)? => $generic; $($arg),*)
                }

                match self {
                    Self::Scalar => scalar($($arg),*),
                    #[cfg(avx_back_ends)]
                    Self::Avx2(cpu) => {
                        features!(Avx2: enable fn avx2(cpu: Avx2, $($arg: $type),*) -> $result {
                            $generic(cpu, $($arg),*)
                        });
                        // SAFETY: `cpu` exists only if these features were detected.
                        unsafe { avx2(cpu, $($arg),*) }
                    }
                    #[cfg(avx_back_ends)]
                    Self::Avx512(cpu) => {
                        features!(Avx512: enable fn avx512(cpu: Avx512, $($arg: $type),*) -> $result {
                            $generic(cpu, $($arg),*)
                        });
                        // SAFETY: `cpu` exists only if these features were detected.
                        unsafe { avx512(cpu, $($arg),*) }
                    }
                    #[cfg(quad_back_end)]
                    Self::Simd128 => {
                        #[inline(never)]
                        fn simd128($($arg: $type),*) -> $result {
                            $generic(Simd128, $($arg),*)
                        }
                        simd128($($arg),*)
                    }
                }
            }
        )*}
    };
}

kernels! {
    fn encoding_changes(rules: &PercentRules, src: &[u8]) -> bool =
        percent::encoding_changes, else scalar::encoding_changes;
    fn encode(rules: &PercentRules, src: &[u8], dst: &mut Destination) -> Progress =
        percent::encode, else scalar::encode;

    fn decoding_changes(rules: &PercentRules, src: &[u8]) -> bool =
        percent::decoding_changes, else scalar::decoding_changes;
    fn decode(rules: &PercentRules, src: &[u8], dst: &mut Destination) -> Progress =
        percent::decode, else scalar::decode;
    fn find_stray_percent(src: &[u8]) -> Option<usize> =
        percent::find_stray_percent, else scalar::find_stray_percent;
    fn is_utf8(bytes: &[u8]) -> bool = Cpu::is_utf8, else scalar::is_utf8;

    #[cfg(feature = "alloc")]
    fn first_pair(query: &[u8]) -> PairLayout = percent::first_pair, else PairLayout::of_first_pair;

    fn ascii_len(src: &[u8]) -> usize = charset::ascii_len;
    #[cfg(feature = "charsets")]
    fn unshifted_len(src: &[u8]) -> usize = charset::unshifted_len;

    fn has_listed(references: &References, src: &[u8]) -> bool = html::has_listed;
    fn escape_ascii(references: &References, src: &[u8], dst: &mut Destination) -> Progress =
        EscapeAscii::escape_ascii;
    fn has_escapable(rules: &EscapeRules, src: &[u8]) -> bool = html::has_escapable;
    fn escape_all(rules: &EscapeRules, src: &[u8], dst: &mut Destination) -> Progress = html::replace;

    fn find_ampersand(src: &[u8]) -> usize = html::find_ampersand;
    fn unescape(rules: &UnescapeRules, src: &[u8], dst: &mut Destination) -> Progress = html::replace;
}
