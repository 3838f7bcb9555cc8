//! The two places that a writer can write to. They have the same methods.

use crate::base::error::{Cause, Fault};
use crate::output::array::{Array, ConstKernel};
use crate::percent::{AnyCharset, Codec};
use crate::rules::html::EscapeRules;
#[cfg(feature = "alloc")]
use {crate::base::error::Error, crate::output::heap, alloc::string::String};

/// An array that is known to be long enough, in `const`.
pub(in crate::template) struct Fixed<'a>(pub(super) Array<'a>);

impl Fixed<'_> {
    pub(super) const fn len(&self) -> usize {
        self.0.len()
    }

    /// What was written from `start` on.
    pub(super) const fn since(&self, start: usize) -> &[u8] {
        self.0.since(start)
    }

    /// The first place in `text` that holds one of two bytes, neither of them zero.
    pub(super) const fn find(&self, text: &[u8], [a, b]: [u8; 2]) -> Option<usize> {
        let mut rest = text;
        while let [byte, ref later @ ..] = *rest {
            if byte == a || byte == b {
                return Some(text.len() - rest.len());
            }
            rest = later;
        }
        None
    }

    pub(super) const fn push(&mut self, text: &str) {
        self.0.push(text.as_bytes());
    }

    pub(super) const fn truncate(&mut self, len: usize) {
        self.0.resize(len);
    }

    pub(super) const fn repeat(&mut self, start: usize, end: usize) {
        let len = self.len();
        let (written, added) = self.0.resize(len + end - start).split_at_mut(len);
        added.copy_from_slice(written.split_at(end).0.split_at(start).1);
    }

    pub(super) const fn insert_newline(&mut self, at: usize) {
        let mut free = self.len();
        let text = self.0.resize(free + 1);
        while free > at {
            (text[free], free) = (text[free - 1], free - 1);
        }
        text[at] = b'\n';
    }

    pub(super) const fn escape(&mut self, text: &str) {
        self.0.push_output(ConstKernel::Escape(EscapeRules::MINIMAL_AND_CR), text.as_bytes());
    }

    pub(super) const fn encode(&mut self, codec: &Codec, bytes: &[u8]) {
        self.0.push_output(ConstKernel::Encode(codec.rules), bytes);
    }

    /// No charset can run in `const`, but all write printable ASCII as UTF-8 does.
    pub(super) const fn encode_legacy(
        &mut self,
        _: AnyCharset,
        codec: &Codec,
        text: &str,
    ) -> Result<(), Fault> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        while at < bytes.len() {
            if !matches!(bytes[at], b'\t' | b'\n' | b'\r' | b' '..=b'~') {
                let why = "needs a legacy charset, which cannot run in `const`; pass a literal";
                return Err(Cause::BadHole(why).anywhere());
            }
            at += 1;
        }
        self.encode(codec, bytes);
        Ok(())
    }

    pub(super) const fn tidy_legacy(
        &mut self,
        charset: AnyCharset,
        set: &Codec,
        text: &str,
    ) -> Result<(), Fault> {
        self.encode_legacy(charset, set, text)
    }
}

/// The end of a `String`, at run time.
#[cfg(feature = "alloc")]
pub(in crate::template) struct Growing<'a>(pub(in crate::template) &'a mut String);

#[cfg(feature = "alloc")]
impl Growing<'_> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn since(&self, start: usize) -> &[u8] {
        &self.0.as_bytes()[start..]
    }

    #[inline]
    pub(super) fn find(&self, text: &[u8], needles: [u8; 2]) -> Option<usize> {
        crate::base::word::find(text, needles, |_| true)
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.0.push_str(text);
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub(super) fn repeat(&mut self, start: usize, end: usize) {
        self.0.extend_from_within(start..end);
    }

    pub(super) fn insert_newline(&mut self, at: usize) {
        self.0.insert(at, '\n');
    }

    pub(in crate::template) fn escape(&mut self, text: &str) {
        let Ok(()) = heap::append(EscapeRules::MINIMAL_AND_CR.references, text, self.0);
    }

    #[inline]
    pub(super) fn encode(&mut self, codec: &Codec, bytes: &[u8]) {
        codec.encode_bytes_into(bytes, self.0);
    }

    pub(super) fn encode_legacy(
        &mut self,
        charset: AnyCharset,
        codec: &Codec,
        text: &str,
    ) -> Result<(), Fault> {
        charset.append(codec, text, self.0)
    }

    /// Encodes text that is a query already. A character's bytes in a legacy charset can look like
    /// the query's delimiters, so non-ASCII gets a stricter set than the text around it.
    pub(super) fn tidy_legacy(
        &mut self,
        charset: AnyCharset,
        set: &Codec,
        text: &str,
    ) -> Result<(), Fault> {
        let mut start = 0;
        for run in text.as_bytes().chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
            if run[0].is_ascii() {
                self.encode(set, run);
            } else {
                let appended =
                    charset.append(&set.for_fields(), &text[start..][..run.len()], self.0);
                appended.map_err(|fault| fault.after(start))?;
            }
            start += run.len();
        }
        Ok(())
    }
}

/// Encodes a template's own text in a query, as a `:query` value is encoded.
///
/// # Errors
///
/// If the charset lacks a character.
#[cfg(feature = "alloc")]
pub fn tidy_query(charset: AnyCharset, set: &Codec, text: &str) -> Result<String, Error> {
    let mut tidied = String::new();
    Growing(&mut tidied).tidy_legacy(charset, set, text).map_err(Fault::in_template_text)?;
    Ok(tidied)
}
