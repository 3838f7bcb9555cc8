//! The work of the macros that encode one piece of text, done by the scalar kernels.

use super::item::Input;
use super::limits::{MAX_UTF16_INPUT, TOO_LONG_FOR_UTF16};
use super::padded::Padded;
use crate::base::error::{Cause, Fault};
use crate::base::unicode::first_char;
use crate::html::{Escaper, Unescaper};
use crate::output::SLACK;
use crate::output::array::{Array, ConstKernel};
use crate::percent::Codec;
use crate::rules::html::escape::ROOM;

/// One macro's work.
pub enum Job {
    /// `url_encode!`
    Encode(Codec, Input),
    /// `url_decode!`
    Decode(Codec, Input),
    /// `url_decode!` with `lossy = true`
    DecodeLossy(Codec, Input),
    /// `form_encode!`
    Pairs(Codec, &'static [(&'static str, &'static str)]),
    /// `html_escape!`
    Escape(Escaper, Input),
    /// `html_unescape!`
    Unescape(Unescaper, Input),
    /// `utf8_bytes!`, and whether a NUL ends it.
    Utf8(Input, bool),
}

impl Job {
    /// The length of an array in which the job can run.
    #[must_use]
    pub const fn max_len(&self) -> usize {
        self.longest_result() + SLACK
    }

    const fn longest_result(&self) -> usize {
        match self {
            Self::Encode(_, input) => "%FF".len() * input.bytes().len(),
            // U+FFFD is no longer than the escape that it replaces.
            Self::Decode(_, input) | Self::DecodeLossy(_, input) => input.bytes().len(),
            Self::Pairs(_, pairs) => {
                let (mut pairs, mut len) = (*pairs, 0);
                while let [(name, value), later @ ..] = pairs {
                    len += "%FF".len() * (name.len() + value.len()) + "=&".len();
                    pairs = later;
                }
                len
            }
            Self::Escape(escaper, input) if escaper.rules.keeps_non_ascii() => {
                "&quot;".len() * input.bytes().len()
            }
            // A character that has a long name is at least two bytes long.
            Self::Escape(_, input) => ROOM.div_ceil(2) * input.bytes().len(),
            // The reference that grows most is `&nGt;`, from five bytes to six.
            Self::Unescape(_, input) => input.bytes().len() * 6 / 5,
            Self::Utf8(input, _) => input.bytes().len() + 1,
        }
    }

    /// The result, where `N` is [`max_len`](Self::max_len).
    #[must_use]
    #[track_caller]
    pub const fn run<const N: usize>(&self) -> Padded<N, u8> {
        let mut buffer = [0; N];
        let mut out = Array::new(&mut buffer);
        match self {
            Self::Encode(codec, input) => {
                out.push_output(ConstKernel::Encode(codec.rules), input.bytes());
            }
            Self::Decode(codec, input) => {
                let text = input.text().as_bytes();
                out.push_output(ConstKernel::Decode(codec.rules), text);
                // The search for a fault is slow, so it runs only if there can be one.
                if (codec.rules.strict || str::from_utf8(out.since(0)).is_err())
                    && let Some(fault) = codec.rules.first_fault(text)
                {
                    fault.panic()
                }
            }
            Self::DecodeLossy(codec, input) => {
                let mut bytes = [0; N];
                let mut decoded = Array::new(&mut bytes);
                decoded.push_output(ConstKernel::Decode(codec.rules), input.text().as_bytes());
                push_lossy(&mut out, decoded.since(0));
            }
            Self::Pairs(codec, pairs) => {
                let (encode, mut pairs) = (ConstKernel::Encode(codec.for_fields().rules), *pairs);
                while let [(name, value), later @ ..] = pairs {
                    out.push_output(encode, name.as_bytes());
                    out.push(b"=");
                    out.push_output(encode, value.as_bytes());
                    out.push(if later.is_empty() { b"" } else { b"&" });
                    pairs = later;
                }
            }
            Self::Escape(escaper, input) => {
                out.push_output(ConstKernel::Escape(escaper.rules), input.text().as_bytes());
            }
            Self::Unescape(unescaper, input) => {
                out.push_output(ConstKernel::Unescape(unescaper.rules), input.text().as_bytes());
            }
            Self::Utf8(input, nul) => {
                out.push(without_nul_if(*nul, input.text()));
                out.push(if *nul { b"\0" } else { b"" });
            }
        }
        Padded { len: out.len(), units: buffer }
    }
}

/// `String::from_utf8_lossy`, which cannot run in `const`.
const fn push_lossy(out: &mut Array<'_>, mut bytes: &[u8]) {
    while let Err(error) = str::from_utf8(bytes) {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        out.push(valid);
        out.push("\u{FFFD}".as_bytes());
        bytes = match error.error_len() {
            Some(len) => rest.split_at(len).1,
            None => &[],
        };
    }
    out.push(bytes);
}

/// The work of `utf16_units!`, and whether a NUL ends it.
pub struct Utf16(pub Input, pub bool);

impl Utf16 {
    /// As [`Job::max_len`].
    #[must_use]
    #[track_caller]
    pub const fn max_len(&self) -> usize {
        let len = self.0.bytes().len();
        assert!(len <= MAX_UTF16_INPUT, "{}", TOO_LONG_FOR_UTF16);
        len + 1
    }

    /// As [`Job::run`].
    #[must_use]
    #[track_caller]
    pub const fn run<const N: usize>(&self) -> Padded<N, u16> {
        let Self(input, nul) = self;
        let (mut src, mut buffer, mut len) = (without_nul_if(*nul, input.text()), [0; N], 0);
        while let [first, later @ ..] = src {
            if *first < 128 {
                buffer[len] = *first as u16;
                (src, len) = (later, len + 1);
                continue;
            }
            let (c, read) = first_char(src);
            len += c.encode_utf16(buffer.split_at_mut(len).1).len();
            src = src.split_at(read).1;
        }
        // The padding is zeros, so a NUL is there already.
        Padded { units: buffer, len: len + *nul as usize }
    }
}

/// Checks text that is to end in a NUL.
///
/// # Errors
///
/// If it holds one already.
pub const fn check_no_nul(text: &str) -> Result<(), Fault> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        if bytes[at] == 0 {
            return Err(Cause::InnerNul.at(at));
        }
        at += 1;
    }
    Ok(())
}

/// The text's bytes. Fails the build if a NUL is to end them and they hold one.
#[track_caller]
const fn without_nul_if(ends_in_nul: bool, text: &str) -> &[u8] {
    if ends_in_nul && let Err(fault) = check_no_nul(text) {
        fault.panic()
    }
    text.as_bytes()
}
