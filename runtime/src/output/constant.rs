//! Output to an array, in `const`: what the macros expand to when their input is a `const` item.
//!
//! An expansion asks for the length first, and then for an array of that length. A fault is a
//! panic, which the compiler reports with the fault's message.

use super::{Destination, Progress, SCRATCH};
use crate::html::{Escaper, scalar::escape};
use crate::percent::{
    Codec,
    scalar::{decode, encode},
};
use crate::unicode::first_char;

/// What to do with one piece of input.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    /// Copy it.
    Copy(&'a [u8]),
    /// Percent-encode it.
    Encode(Codec, &'a [u8]),
    /// Percent-encode it as a form's name or value.
    EncodeField(Codec, &'a [u8]),
    /// Percent-decode it.
    Decode(Codec, &'a [u8]),
    /// Escape it for HTML.
    Escape(Escaper, &'a str),
}

impl Step<'_> {
    const fn input(&self) -> &[u8] {
        match self {
            Self::Copy(src) | Self::Encode(_, src) => src,
            Self::EncodeField(_, src) | Self::Decode(_, src) => src,
            Self::Escape(_, text) => text.as_bytes(),
        }
    }

    const fn run(&self, src: &[u8], dst: &mut Destination) -> Progress {
        match self {
            Self::Copy(_) => {
                let mut out = super::Cursor::new(dst);
                let mut read = 0;
                while read < src.len() && out.room() > 0 {
                    out.put([src[read]], 1);
                    read += 1;
                }
                out.finish(read)
            }
            Self::Encode(codec, _) => encode(codec, src, dst),
            Self::EncodeField(codec, _) => encode(&codec.for_fields(), src, dst),
            Self::Decode(codec, _) => decode(codec, src, dst),
            Self::Escape(escaper, _) => escape(escaper, src, dst),
        }
    }
}

/// Returns the length of the steps' joined output, and copies into `out` as much as fits.
const fn join(mut steps: &[Step<'_>], out: &mut [u8]) -> usize {
    let mut scratch = SCRATCH;
    let mut len = 0;
    while let [step, later @ ..] = steps {
        let mut src = step.input();
        while !src.is_empty() {
            let progress = step.run(src, &mut scratch);
            let written = progress.written();
            if len + written <= out.len() {
                // SAFETY: a cursor has initialised the first `written` bytes of `scratch`.
                let piece =
                    unsafe { core::slice::from_raw_parts(scratch.as_ptr().cast(), written) };
                out.split_at_mut(len).1.split_at_mut(written).0.copy_from_slice(piece);
            }
            len += written;
            src = src.split_at(progress.read).1;
        }
        steps = later;
    }
    len
}

/// The length of the steps' joined output.
#[must_use]
pub const fn len(steps: &[Step<'_>]) -> usize {
    join(steps, &mut [])
}

/// The steps' joined output, where `N` is its [`len`].
#[must_use]
pub const fn bytes<const N: usize>(steps: &[Step<'_>]) -> [u8; N] {
    let mut out = [0; N];
    assert!(join(steps, &mut out) == N);
    out
}

/// Fails the build if `src` does not decode to text.
#[track_caller]
pub const fn assert_decodes(codec: Codec, src: &[u8]) {
    if let Some(fault) = codec.first_fault(src) {
        fault.panic()
    }
}

/// The bytes as text. Fails the build if they are not UTF-8.
#[must_use]
#[track_caller]
pub const fn text(bytes: &[u8]) -> &str {
    match crate::unicode::validate(bytes) {
        Ok(text) => text,
        Err(fault) => fault.panic(),
    }
}

/// Returns the number of UTF-16 units in `text`, and writes into `out` as many as fit.
pub const fn write_utf16(text: &str, out: &mut [u16]) -> usize {
    let (mut src, mut len) = (text.as_bytes(), 0);
    while !src.is_empty() {
        let (c, read) = first_char(src);
        if len + c.len_utf16() <= out.len() {
            c.encode_utf16(out.split_at_mut(len).1);
        }
        len += c.len_utf16();
        src = src.split_at(read).1;
    }
    len
}
