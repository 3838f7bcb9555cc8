//! The steps of a URL, alone or in an attribute.

use super::for_both_outputs;
use crate::base::error::{Cause, Fault};
use crate::percent::{FORM, UNRESERVED, tidy};
use crate::template::piece::Piece;
use crate::template::scheme::{self, Scheme};
use crate::template::step::{Next, UrlPart};

for_both_outputs!(
    impl Writer {
        /// Lets the template's query join one in `url`, a value that is URL syntax. Fails if `url`
        /// is already past the place where the template goes on.
        #[inline]
        pub(super) fn continue_from(&mut self, url: &str, next: Next) {
            let bytes = url.as_bytes();
            let past = match next {
                Next::AtEnd => None,
                Next::BeforeSlash | Next::BeforePath => self.out.find(bytes, *b"?#"),
                Next::BeforePort => match self.out.find(bytes, *b"?#") {
                    None => scheme::path_start(trimmed(url, next).as_bytes()),
                    found => found,
                },
                Next::BeforeQuery | Next::BeforeFragment => {
                    self.state.has_pairs = self.out.find(bytes, *b"??").is_some();
                    self.out.find(bytes, *b"##")
                }
            };
            if let Some(at) = past {
                self.state.note(Cause::EndsPath(bytes[at] as char).at(at));
            }
        }

        pub(super) fn refuse_host(&mut self) {
            let (scheme, rest) = Scheme::split(self.out.since(self.state.url_start));
            self.state.scheme = scheme;
            if scheme.awaits_host(rest) {
                self.state.note(Cause::SegmentIsHost.anywhere());
            }
        }

        #[allow(clippy::from_str_radix_10, reason = "`parse` cannot be called in `const`")]
        pub(super) fn port(&mut self, digits: &str) {
            if u16::from_str_radix(digits, 10).is_err() {
                self.state.note(Cause::InvalidPort.anywhere());
            }
            if let [b':'] | [.., b':' | b'/' | b'@', b':'] = self.out.since(self.state.url_start) {
                self.state.note(Cause::PortWithoutHost.anywhere());
            }
            self.out.encode(&UNRESERVED, digits.as_bytes());
        }

        pub(super) fn encode(&mut self, piece: Piece<'_>, part: UrlPart) {
            let mut bytes = piece.text().as_bytes();
            let codec = match part {
                UrlPart::Query => return self.query_value(piece),
                UrlPart::Component => &UNRESERVED,
                UrlPart::Segments => &const { UNRESERVED.keep("/") },
                // RFC 3966 has `(` and `)` to group digits, and `*` in local numbers.
                UrlPart::Phone => &const { UNRESERVED.keep("+()*") },
                UrlPart::MediaType => &const { UNRESERVED.keep("/+;=") },
                UrlPart::Address => {
                    // RFC 6068 leaves only the `@` before the domain bare.
                    let mut domain = bytes.len();
                    while domain > 0 && bytes[domain - 1] != b'@' {
                        domain -= 1;
                    }
                    if domain > 0 {
                        self.out.encode(&UNRESERVED, bytes.split_at(domain - 1).0);
                        self.out.push("@");
                        bytes = bytes.split_at(domain).1;
                    }
                    &UNRESERVED
                }
            };
            self.out.encode(codec, bytes);
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(in crate::template) fn segment(&mut self, piece: Piece<'_>) {
            // No character of a value stays a `%`, so the value itself can be checked.
            let bytes = piece.text().as_bytes();
            if let b"" | b"." | b".." = bytes {
                self.check(check_segment(bytes));
            }
            self.out.encode(&UNRESERVED, bytes);
        }

        pub(super) fn end_segment(&mut self) {
            self.check(check_segment(self.out.since(self.state.part_start)));
        }

        pub(super) fn end_segments(&mut self, ends_path: bool) {
            let mut rest = self.out.since(self.state.part_start);
            if let (true, [segments @ .., b'/']) = (ends_path, rest) {
                rest = segments;
            }
            while let Some(slash) = self.out.find(rest, *b"//") {
                if let Err(fault) = check_segment(rest.split_at(slash).0) {
                    return self.state.note(fault);
                }
                rest = rest.split_at(slash + 1).1;
            }
            self.check(check_segment(rest));
        }

        pub(super) fn read_scheme(&mut self) {
            self.state.scheme = Scheme::split(self.out.since(self.state.url_start)).0;
        }

        #[inline]
        pub(super) fn is_legacy(&self) -> bool {
            self.state.settings.charset.is_legacy() && self.state.scheme.takes_legacy_charset()
        }

        #[inline]
        pub(super) fn pair(&mut self, name: &str, value: Piece<'_>) {
            if !matches!(value, Piece::Absent) {
                self.separate();
                self.out.push(name);
                self.query_value(value);
            }
        }

        pub(super) fn begin_pair(&mut self) {
            self.state.before_pair = self.out.len();
            self.separate();
            (self.state.part_start, self.state.name_end) = (self.out.len(), None);
        }

        /// The pair's `name=` is written. Each value after the first repeats it.
        pub(super) fn pair_value(&mut self, value: Piece<'_>) {
            match (value, self.state.name_end) {
                (Piece::Absent, _) => return,
                (_, None) => self.state.name_end = Some(self.out.len()),
                (_, Some(name_end)) => {
                    self.separate();
                    self.out.repeat(self.state.part_start, name_end);
                }
            }
            self.query_value(value);
        }

        pub(super) fn end_pair(&mut self) {
            if self.state.name_end.is_none() {
                let before_pair = self.state.before_pair;
                self.state.has_pairs = self.out.since(before_pair)[0] != b'?';
                self.out.truncate(before_pair);
            }
        }

        /// An empty link would keep the current page's query, which the template meant to replace.
        pub(super) fn end_query(&mut self) {
            if self.out.len() == self.state.url_start {
                self.out.push("?");
            }
        }

        pub(super) fn whole_query(&mut self, query: &str) {
            let mut rest = query.split_at(matches!(query.as_bytes(), [b'?', ..]) as usize).1;
            if rest.is_empty() {
                return;
            }
            // The special set escapes `'`, which could otherwise end an attribute.
            let set = match self.state.scheme.is_special() || self.state.settings.in_html {
                true => &tidy::SPECIAL_QUERY,
                false => &tidy::QUERY,
            };
            // A pair at a time, because `&` is written as a reference in an attribute.
            loop {
                let end = self.out.find(rest.as_bytes(), *b"&&");
                let pair = if let Some(end) = end { rest.split_at(end).0 } else { rest };
                self.separate();
                if !self.is_legacy() {
                    self.out.encode(set, pair.as_bytes());
                } else if let Err(fault) = self.out.tidy_legacy(self.state.settings.charset, set, pair) {
                    self.state.note(fault.after(query.len() - rest.len()));
                }
                let Some(end) = end else { break };
                rest = rest.split_at(end + 1).1;
            }
        }

        #[inline]
        fn separate(&mut self) {
            let separator = if self.state.add_pair() { "?" } else { self.state.settings.separator() };
            self.out.push(separator);
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(in crate::template) fn query_value(&mut self, piece: Piece<'_>) {
            let (settings, scheme) = (self.state.settings, self.state.scheme);
            let without_plus;
            let codec = match (&settings.set, scheme.reads_plus_as_space()) {
                (None, true) => &FORM,
                (None, false) => &UNRESERVED,
                (Some(set), true) => set,
                (Some(set), false) => {
                    without_plus = set.also_escape(" ");
                    &without_plus
                }
            };
            let mut bytes = match piece {
                Piece::Bytes(bytes) => return self.out.encode(codec, bytes),
                _ if self.is_legacy() => {
                    let encoded = self.out.encode_legacy(settings.charset, codec, piece.text());
                    return self.check(encoded);
                }
                _ => piece.text().as_bytes(),
            };
            // RFC 6068 wants each line break in a mail as CRLF.
            while matches!(scheme, Scheme::Mailto)
                && let Some(end) = self.out.find(bytes, *b"\r\n")
            {
                let (line, rest) = bytes.split_at(end);
                self.out.encode(codec, line);
                self.out.encode(codec, b"\r\n");
                bytes = rest.split_at(1 + matches!(rest, [b'\r', b'\n', ..]) as usize).1;
            }
            if !bytes.is_empty() {
                self.out.encode(codec, bytes);
            }
        }

        fn check(&mut self, result: Result<(), Fault>) {
            if let Err(fault) = result {
                self.state.note(fault);
            }
        }
    }
);

/// The part of a base to write. A slash of its own would double the template's, or end the host
/// before its port.
#[inline]
pub(super) const fn trimmed(url: &str, next: Next) -> &str {
    let (mut kept, mut cut) = (url.as_bytes(), 0);
    while let (
        Next::BeforeSlash | Next::BeforePort,
        [rest @ .., b'/' | b'\\' | b'\t' | b'\n' | b'\r'],
    ) = (next, kept)
    {
        (kept, cut) = (rest, cut + 1);
    }
    // Most bases lose nothing, and in `const` even `len` is a call that takes time.
    if cut == 0 { url } else { url.split_at(url.len() - cut).0 }
}

/// Fails for a segment that a browser would not keep as one.
const fn check_segment(mut segment: &[u8]) -> Result<(), Fault> {
    let mut dots = 0;
    while let [b'.', rest @ ..] | [b'%', b'2', b'e' | b'E', rest @ ..] = segment {
        (dots, segment) = (dots + 1, rest);
    }
    match (dots, segment) {
        (0_usize, []) => Err(Cause::EmptySegment.anywhere()),
        (1 | 2, []) => Err(Cause::DotSegment.anywhere()),
        _ => Ok(()),
    }
}
