//! Output to the caller's buffer, which may be exactly as long as the result.

use super::{Destination, Kernel, stream};
use crate::base::error::{Cause, Fault};
use core::convert::Infallible;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn text<'a, K: Kernel<Error: Into<Fault>>>(
    kernel: &K,
    input: &K::Input,
    buffer: &'a mut [u8],
) -> Result<&'a str, Fault> {
    let src = input.as_ref();
    let (output, unchecked) = bytes(kernel, src, buffer)?;
    kernel.check(src, output, unchecked).map_err(Into::into)?;
    // SAFETY: this is the output for a whole input, and `check` accepted it.
    Ok(unsafe { core::str::from_utf8_unchecked(output) })
}

/// Returns the output, and whether it is [`unchecked`](super::Progress::is_unchecked).
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn bytes<'a>(
    kernel: &impl Kernel,
    src: &[u8],
    buffer: &'a mut [u8],
) -> Result<(&'a [u8], bool), Fault> {
    // SAFETY: the layouts are equal, and a cursor writes only initialised bytes.
    let dst = unsafe { &mut *(&raw mut *buffer as *mut Destination) };
    let progress = kernel.run(src, dst);
    if progress.read == src.len() {
        return Ok((&buffer[..progress.written()], progress.is_unchecked()));
    }
    // Kernels stop early near the end of a buffer, so the rest is made on the stack and copied.
    let mut filler = Filler { buffer, len: progress.written() };
    filler.push_output(kernel, &src[progress.read..]);
    // `push_output` does not say whether its bytes were checked, so assume that they were not.
    Ok((filler.finish()?, true))
}

/// Copies pieces into a buffer, and keeps counting once they no longer fit.
struct Filler<'a> {
    buffer: &'a mut [u8],
    len: usize,
}

impl<'a> Filler<'a> {
    fn push(&mut self, piece: &[u8]) {
        let end = self.len.saturating_add(piece.len());
        if let Some(free) = self.buffer.get_mut(self.len..end) {
            free.copy_from_slice(piece);
        }
        self.len = end;
    }

    #[inline(never)]
    fn push_output(&mut self, kernel: &impl Kernel, src: &[u8]) {
        let Ok(()) = stream::bytes(kernel, src, |piece, _| {
            self.push(piece);
            Ok::<_, Infallible>(())
        });
    }

    fn finish(self) -> Result<&'a [u8], Fault> {
        self.buffer.get(..self.len).ok_or(Cause::BufferTooSmall { needed: self.len }.anywhere())
    }
}

/// Joins in `buffer` the pieces that `write` gives to its argument.
#[cfg(feature = "charsets")]
pub(crate) fn join(
    buffer: &mut [u8],
    write: impl FnOnce(&mut dyn FnMut(&str)) -> Result<(), Fault>,
) -> Result<&str, Fault> {
    let mut filler = Filler { buffer, len: 0 };
    write(&mut |piece| filler.push(piece.as_bytes()))?;
    // SAFETY: `finish` succeeds only if every piece fitted, and each was a `str`.
    Ok(unsafe { core::str::from_utf8_unchecked(filler.finish()?) })
}

impl From<Infallible> for Fault {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
