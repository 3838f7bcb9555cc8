//! The one error type, and the wording of every message.

use crate::inline_str::InlineStr;
use core::fmt;

/// Why text could not be encoded or decoded, and where.
///
/// ```
/// use litenc::ErrorKind;
///
/// let error = litenc::url_decode("a%C3%D8").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidUtf8);
/// assert_eq!(error.offset(), Some(1));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Repr);

#[derive(Clone, PartialEq, Eq)]
enum Repr {
    Fault(Fault),
    #[cfg(feature = "serde")]
    Serde {
        message: alloc::boxed::Box<str>,
        offset: Option<usize>,
    },
}

/// The kinds of [`Error`].
///
/// ```
/// let error = litenc::percent::FORM.strict().decode("9% off").unwrap_err();
/// assert_eq!(error.kind(), litenc::ErrorKind::StrayPercent);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The decoded bytes are not UTF-8.
    InvalidUtf8,
    /// A strict codec met a `%` without two hex digits.
    StrayPercent,
    /// The charset lacks a character, or would give another one back for it.
    Unmappable,
    /// The bytes are not text in the charset.
    Undecodable,
    /// The label names no charset that text can be encoded to.
    InvalidLabel,
    /// A codec was asked to keep a character that it cannot keep.
    InvalidCodec,
    /// The result does not fit the buffer; see [`Error::needed`].
    BufferTooSmall,
    /// A query has more pairs than `deserialize` accepts.
    TooManyPairs,
    /// A query does not fit the Rust type, or the type has no form as a query.
    Serde,
    /// A template's value made a path segment that is empty, `.` or `..`, or would be the host.
    InvalidSegment,
    /// A template goes on with a path or query after a value that is already past it.
    InvalidBase,
    /// The `Display` implementation of a template's value failed.
    Format,
}

impl Error {
    /// Returns what went wrong. See [`Error`] for an example.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        match &self.0 {
            Repr::Fault(fault) => fault.cause.kind(),
            #[cfg(feature = "serde")]
            Repr::Serde { .. } => ErrorKind::Serde,
        }
    }

    /// Returns the byte offset of the fault in the caller's input, if it has a place.
    ///
    /// A chunked decoder counts from the start of its first chunk. Where the input is a list of
    /// pairs or a template's values, this counts within the string that the message names.
    ///
    /// ```
    /// let error = litenc::form_decode("a=1&b=%FF").find_map(Result::err).unwrap();
    /// assert_eq!(error.offset(), Some(6));
    /// ```
    #[must_use]
    pub fn offset(&self) -> Option<usize> {
        match self.0 {
            Repr::Fault(fault) => fault.offset,
            #[cfg(feature = "serde")]
            Repr::Serde { offset, .. } => offset,
        }
    }

    /// Returns the size that a buffer needs, if it was too small.
    ///
    /// ```
    /// let error = litenc::percent::FORM.encode_to_slice("严", &mut [0; 4]).unwrap_err();
    /// assert_eq!(error.needed(), Some(9));
    /// ```
    #[must_use]
    pub fn needed(&self) -> Option<usize> {
        match self.0 {
            Repr::Fault(Fault { cause: Cause::BufferTooSmall { needed }, .. }) => Some(needed),
            _ => None,
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn serde(message: alloc::string::String, offset: Option<usize>) -> Self {
        Self(Repr::Serde { message: message.into(), offset })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Fault(fault) => f.write_str(fault.message().as_str()),
            #[cfg(feature = "serde")]
            Repr::Serde { message, .. } => f.write_str(message),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Error").field(&self.kind()).field(&format_args!("{self}")).finish()
    }
}

impl core::error::Error for Error {}

impl From<Fault> for Error {
    #[inline]
    fn from(fault: Fault) -> Self {
        Self(Repr::Fault(fault))
    }
}

/// An error that owns no memory, so that `const` code can make one and word it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fault {
    cause: Cause,
    offset: Option<usize>,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    not(all(feature = "charsets", feature = "serde", feature = "templates")),
    allow(dead_code)
)]
pub(crate) enum Cause {
    EscapesNotUtf8 { byte: u8 },
    InputNotUtf8 { byte: u8 },
    StrayPercent,
    Unmappable { c: char, charset: &'static str },
    Irreversible { c: char, charset: &'static str },
    Undecodable { charset: &'static str },
    UnknownLabel(InlineStr<22>),
    DecodeOnlyLabel(InlineStr<22>),
    KeepsNonAscii(char),
    KeepsPlus,
    InnerNul,
    BufferTooSmall { needed: usize },
    TooManyPairs { limit: usize },
    EmptySegment,
    DotSegment,
    SegmentIsHost,
    EndsPath(char),
    Format,
}

/// Which of the caller's strings is at fault. Pairs count from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(all(feature = "alloc", feature = "templates")), allow(dead_code))]
pub(crate) enum Place {
    Input,
    Name { pair: usize },
    Value { pair: usize },
    Hole(&'static str),
    TemplateText,
}

impl Cause {
    pub(crate) const fn at(self, offset: usize) -> Fault {
        Fault { cause: self, offset: Some(offset), place: Place::Input }
    }

    pub(crate) const fn anywhere(self) -> Fault {
        Fault { cause: self, offset: None, place: Place::Input }
    }

    fn kind(self) -> ErrorKind {
        match self {
            Self::EscapesNotUtf8 { .. } | Self::InputNotUtf8 { .. } => ErrorKind::InvalidUtf8,
            Self::StrayPercent => ErrorKind::StrayPercent,
            Self::Unmappable { .. } | Self::Irreversible { .. } | Self::InnerNul => {
                ErrorKind::Unmappable
            }
            Self::Undecodable { charset: "UTF-8" } => ErrorKind::InvalidUtf8,
            Self::Undecodable { .. } => ErrorKind::Undecodable,
            Self::UnknownLabel(_) | Self::DecodeOnlyLabel(_) => ErrorKind::InvalidLabel,
            Self::KeepsNonAscii(_) | Self::KeepsPlus => ErrorKind::InvalidCodec,
            Self::BufferTooSmall { .. } => ErrorKind::BufferTooSmall,
            Self::TooManyPairs { .. } => ErrorKind::TooManyPairs,
            Self::EmptySegment | Self::DotSegment | Self::SegmentIsHost => {
                ErrorKind::InvalidSegment
            }
            Self::EndsPath(_) => ErrorKind::InvalidBase,
            Self::Format => ErrorKind::Format,
        }
    }
}

type Message = InlineStr<255>;

impl Fault {
    /// The same fault, in an input that has `start` more bytes in front.
    pub(crate) fn after(self, start: usize) -> Self {
        Self { offset: self.offset.map(|offset| offset.saturating_add(start)), ..self }
    }

    #[cfg(all(feature = "alloc", any(feature = "charsets", feature = "templates")))]
    pub(crate) fn within(self, place: Place) -> Self {
        Self { place, ..self }
    }

    #[cfg(all(feature = "alloc", feature = "templates"))]
    pub(crate) fn in_template_text(self) -> Self {
        Self { offset: None, place: Place::TemplateText, ..self }
    }

    /// Fails the build with this fault's message, when called in `const`.
    #[track_caller]
    pub(crate) const fn panic(&self) -> ! {
        panic!("{}", self.message().as_str())
    }

    /// The subject, its place, then what is wrong with it and the way out.
    const fn message(&self) -> Message {
        let mut message = Message::new();
        self.write_subject(&mut message);
        self.write_place(&mut message);
        self.write_complaint(&mut message);
        message
    }

    const fn write_subject(&self, out: &mut Message) {
        match &self.cause {
            Cause::EscapesNotUtf8 { byte } => out.text("%").hex(*byte as usize, 2),
            Cause::InputNotUtf8 { byte } => out.text("0x").hex(*byte as usize, 2),
            Cause::StrayPercent => out.text("'%'"),
            Cause::Unmappable { c, .. } | Cause::Irreversible { c, .. } => write_char(out, *c),
            Cause::KeepsNonAscii(c) => write_char(out, *c),
            Cause::KeepsPlus => out.text("'+'"),
            Cause::InnerNul => out.text("the NUL"),
            Cause::EndsPath(c) => out.text("'").char(*c).text("'"),
            Cause::Undecodable { .. } => out.text("the sequence"),
            Cause::UnknownLabel(label) | Cause::DecodeOnlyLabel(label) => {
                out.text("\"").text(label.as_str()).text("\"")
            }
            Cause::BufferTooSmall { .. } => out.text("the buffer"),
            Cause::TooManyPairs { .. } => out.text("the pair"),
            Cause::EmptySegment | Cause::DotSegment | Cause::SegmentIsHost => {
                out.text("the path segment")
            }
            Cause::Format => out.text("the `Display` implementation"),
        };
    }

    const fn write_place(&self, out: &mut Message) {
        if let Some(offset) = self.offset {
            out.text(" at byte ").decimal(offset);
        }
        match self.place {
            Place::Input => out,
            Place::Name { pair } => out.text(" of the name at index ").decimal(pair),
            Place::Value { pair } => out.text(" of the value at index ").decimal(pair),
            Place::Hole(hole) => out.text(" of `").text(hole).text("`"),
            Place::TemplateText => out.text(" in the template's query"),
        };
    }

    const fn write_complaint(&self, out: &mut Message) {
        let in_template = matches!(self.place, Place::Hole(_) | Place::TemplateText);
        let or_lossy = if in_template { "" } else { ", or encode_lossy" };
        match self.cause {
            Cause::EscapesNotUtf8 { .. } => out.text(
                " does not start a UTF-8 character; \
                 name the sender's charset, or use decode_bytes or decode_lossy",
            ),
            Cause::InputNotUtf8 { .. } => out
                .text(" does not start a UTF-8 character; decode the input from its charset first"),
            Cause::StrayPercent => {
                out.text(" is not followed by two hex digits; write a percent sign as %25")
            }
            Cause::Unmappable { charset, .. } => {
                // GB18030 lacks one character itself.
                let wider = match charset.as_bytes() {
                    b"GBK" => "GB18030 or UTF-8",
                    _ => "UTF-8",
                };
                out.text(" has no ").text(charset).text(" form; use ").text(wider).text(or_lossy)
            }
            Cause::Irreversible { charset, .. } => out
                .text(" would come back from ")
                .text(charset)
                .text(" as another character; use UTF-8")
                .text(or_lossy),
            Cause::Undecodable { charset } => out
                .text(" is not ")
                .text(charset)
                .text(" text; name the sender's charset, or use decode_lossy"),
            Cause::UnknownLabel(_) => out.text(
                " is not a charset label; common ones are UTF-8, GBK, GB18030, Big5, Shift_JIS, \
                 EUC-JP, ISO-2022-JP, EUC-KR, windows-1251 and windows-1252",
            ),
            Cause::DecodeOnlyLabel(_) => out.text(
                " names an encoding that the Encoding Standard never encodes text to; use UTF-8",
            ),
            Cause::KeepsNonAscii(_) => out.text(" cannot be kept: only ASCII can stand in a URL"),
            Cause::KeepsPlus => out.text(
                " cannot be kept where it stands for a space; start from UNRESERVED, not FORM",
            ),
            Cause::InnerNul => out.text(" would end the string early; remove it, or `nul = true`"),
            Cause::BufferTooSmall { needed } => {
                out.text(" is too small: the result needs ").decimal(needed).text(" bytes")
            }
            Cause::TooManyPairs { limit } => out
                .text(" is past the limit of ")
                .decimal(limit)
                .text("; read longer queries with decode_pairs"),
            Cause::EmptySegment => {
                out.text(" is empty, which names another resource; pass a value that is not")
            }
            Cause::DotSegment => out.text(
                " is `.` or `..`, which no escaping keeps in a path; pass such values in the query",
            ),
            Cause::SegmentIsHost => out.text(
                " would be read as the host; give the `:raw` value a host, or no trailing slash",
            ),
            Cause::EndsPath(_) => {
                out.text(" would swallow the rest of the template; pass the URL without that part")
            }
            Cause::Format => out.text(" returned an error"),
        };
    }
}

/// Control characters appear only by number, since messages end up in logs and terminals.
const fn write_char(out: &mut Message, c: char) -> &mut Message {
    match c {
        '\0'..='\x1F' | '\x7F'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            out.text("U+").hex(c as usize, 4)
        }
        _ => out.text("'").char(c).text("' (U+").hex(c as usize, 4).text(")"),
    }
}
