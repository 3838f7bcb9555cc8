//! Output to an array, in `const`, where the [`Kernel`](super::Kernel) trait cannot be called.

use super::SLACK;
use crate::rules::html::{EscapeRules, UnescapeRules, escape, unescape::unescape};
use crate::rules::percent::PercentRules;
use crate::rules::percent::scalar::{decode, encode};
use core::{marker::PhantomData, mem::MaybeUninit, ptr};

/// The scalar kernels that are `const fn`.
#[derive(Clone, Copy)]
pub(crate) enum ConstKernel {
    Encode(PercentRules),
    Decode(PercentRules),
    Escape(EscapeRules),
    Unescape(UnescapeRules),
}

const _: () = assert!(escape::ROOM <= SLACK, "no step takes more room than escaping does");

/// A buffer that is known to be [`SLACK`] longer than its result, and how much of it is filled.
///
/// In `const` a call takes as long as twenty other steps, and `split_at` alone makes twenty calls.
/// So this works on a pointer, and checks the bounds itself.
pub(crate) struct Array<'a> {
    start: *mut u8,
    capacity: usize,
    /// Never above `capacity`.
    len: usize,
    buffer: PhantomData<&'a mut [u8]>,
}

impl<'a> Array<'a> {
    pub(crate) const fn new(buffer: &'a mut [u8]) -> Self {
        Self { capacity: buffer.len(), start: buffer.as_mut_ptr(), len: 0, buffer: PhantomData }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    /// What was written from `start` on.
    pub(crate) const fn since(&self, start: usize) -> &[u8] {
        assert!(start <= self.len);
        // SAFETY: the range is within the buffer.
        unsafe { &*ptr::slice_from_raw_parts(self.start.add(start), self.len - start) }
    }

    pub(crate) const fn push(&mut self, piece: &[u8]) {
        let len = piece.len();
        assert!(len <= self.capacity - self.len);
        // SAFETY: the piece fits, and cannot overlap a buffer that is borrowed mutably.
        unsafe { ptr::copy_nonoverlapping(piece.as_ptr(), self.start.add(self.len), len) };
        self.len += len;
    }

    pub(crate) const fn push_output(&mut self, kernel: ConstKernel, src: &[u8]) {
        // SAFETY: this is the rest of the buffer, and a cursor stores only initialised bytes.
        let free = unsafe {
            let start = self.start.add(self.len) as *mut MaybeUninit<u8>;
            &mut *ptr::slice_from_raw_parts_mut(start, self.capacity - self.len)
        };
        let progress = match &kernel {
            ConstKernel::Encode(rules) => encode(rules, src, free),
            ConstKernel::Decode(rules) => decode(rules, src, free),
            ConstKernel::Escape(rules) => escape::escape(rules, src, free),
            ConstKernel::Unescape(rules) => unescape(rules, src, free),
        };
        assert!(progress.read == src.len());
        self.len += progress.written();
    }

    /// Makes the array `len` bytes long, and gives those.
    #[cfg(feature = "templates")]
    pub(crate) const fn resize(&mut self, len: usize) -> &mut [u8] {
        assert!(len <= self.capacity);
        self.len = len;
        // SAFETY: the range is within the buffer, all of which is initialised.
        unsafe { &mut *ptr::slice_from_raw_parts_mut(self.start, len) }
    }
}

/// The bytes as text, if all are ASCII. In `const` this takes an eighth of the steps of `from_utf8`.
pub(crate) const fn as_ascii(bytes: &[u8]) -> Option<&str> {
    let mut rest = bytes;
    while let [0..128, 0..128, 0..128, 0..128, 0..128, 0..128, 0..128, 0..128, later @ ..]
    | [0..128, later @ ..] = rest
    {
        rest = later;
    }
    let [] = rest else { return None };
    // SAFETY: every byte is below 128, so each is a character.
    Some(unsafe { core::str::from_utf8_unchecked(bytes) })
}
