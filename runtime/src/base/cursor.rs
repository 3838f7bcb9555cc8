//! The only way in which a kernel writes, which keeps the kernels' own logic in safe code.

use core::{marker::PhantomData, mem::MaybeUninit};

/// Where a kernel writes. It may leave any bytes past those that it reports as written.
pub(crate) type Destination = [MaybeUninit<u8>];

/// How far one run of a kernel got. It is two words, so that it comes back in registers.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) read: usize,
    /// No slice is long enough to need the top bit, so it holds [`Self::is_unchecked`].
    written: usize,
}

impl Progress {
    const UNCHECKED: usize = 1 << (usize::BITS - 1);

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn written(self) -> usize {
        self.written & !Self::UNCHECKED
    }

    /// Whether the output may hold bytes above 127 that nothing has validated as UTF-8.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn is_unchecked(self) -> bool {
        self.written & Self::UNCHECKED != 0
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn unchecked_if(self, is_unchecked: bool) -> Self {
        Self { written: self.written | if is_unchecked { Self::UNCHECKED } else { 0 }, ..self }
    }

    /// This run, and one that went on from where it stopped.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn then(self, next: Self) -> Self {
        Self { read: self.read + next.read, written: self.written() + next.written }
            .unchecked_if(self.is_unchecked())
    }
}

/// A write position. Everything before it is initialised.
///
/// It holds a pointer and a capacity in place of the slice. In `const`, the compiler counts every
/// function call against a limit, and with a slice each store would call `len`.
pub(crate) struct Cursor<'a> {
    start: *mut u8,
    capacity: usize,
    written: usize,
    dst: PhantomData<&'a mut Destination>,
}

impl<'a> Cursor<'a> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn new(dst: &'a mut Destination) -> Self {
        Self { start: dst.as_mut_ptr().cast(), capacity: dst.len(), written: 0, dst: PhantomData }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn room(&self) -> usize {
        self.capacity - self.written
    }

    /// Writes the first `len` of `bytes`. It stores all `N`, since a store of a fixed size is one
    /// instruction, and the next write covers the surplus.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn put<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        assert!(len <= N && N <= self.capacity - self.written);
        // SAFETY: `N` bytes of the borrowed slice are left after `written`, and a byte array needs
        // no alignment.
        unsafe { *(self.start.add(self.written) as *mut [u8; N]) = *bytes };
        self.written += len;
    }

    /// Lets `write` work on a copy, and takes the copy's position afterwards.
    ///
    /// A cursor whose address is passed to a function has to live in memory. This way only the copy
    /// does, and the caller's loop keeps its own in registers. That is worth up to a tenth on text
    /// with many references.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn lend<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let mut copy = Self { ..*self };
        let result = write(&mut copy);
        *self = copy;
        result
    }

    /// Gives up the last `len` bytes, to write them again.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn back(&mut self, len: usize) {
        self.written = self.written.checked_sub(len).expect("they were written");
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) const fn finish(self, read: usize) -> Progress {
        Progress { read, written: self.written }
    }
}
