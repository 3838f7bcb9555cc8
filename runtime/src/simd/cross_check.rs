//! Holds every back end that the CPU has against the scalar one. The tests and the fuzzer share it.

use super::Backend;
use crate::html::{self, escaper::MINIMAL_AND_CR};
use crate::output::{Destination, Progress};
use crate::percent::{self, tidy};
use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// Room in which every kernel must take a step.
pub(super) const ENOUGH_ROOM: usize = 640;

pub(super) fn vector_backends() -> Vec<Backend> {
    let backends: [Option<Backend>; _] = [
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        super::avx2::Avx2::detect().map(Backend::Avx2),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        super::avx512::Avx512::detect().map(Backend::Avx512),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        super::neon::Neon::detect().map(Backend::Neon),
    ];
    backends.into_iter().flatten().collect()
}

/// Panics if any kernel's result for `src` differs from the scalar one. Each starts in `dst`, which
/// may have any size.
pub fn cross_check(src: &[u8], dst: &mut [MaybeUninit<u8>]) {
    let codecs = [
        percent::FORM,
        percent::UNRESERVED.lowercase_hex().strict(),
        tidy::C0.keep("\0\x7F").also_escape("a"),
    ];
    for codec in &codecs {
        agree("encoding_changes", src, |backend| backend.encoding_changes(codec, src));
        agree("decoding_changes", src, |backend| backend.decoding_changes(codec, src));
        agree("encode", src, |backend| {
            output(src, dst, |src, dst| backend.encode(codec, src, dst)).0
        });
        agree("decode", src, |backend| {
            let (bytes, unchecked) = output(src, dst, |src, dst| backend.decode(codec, src, dst));
            assert!(unchecked || bytes.is_ascii(), "{backend:?} did not flag {bytes:?}");
            bytes
        });
    }
    agree("find_stray_percent", src, |backend| backend.find_stray_percent(src));
    agree("first_pair", src, |backend| backend.first_pair(src));
    agree("is_utf8", src, |backend| backend.is_utf8(src));

    if core::str::from_utf8(src).is_err() {
        return;
    }
    for escaper in &[html::MINIMAL, MINIMAL_AND_CR, html::NAMED, html::DECIMAL, html::HEX] {
        agree("escaping_changes", src, |backend| backend.escaping_changes(escaper, src));
        agree("escape", src, |backend| {
            output(src, dst, |src, dst| backend.escape(escaper, src, dst)).0
        });
    }
    for unescaper in &[html::TEXT, html::ATTRIBUTE] {
        agree("unescaping_changes", src, |backend| backend.unescaping_changes(unescaper, src));
        agree("unescape", src, |backend| {
            output(src, dst, |src, dst| backend.unescape(unescaper, src, dst)).0
        });
    }
}

fn agree<T: PartialEq + core::fmt::Debug>(
    kernel: &str,
    src: &[u8],
    mut run: impl FnMut(Backend) -> T,
) {
    let expected = run(Backend::Scalar);
    for backend in vector_backends() {
        assert_eq!(
            run(backend),
            expected,
            "{kernel} on {backend:?} of b\"{}\"",
            src.escape_ascii()
        );
    }
}

/// The joined output of one run in `first` and as many more as it takes.
fn output(
    mut src: &[u8],
    first: &mut Destination,
    kernel: impl Fn(&[u8], &mut Destination) -> Progress,
) -> (Vec<u8>, bool) {
    let (mut bytes, mut unchecked) = (Vec::new(), false);
    let mut run = |src: &[u8], dst: &mut Destination| {
        let progress = kernel(src, dst);
        // SAFETY: a cursor has initialised the first `written` bytes of `dst`.
        bytes.extend(dst[..progress.written()].iter().map(|byte| unsafe { byte.assume_init() }));
        unchecked |= progress.is_unchecked();
        progress.read
    };
    src = &src[run(src, first)..];
    while !src.is_empty() {
        let read = run(src, &mut [MaybeUninit::uninit(); ENOUGH_ROOM]);
        assert_ne!(read, 0, "the kernel is stuck");
        src = &src[read..];
    }
    (bytes, unchecked)
}
