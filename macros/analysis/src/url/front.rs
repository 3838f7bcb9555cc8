//! What comes before a URL's query: its scheme, host and path.

use super::run::{HOLES, SYNTAX, Setting, Url};
use crate::parse::{HOLE, Mode};
use litenc_runtime::percent::tidy;
use litenc_runtime::template::{Cue, Next, Place, Scheme, Schemes, Takes, UrlPart};

impl Url<'_, '_> {
    /// Whether the URL is a script or a page. Percent-encoding protects nothing in those, because
    /// they are decoded before they run. Throughout this file, `scheme` includes the colon.
    pub(super) fn runs_as_code(&self, scheme: &str, rest: &str) -> bool {
        const INERT: &[&str] = &[
            "text/plain", "text/csv", "image/png", "image/jpeg", "image/gif", "image/webp",
            "image/avif",
        ];
        if self.scheme != Some(Scheme::Data) {
            return matches!(&*scheme.to_ascii_lowercase(), "javascript:" | "vbscript:");
        }
        let header = rest.split_once(',').map_or("", |(header, _)| header).to_ascii_lowercase();
        let is_inert = match self.setting {
            Setting::Code => false,
            // An image runs no script where it is loaded as one, not even an SVG.
            Setting::Link(Schemes::ForImage | Schemes::ForSrcset)
                if header.starts_with("image/") =>
            {
                true
            }
            _ => !header.contains(HOLES) && INERT.contains(&header.split(';').next().unwrap_or("")),
        };
        !is_inert && !self.planner.is_constant
    }

    pub(super) fn front(&mut self, scheme: &str, rest: &str, after_front: Next) {
        if rest.contains('\\') {
            let message = "browsers read a `\\` before the query as `/`; write `/`, or `%5C`";
            self.planner.refuse_text("\\", message);
        }
        let is_opaque =
            self.scheme.is_some_and(|scheme| !scheme.is_special()) && !rest.starts_with('/');
        let first_segment = rest.find('/').unwrap_or(rest.len());
        let next = |(at, _)| match &rest[at + 1..] {
            "" => after_front,
            after
                if is_port(after)
                    && !is_opaque
                    && rest[..at].trim_start_matches('/').find('/').is_none() =>
            {
                Next::BeforePort
            }
            // Before `//`, a value at the start is a scheme and no base.
            after if after.starts_with("//") && scheme.is_empty() && at < first_segment => {
                Next::BeforePath
            }
            after if after.starts_with('/') && !is_opaque => Next::BeforeSlash,
            _ => Next::BeforePath,
        };
        let nexts: Vec<_> = rest.match_indices(SYNTAX).map(next).collect();
        (self.reads_scheme, self.nexts) = (nexts.contains(&Next::BeforeSlash), nexts.into_iter());
        self.literal(scheme);
        if is_opaque { self.opaque(scheme, rest) } else { self.hierarchical(rest) }
    }

    /// What follows a scheme such as `mailto:`.
    fn opaque(&mut self, scheme: &str, rest: &str) {
        if rest.starts_with(HOLE) && rest.trim_start_matches(HOLE).starts_with('/') {
            self.planner
                .refuse(0, "would turn the URL into a path when it is empty; put text before it");
        }
        let scheme = scheme.to_ascii_lowercase();
        for (index, item) in rest.split(',').enumerate() {
            self.literal(if index > 0 { "," } else { "" });
            let part = match &*scheme {
                "mailto:" | "xmpp:" | "sip:" | "sips:" if !item.contains('@') => UrlPart::Address,
                "tel:" | "sms:" | "fax:" => UrlPart::Phone,
                "data:" if index == 0 => UrlPart::MediaType,
                _ => UrlPart::Component,
            };
            self.run(item, tidy::FRAGMENT, part);
        }
    }

    /// Host and path, as far as they are there.
    fn hierarchical(&mut self, rest: &str) {
        let segment_end = |from: usize| rest[from..].find('/').map_or(rest.len(), |end| from + end);
        let first = &rest[..segment_end(0)];
        if self.scheme.is_none_or(|scheme| scheme == Scheme::Relative)
            && let Some((before_colon, _)) = first.rsplit_once(':')
        {
            for (skipped, hole) in before_colon.matches(HOLES).enumerate() {
                if hole.starts_with(HOLE) || self.setting != Setting::Alone {
                    self.refuse_origin(skipped, "scheme");
                }
            }
        }
        // If a value decides the scheme, as in `{scheme:raw}://host`, the slashes come after it.
        let slashes_start = if self.scheme.is_none() { first.len() } else { 0 };
        let slashes = rest[slashes_start..].bytes().take_while(|&byte| byte == b'/').count();
        let authority_start =
            (self.scheme.unwrap_or(Scheme::Relative).slashes_before_host(slashes))
                .map(|skipped| slashes_start + skipped);
        let origin_end = authority_start.map_or(slashes_start, segment_end);
        self.origin(&rest[..origin_end], authority_start);

        let mut start = origin_end;
        for segment in rest[origin_end..].split('/') {
            if start > origin_end {
                // Without the colon, the value's own step does this.
                let before = &rest[..start - 1];
                if before.ends_with(':') && before.trim_end_matches(':').ends_with(SYNTAX) {
                    self.planner.cue(Cue::RefuseHost);
                }
                self.literal("/");
            }
            start += segment.len() + 1;
            self.segment(segment, start > rest.len());
        }
    }

    /// All that precedes the path. Without an `authority_start` the template has no `//` of its own,
    /// and `origin` is either empty or a base such as `{base:raw}`, with any text up to the first `/`.
    fn origin(&mut self, origin: &str, authority_start: Option<usize>) {
        let (start, authority) = origin.split_at(authority_start.unwrap_or(0));
        let credentials_len = authority_start.and(authority.rfind('@')).map_or(0, |at| at + 1);
        let (credentials, host) = authority.split_at(credentials_len);
        if !credentials.is_empty() && (host.is_empty() || host.starts_with(':')) {
            self.planner.refuse_text("@", "the URL has no host after its `@`; write one");
        }
        if authority_start.is_some()
            && let Some(c) = host.chars().find(|c| !c.is_ascii_graphic() && !HOLES.contains(c))
        {
            let message =
                format!("the host has {c:?} in it; write the host in its ASCII (`xn--`) form");
            self.planner.refuse_text(&c.to_string(), message);
        }
        let before_port = host.strip_suffix(HOLE).filter(|host| host.ends_with(':'));

        for (part, takes_holes) in
            [(start, false), (credentials, true), (before_port.unwrap_or(host), false)]
        {
            // What follows a base gets a message of its own from `run`.
            let holes = part
                .matches(HOLES)
                .take_while(|hole| authority_start.is_some() || hole.starts_with(HOLE));
            for (skipped, hole) in holes.enumerate() {
                if !takes_holes && hole.starts_with(HOLE) {
                    self.refuse_origin(skipped, "host");
                }
            }
            self.run(part, tidy::PATH, UrlPart::Component);
        }
        if before_port.is_some() {
            self.planner.fill(Place::Port, Takes::PortNumber);
        }
    }

    fn refuse_origin(&mut self, skipped: usize, place: &str) {
        let way_out = match self.setting {
            Setting::Alone => {
                "if you trust the value, mark it `:raw`; if it belongs to the path, put `/` before it"
            }
            Setting::Link(_) => {
                "start the attribute with one hole for the scheme and host together, or put `/` before it"
            }
            Setting::Code => {
                "write the scheme and host in the template, or start the attribute with a `TrustedUrl` that has both"
            }
        };
        let complaint = format!("is in the URL's {place}, where no escaping is safe; {way_out}");
        self.planner.refuse(skipped, &complaint);
    }

    fn segment(&mut self, segment: &str, ends_path: bool) {
        let holes = &self.planner.waiting()[..segment.matches(HOLES).count()];
        let could_be_dots = segment.chars().all(|c| HOLES.contains(&c) || ".%2eE".contains(c));
        let end = if holes.iter().any(|hole| hole.mode == Mode::Path) {
            Cue::EndSegments(ends_path)
        } else if segment.strip_prefix(HOLE) == Some("") {
            return self.planner.fill(Place::Segment, self.one_value());
        } else if could_be_dots && segment.contains(HOLE) {
            Cue::EndSegment
        } else {
            return self.run(segment, tidy::PATH, UrlPart::Component);
        };
        self.planner.cue(Cue::BeginSegment);
        self.run(segment, tidy::PATH, UrlPart::Segments);
        self.planner.cue(end);
    }
}

/// Whether all that is left of the origin in `text` is a `:` and a hole.
fn is_port(text: &str) -> bool {
    let after = text.strip_prefix(':').and_then(|port| port.strip_prefix(HOLE));
    after.is_some_and(|after| after.is_empty() || after.starts_with('/'))
}
