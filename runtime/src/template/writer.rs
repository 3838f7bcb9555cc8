//! Fills a template at run time. The analysis has chosen each call, so little is left to decide.

use super::scheme;
use super::value::{Piece, Value};
use crate::error::{Cause, Error, Fault, Place};
use crate::html::{escaper::MINIMAL_AND_CR, numbers};
use crate::output::{SLACK, heap, stream};
use crate::percent::{Codec, FORM, UNRESERVED};
use crate::word;
use alloc::string::String;
use core::fmt::Display;

/// What a link becomes if it is unsafe or cannot be built.
const INVALID_URL: &str = "about:invalid#litenc";

/// The places of a URL that differ in their encoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UrlPart {
    /// One path segment.
    Segment,
    /// A `:path` hole.
    Segments,
    /// A query's name or value.
    Query,
    /// A fragment, or what follows a scheme without slashes.
    Component,
    /// What follows `mailto:`.
    Address,
    /// What follows `tel:`.
    Number,
}

impl UrlPart {
    #[inline(always)]
    fn codec(self) -> &'static Codec {
        match self {
            Self::Segment | Self::Component => &UNRESERVED,
            Self::Segments => &const { UNRESERVED.keep("/") },
            Self::Query => &FORM,
            Self::Address => &const { UNRESERVED.keep("@") },
            Self::Number => &const { UNRESERVED.keep("+") },
        }
    }
}

/// What the template has after a value that is URL syntax.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Next {
    Nothing,
    Path,
    Query,
    Fragment,
}

/// The charset of a template's queries.
#[derive(Clone, Copy, Debug)]
pub enum QueryCharset {
    /// The default.
    Utf8,
    /// From the `charset` option.
    #[cfg(feature = "charsets")]
    Legacy(crate::Charset),
}

impl QueryCharset {
    #[inline(always)]
    pub(super) fn append(self, codec: &Codec, text: &str, out: &mut String) -> Result<(), Fault> {
        match self {
            Self::Utf8 => codec.encode_into(text, out),
            #[cfg(feature = "charsets")]
            Self::Legacy(charset) => codec.charset(charset).append(text, out)?,
        }
        Ok(())
    }

    /// Whether separately encoded pieces can stand next to each other.
    pub(super) fn joins(self) -> bool {
        match self {
            Self::Utf8 => true,
            #[cfg(feature = "charsets")]
            Self::Legacy(charset) => charset.is_ascii_compatible(),
        }
    }
}

/// The text so far. Each `hole` argument is the hole as it was written, for messages.
pub struct Writer<'a> {
    /// Borrowed, so that the optimiser sees that no call can touch the other fields.
    out: &'a mut String,
    charset: QueryCharset,
    /// The current URL's first fault.
    fault: Option<Fault>,
    is_unsafe: bool,
    url_start: usize,
    in_attribute: bool,
    has_pairs: bool,
    /// Where the current pair's `?` or `&` is.
    before_pair: usize,
    /// Where the current segment, pair or preformatted text starts.
    mark: usize,
}

/// An empty string for a template, given the lengths of its own text and of its values.
#[inline(always)]
#[must_use]
pub fn buffer(literals: usize, values: &[usize]) -> String {
    let values = values.iter().fold(0_usize, |sum, len| sum.saturating_add(*len));
    // Short values may grow manyfold, and long ones seldom do.
    let growth = values.min(1024) + SLACK;
    String::with_capacity(values.saturating_add(literals + growth))
}

impl<'a> Writer<'a> {
    /// Starts a template in an empty string.
    #[inline(always)]
    pub fn new(out: &'a mut String, charset: QueryCharset) -> Self {
        Self {
            out,
            charset,
            fault: None,
            is_unsafe: false,
            url_start: 0,
            in_attribute: false,
            has_pairs: false,
            before_pair: 0,
            mark: 0,
        }
    }

    /// Writes the template's own text, which is encoded already.
    #[inline(always)]
    pub fn literal(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub(super) fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    #[inline(always)]
    fn note(&mut self, result: Result<(), Fault>, hole: &'static str) {
        if let Err(fault) = result {
            self.fault.get_or_insert(fault.within(Place::Hole(hole)));
        }
    }
}

/// URLs.
impl Writer<'_> {
    /// Writes a `:raw` value.
    #[inline(always)]
    pub fn raw(&mut self, value: &impl Value, next: Next, hole: &'static str) {
        value.pieces(
            #[inline(always)]
            |piece| {
                let written = with_whole_text(piece, |url| {
                    self.out.push_str(url);
                    self.continue_from(url, next)
                });
                self.note(written, hole);
            },
        );
    }

    /// Lets the template's query join one in `url`. Fails if `url` is past where the template goes on.
    #[inline(always)]
    fn continue_from(&mut self, url: &str, next: Next) -> Result<(), Fault> {
        if next == Next::Nothing {
            return Ok(());
        }
        let is_past = |at: usize| next == Next::Path || url.as_bytes()[at] == b'#';
        let mut has_query = false;
        let past = word::find(url.as_bytes(), *b"?#", |at| {
            has_query = true;
            is_past(at)
        });
        self.has_pairs = has_query;
        past.map_or(Ok(()), |at| Err(Cause::EndsPath(char::from(url.as_bytes()[at])).at(at)))
    }

    /// Writes a value, percent-encoded.
    #[inline(always)]
    pub fn encoded(&mut self, value: &impl Value, part: UrlPart, hole: &'static str) {
        value.pieces(
            #[inline(always)]
            |piece| self.encode(piece, part, hole),
        );
    }

    #[inline(always)]
    fn encode(&mut self, piece: Piece<'_>, part: UrlPart, hole: &'static str) {
        let (codec, out) = (part.codec(), &mut *self.out);
        let charset = self.charset;
        let is_legacy = part == UrlPart::Query && !matches!(charset, QueryCharset::Utf8);
        let written = match piece {
            Piece::Bytes(bytes) => return codec.encode_bytes_into(bytes, out),
            _ if is_legacy => with_whole_text(piece, move |text| charset.append(codec, text, out)),
            _ => write(piece, out, move |text, out| codec.encode_into(text, out)),
        };
        self.note(written, hole);
    }

    /// Starts a path segment that has a hole in it.
    #[inline(always)]
    pub fn begin_segment(&mut self) {
        self.mark = self.out.len();
    }

    /// Fails if a value before this segment has left the URL just short of its host, as `/` would.
    pub fn refuse_as_host(&mut self, hole: &'static str) {
        let url = self.out[self.url_start..].trim_start_matches(|c| c <= ' ');
        let url = if url.contains(scheme::is_ignored) {
            &url.replace(scheme::is_ignored, "")
        } else {
            url
        };
        if scheme::host_start(url) == Some(url.len()) {
            self.note(Err(Cause::SegmentIsHost.anywhere()), hole);
        }
    }

    /// Fails if the segment would not survive as one.
    #[inline(always)]
    pub fn end_segment(&mut self, hole: &'static str) {
        self.note(check_segment(&self.out.as_bytes()[self.mark..]), hole);
    }

    /// The same for each segment around a `:path` hole. The path may end in a slash.
    pub fn end_segments(&mut self, ends_path: bool, hole: &'static str) {
        let segments = &self.out.as_bytes()[self.mark..];
        let segments = segments.strip_suffix(b"/").filter(|_| ends_path).unwrap_or(segments);
        self.note(segments.split(|&byte| byte == b'/').try_for_each(check_segment), hole);
    }

    /// Starts a pair, in a query from which some may be dropped.
    #[inline(always)]
    pub fn begin_pair(&mut self) {
        self.before_pair = self.out.len();
        match self.has_pairs {
            true => self.separate(),
            false => self.out.push('?'),
        }
        self.has_pairs = true;
        self.mark = self.out.len();
    }

    /// Ends a pair whose `name=` is written: drops it, fills it, or repeats it for each item.
    #[inline(always)]
    pub fn pair_values(&mut self, value: &impl Value, part: UrlPart, hole: &'static str) {
        let name = self.mark..self.out.len();
        let mut is_first = true;
        value.pieces(
            #[inline(always)]
            |piece| {
                if !core::mem::take(&mut is_first) {
                    self.separate();
                    self.out.extend_from_within(name.clone());
                }
                self.encode(piece, part, hole);
            },
        );
        if is_first {
            self.has_pairs = self.out.as_bytes()[self.before_pair] != b'?';
            self.out.truncate(self.before_pair);
        }
    }

    #[inline(always)]
    fn separate(&mut self) {
        match self.in_attribute {
            true => self.out.push_str("&amp;"),
            false => self.out.push('&'),
        }
    }

    /// Ends a URL template.
    ///
    /// # Errors
    ///
    /// The first value that could not be written.
    #[inline(always)]
    pub fn finish(self) -> Result<(), Error> {
        self.fault.map_or(Ok(()), |fault| Err(fault.into()))
    }
}

/// Markup.
impl Writer<'_> {
    /// Starts the value of a URL attribute.
    #[inline(always)]
    pub fn begin_url(&mut self) {
        (self.url_start, self.in_attribute, self.has_pairs) = (self.out.len(), true, false);
    }

    /// Writes a value that is a URL, or the start of one.
    #[inline(always)]
    pub fn link(&mut self, value: &impl Value, next: Next, hole: &'static str) {
        value.pieces(
            #[inline(always)]
            |piece| {
                let written = with_whole_text(piece, |url| {
                    self.is_unsafe = !scheme::is_safe_link(url);
                    MINIMAL_AND_CR.escape_into(url, self.out);
                    self.continue_from(url, next)
                });
                self.note(written, hole);
            },
        );
    }

    /// Ends the value of a URL attribute.
    #[inline(always)]
    pub fn end_url(&mut self) {
        if self.fault.take().is_some() | core::mem::take(&mut self.is_unsafe) {
            self.out.truncate(self.url_start);
            self.out.push_str(INVALID_URL);
        }
    }

    /// Writes a value as text, even if it is `Html`.
    #[inline(always)]
    pub fn escaped(&mut self, value: &impl Value, hole: &'static str) {
        value.pieces(
            #[inline(always)]
            |piece| self.escape(piece, hole),
        );
    }

    /// Writes `Html` as it is, and any other value as text.
    #[inline(always)]
    pub fn content(&mut self, value: &impl Value, hole: &'static str) {
        value.pieces(
            #[inline(always)]
            |piece| match piece {
                Piece::Markup(markup) => self.out.push_str(markup),
                _ => self.escape(piece, hole),
            },
        );
    }

    #[inline(always)]
    fn escape(&mut self, piece: Piece<'_>, hole: &'static str) {
        if let Err(fault) =
            write(piece, self.out, |text, out| MINIMAL_AND_CR.escape_into(text, out))
        {
            // As in `format!`: writing to a `String` cannot fail, so the `Display` has a bug.
            fault.within(Place::Hole(hole)).panic();
        }
    }

    /// Starts the content of a `<pre>` or `<textarea>`.
    #[inline(always)]
    pub fn begin_preformatted(&mut self) {
        self.mark = self.out.len();
    }

    /// Gives the parser a newline to drop, if it would otherwise drop the content's own.
    pub fn keep_first_newline(&mut self) {
        let content = &self.out[self.mark..];
        if content.starts_with(['\n', '\r'])
            || content.starts_with("&NewLine;")
            || matches!(numbers::parse(content.as_bytes()), Some(('\n', _)))
        {
            self.out.insert(self.mark, '\n');
        }
    }
}

/// Writes a piece through `encode`, which numbers skip: no place escapes a digit or `-`.
#[inline(always)]
fn write(
    piece: Piece<'_>,
    out: &mut String,
    encode: impl Fn(&str, &mut String),
) -> Result<(), Fault> {
    match piece {
        Piece::Text(text) | Piece::Markup(text) => encode(text, out),
        Piece::Signed(number) => {
            if number < 0 {
                out.push('-');
            }
            heap::append_number(number.unsigned_abs(), out);
        }
        Piece::Unsigned(number) => heap::append_number(number, out),
        Piece::Shown(value) => return write_shown(value, out, &encode),
        Piece::Bytes(_) => unreachable!("bytes fit only a query's whole value"),
    }
    Ok(())
}

fn write_shown(
    value: &dyn Display,
    out: &mut String,
    encode: &dyn Fn(&str, &mut String),
) -> Result<(), Fault> {
    let shown = stream::displayed(&value, |text| {
        encode(text, out);
        Ok(())
    });
    shown.map_err(|_| Cause::Format.anywhere())
}

/// For what cannot be judged bit by bit: a URL's scheme, and text in a charset that has state.
#[inline(always)]
fn with_whole_text(
    piece: Piece<'_>,
    take: impl FnOnce(&str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    if let Piece::Text(text) = piece {
        return take(text);
    }
    let mut whole = String::new();
    write(piece, &mut whole, |text, whole| whole.push_str(text))?;
    take(&whole)
}

#[inline(always)]
fn check_segment(segment: &[u8]) -> Result<(), Fault> {
    fn after_dot(text: &[u8]) -> Option<&[u8]> {
        match text {
            [b'.', rest @ ..] | [b'%', b'2', b'e' | b'E', rest @ ..] => Some(rest),
            _ => None,
        }
    }
    match after_dot(segment) {
        None if segment.is_empty() => Err(Cause::EmptySegment.anywhere()),
        Some(rest) if rest.is_empty() || after_dot(rest).is_some_and(<[u8]>::is_empty) => {
            Err(Cause::DotSegment.anywhere())
        }
        _ => Ok(()),
    }
}
