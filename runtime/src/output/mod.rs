//! The drivers that turn a kernel into a `Cow`, an append, a slice, a `Display` or a constant.

pub(crate) mod array;
#[cfg(feature = "alloc")]
pub(crate) mod heap;
mod kernels;
#[cfg(all(feature = "alloc", feature = "templates"))]
pub(crate) mod page;
pub(crate) mod slice;
pub(crate) mod stream;

use crate::base::cursor::{Destination, Progress};
use crate::simd::{Backend, ENOUGH_ROOM};
use core::mem::MaybeUninit;
pub(crate) use kernels::{Decode, Encode};

/// Kernels write whole vectors, so they stop early in a destination with less to spare than this.
pub(crate) const SLACK: usize = 128;

/// The size of the buffers on the stack. A larger one takes fewer runs of a kernel, but a target
/// without an operating system may have only a few kilobytes of stack.
const SCRATCH_LEN: usize = if cfg!(target_os = "none") { ENOUGH_ROOM } else { 2048 };

type Scratch = [MaybeUninit<u8>; SCRATCH_LEN];
const SCRATCH: Scratch = [MaybeUninit::uninit(); SCRATCH_LEN];

/// One transformation, with its rules.
///
/// # Safety
///
/// - `run` returns the [`Progress`] of a [`Cursor`](crate::base::cursor::Cursor) over `dst`.
/// - When `run` has been called on what is left of an `Input` until all is read, and `check`
///   accepts the joined output, that output is UTF-8.
/// - Where `Error` is `Infallible` and a run's output ends inside a character, those last bytes are
///   copies of the last bytes read.
pub(crate) unsafe trait Kernel {
    type Input: AsRef<[u8]> + ?Sized;
    type Error;

    /// Whether the output is usually longer than the input, and never shorter.
    #[cfg(feature = "alloc")]
    const GROWS: bool;

    /// Whether the result is anything other than `src` itself.
    fn changes(&self, src: &[u8]) -> bool;

    /// Transforms as much of `src` as is sure to fit.
    fn run(&self, src: &[u8], dst: &mut Destination) -> Progress;

    /// Accepts or refuses the whole output. `unchecked` is whether any run's progress
    /// [`is_unchecked`](Progress::is_unchecked).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check(&self, _src: &[u8], _output: &[u8], _unchecked: bool) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Runs `kernel` once into `scratch` and returns what it wrote there.
#[cfg_attr(not(debug_assertions), inline(always))]
fn run_in<'a>(kernel: &impl Kernel, src: &[u8], scratch: &'a mut Scratch) -> (&'a [u8], Progress) {
    let progress = kernel.run(src, scratch);
    // SAFETY: a cursor has initialised the first `written` bytes of `scratch`.
    let output =
        unsafe { core::slice::from_raw_parts(scratch.as_ptr().cast(), progress.written()) };
    (output, progress)
}

/// The bytes as text, if they are UTF-8.
#[inline]
pub(crate) fn as_text(bytes: &[u8]) -> Option<&str> {
    // The validator takes longer to set up than short ASCII takes to scan.
    if bytes.len() < 64
        && let (ascii, []) = split_ascii(bytes)
    {
        return Some(ascii);
    }
    // SAFETY: the closure runs only if the bytes are UTF-8.
    Backend::best().is_utf8(bytes).then(|| unsafe { core::str::from_utf8_unchecked(bytes) })
}

/// The ASCII that `bytes` start with, and the rest.
#[inline]
pub(crate) fn split_ascii(bytes: &[u8]) -> (&str, &[u8]) {
    let (ascii, rest) = bytes.split_at(Backend::best().ascii_len(bytes));
    // SAFETY: ASCII is UTF-8.
    (unsafe { core::str::from_utf8_unchecked(ascii) }, rest)
}
