//! Works out where each hole of a URL stands, for URL templates and URL attributes alike.

use super::parse::{HOLE, Mode};
use super::plan::{Op, Planner};
use super::{Next, UrlPart, scheme};
use crate::html::MINIMAL;
use crate::percent::{Codec, tidy};
use alloc::{format, string::String};

/// What stands for a hole whose value is URL syntax: `:raw`, or the start of a link.
const SYNTAX: char = '\u{1}';
const HOLES: [char; 2] = [HOLE, SYNTAX];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Alone,
    /// In an attribute, where a hole at the start gives any URL with a safe scheme.
    Link,
    /// In an attribute whose URL loads code, so that no value may choose its host.
    Code,
}

pub(super) fn plan(text: &str, setting: Setting, planner: &mut Planner<'_>) -> Result<(), String> {
    let url = &as_a_browser_reads(text, setting, planner);
    let (url, fragment) =
        url.split_once('#').map_or((&**url, None), |(url, rest)| (url, Some(rest)));
    let (front, query) = url.split_once('?').map_or((url, None), |(url, rest)| (url, Some(rest)));
    let after_front = match (query, fragment) {
        (Some(_), _) => Next::Query,
        (None, Some(_)) => Next::Fragment,
        (None, None) => Next::Nothing,
    };
    // Only the last hole of the front can be its end.
    let last_in_front = (planner.next_hole() + front.matches(HOLES).count()).checked_sub(1);
    let base = last_in_front.filter(|_| front.ends_with(SYNTAX)).map(|hole| (hole, after_front));
    let mut url = Url { planner, setting, base, in_front: true };
    if front.contains('\\') {
        return Err("browsers read a `\\` before the query as `/`; write `/`, or `%5C`".into());
    }

    let scheme = scheme::split(front);
    let is_opaque =
        scheme.is_some_and(|(name, rest)| !scheme::is_special(name) && !rest.starts_with('/'));
    if let Some((name, rest)) = scheme
        && text.contains(HOLE)
        && runs_as_code(name, rest, setting)
    {
        let complaint = format!(
            "is in a `{name}:` URL, which can run as code; use an `https:` or relative URL"
        );
        return url.planner.refuse(0, &complaint);
    }
    match scheme {
        Some((name, rest)) if is_opaque => url.opaque(name, rest)?,
        _ => url.hierarchical(front)?,
    }
    url.in_front = false;
    if let Some(query) = query {
        let is_special = scheme.is_none_or(|(name, _)| scheme::is_special(name));
        let set = if is_special { tidy::SPECIAL_QUERY } else { tidy::QUERY };
        url.query(query, set, if is_opaque { UrlPart::Component } else { UrlPart::Query })?;
    }
    if let Some(fragment) = fragment {
        url.literal("#");
        url.run(fragment, tidy::FRAGMENT, UrlPart::Component)?;
    }
    Ok(())
}

/// Drops what a browser drops, and tells the two kinds of hole apart.
fn as_a_browser_reads(text: &str, setting: Setting, planner: &Planner<'_>) -> String {
    let mut holes = planner.waiting().iter();
    let mut url = String::new();
    for c in
        text.trim_matches(|c| c <= ' ' && c != HOLE).chars().filter(|&c| !scheme::is_ignored(c))
    {
        match c {
            HOLE => {
                let is_raw = holes.next().is_some_and(|hole| hole.mode == Mode::Raw);
                let starts_link = setting != Setting::Alone && url.is_empty();
                url.push(if is_raw || starts_link { SYNTAX } else { HOLE });
            }
            SYNTAX => url.push_str("%01"),
            _ => url.push(c),
        }
    }
    url
}

/// Percent-encoding is no protection in these, because they are decoded before they run.
fn runs_as_code(scheme: &str, rest: &str, setting: Setting) -> bool {
    const INERT: &[&str] = &[
        "text/plain", "text/csv", "image/png", "image/jpeg", "image/gif", "image/webp",
        "image/avif",
    ];
    if !scheme::is_one_of(scheme, &["data"]) {
        return scheme::is_one_of(scheme, &["javascript", "vbscript"]);
    }
    let is_inert = rest.split_once(',').is_some_and(|(header, _)| {
        !header.contains(HOLES)
            && scheme::is_one_of(header.split(';').next().unwrap_or(header), INERT)
    });
    !is_inert || setting == Setting::Code
}

struct Url<'a, 'b> {
    planner: &'a mut Planner<'b>,
    setting: Setting,
    /// The hole with URL syntax that ends the part before the query, and what comes after it.
    base: Option<(usize, Next)>,
    in_front: bool,
}

impl Url<'_, '_> {
    /// What follows a scheme such as `mailto:`.
    fn opaque(&mut self, scheme: &str, rest: &str) -> Result<(), String> {
        if rest.starts_with(HOLE) && rest.trim_start_matches(HOLE).starts_with('/') {
            return self
                .planner
                .refuse(0, "would turn the URL into a path when it is empty; put text before it");
        }
        let part = match &*scheme.to_ascii_lowercase() {
            "mailto" | "xmpp" | "sip" | "sips" => UrlPart::Address,
            "tel" | "sms" | "fax" => UrlPart::Number,
            _ => UrlPart::Component,
        };
        self.literal(scheme);
        self.literal(":");
        self.run(rest, tidy::FRAGMENT, part)
    }

    /// Scheme, host and path, as far as they are there.
    fn hierarchical(&mut self, front: &str) -> Result<(), String> {
        let segment_end =
            |from: usize| front[from..].find('/').map_or(front.len(), |end| from + end);
        let first = &front[..segment_end(0)];
        if let Some((before_colon, _)) = first.rsplit_once(':')
            && scheme::split(front).is_none()
            && let Some(at) =
                before_colon.find(|c| c == HOLE || (c == SYNTAX && self.setting != Setting::Alone))
        {
            return self.refuse_origin(&front[..at], "scheme");
        }
        let origin_end = if first.contains(SYNTAX) && scheme::split(front).is_none() {
            // The value may end in a scheme's colon.
            scheme::host_start(&front[first.len()..])
                .map_or(first.len(), |host| segment_end(first.len() + host))
        } else {
            let scheme_len = scheme::split(front).map_or(0, |(name, _)| name.len() + 1);
            scheme::host_start(front).map_or(scheme_len, segment_end)
        };
        self.origin(&front[..origin_end])?;

        let mut start = origin_end;
        for segment in front[origin_end..].split('/') {
            if start > origin_end {
                self.literal("/");
            }
            self.segment(&front[..start], segment, start + segment.len() == front.len())?;
            start += segment.len() + 1;
        }
        Ok(())
    }

    fn origin(&mut self, origin: &str) -> Result<(), String> {
        let authority_start =
            origin.rfind('/').map(|slash| slash + 1).or(scheme::host_start(origin));
        let (scheme, authority) = origin.split_at(authority_start.unwrap_or(0));
        let credentials_len = authority_start.and(authority.rfind('@')).map_or(0, |at| at + 1);
        let (credentials, host) = authority.split_at(credentials_len);
        if let Some(at) =
            scheme.find(HOLE).or(host.find(HOLE).map(|at| origin.len() - host.len() + at))
        {
            return self.refuse_origin(&origin[..at], "host or port");
        }
        if !credentials.is_empty() && (host.is_empty() || host.starts_with(':')) {
            return Err("the URL has no host after its `@`; write one".into());
        }
        // With no start of its own, this is text after a value, which may have reached its path.
        if authority_start.is_some()
            && let Some(c) = host.chars().find(|&c| !c.is_ascii_graphic() && c != SYNTAX)
        {
            return Err(format!(
                "the host has {c:?} in it; write the host in its ASCII (`xn--`) form"
            ));
        }
        [scheme, credentials, host]
            .iter()
            .try_for_each(|part| self.run(part, tidy::PATH, UrlPart::Component))
    }

    fn refuse_origin(&self, before: &str, place: &str) -> Result<(), String> {
        let way_out = match self.setting {
            Setting::Alone => {
                "if you trust the value, mark it `:raw`; if it belongs to the path, put `/` before it"
            }
            Setting::Link => {
                "build the URL with `format_url!` and make it the whole attribute, or put `/` before it"
            }
            Setting::Code => "write the scheme and host in the template",
        };
        let complaint = format!("is in the URL's {place}, where no escaping is safe; {way_out}");
        self.planner.refuse(before.matches(HOLES).count(), &complaint)
    }

    fn segment(&mut self, before: &str, segment: &str, ends_path: bool) -> Result<(), String> {
        let Some(at) = segment.find(HOLE) else {
            return self.run(segment, tidy::PATH, UrlPart::Component);
        };
        let holes = &self.planner.waiting()[..segment.matches(HOLES).count()];
        let path_hole = holes.iter().position(|hole| hole.mode == Mode::Path);
        let hole =
            self.planner.next_hole() + path_hole.unwrap_or(segment[..at].matches(HOLES).count());
        self.planner.push(Op::BeginSegment);
        if before.trim_end_matches(['/', ':']).ends_with(SYNTAX) {
            self.planner.push(Op::RefuseAsHost(hole));
        }
        self.run(segment, tidy::PATH, UrlPart::Segment)?;
        self.planner.push(match path_hole {
            Some(_) => Op::EndSegments { hole, ends_path },
            None => Op::EndSegment(hole),
        });
        Ok(())
    }

    fn query(&mut self, query: &str, set: Codec, part: UrlPart) -> Result<(), String> {
        fn name_of_whole_value(pair: &str) -> Option<&str> {
            let name = pair.strip_suffix(HOLE)?;
            (name.find('=')? == name.len() - 1 && !name.contains(SYNTAX)).then_some(name)
        }

        // Whether a pair follows `?` or `&` is known only at run time if one can be dropped, or if
        // a value may have started the query.
        let is_dynamic =
            self.base.is_some() || query.split('&').any(|pair| name_of_whole_value(pair).is_some());
        for (index, pair) in query.split('&').enumerate() {
            match (is_dynamic, pair) {
                (true, "") => continue,
                (true, _) => self.planner.push(Op::BeginPair),
                (false, _) => self.literal(if index == 0 { "?" } else { "&" }),
            }
            let Some(name) = name_of_whole_value(pair) else {
                self.run(pair, set, part)?;
                continue;
            };
            self.run(name, set, part)?;
            self.refuse_path_mode()?;
            self.planner.place(|hole| Op::PairValues(hole, part));
        }
        Ok(())
    }

    /// Literal text and holes, all in one part of the URL and with no delimiter among them.
    fn run(&mut self, text: &str, set: Codec, part: UrlPart) -> Result<(), String> {
        let mut start = 0;
        for (at, marker) in text.match_indices(HOLES) {
            self.tidy(&text[start..at], set, part)?;
            let (before, after) = (&text[..at], &text[at + 1..]);
            let follows_syntax = before[..start].ends_with(SYNTAX);
            start = at + 1;
            if marker.starts_with(SYNTAX) {
                self.syntax_hole()?;
                continue;
            }
            if follows_syntax {
                return self.planner.refuse(
                    0,
                    "follows a value that is URL syntax, so its place is unknown; put a literal `/`, `?` or `#` between them",
                );
            }
            if let [.., b'%'] | [.., b'%', b'0'..=b'9' | b'A'..=b'F' | b'a'..=b'f'] =
                before.as_bytes()
            {
                return self
                    .planner
                    .refuse(0, "could finish the escape before it; write a percent sign as `%25`");
            }
            let is_encoded = |c: char| c == HOLE || !c.is_ascii();
            if part == UrlPart::Query
                && !self.planner.charset.joins()
                && (before.ends_with(is_encoded) || after.starts_with(is_encoded))
            {
                return self.planner.refuse(
                    0,
                    "touches other text in ISO-2022-JP, whose pieces cannot be joined; pass both as one value",
                );
            }
            if part == UrlPart::Segment && self.planner.waiting()[0].mode == Mode::Path {
                self.planner.place(|hole| Op::Encoded(hole, UrlPart::Segments));
            } else {
                self.refuse_path_mode()?;
                self.planner.place(|hole| Op::Encoded(hole, part));
            }
        }
        self.tidy(&text[start..], set, part)
    }

    fn syntax_hole(&mut self) -> Result<(), String> {
        self.refuse_path_mode()?;
        let next = match self.base {
            Some((hole, next)) if hole == self.planner.next_hole() => next,
            _ if self.in_front => Next::Path,
            _ => Next::Nothing,
        };
        match self.setting {
            Setting::Alone => self.planner.place(|hole| Op::Raw(hole, next)),
            Setting::Link => self.planner.place(|hole| Op::Link(hole, next)),
            Setting::Code => {
                return self.planner.refuse(
                    0,
                    "starts a URL that loads code, so it could load any; write the start in the template, as in `/js/{}`",
                );
            }
        }
        Ok(())
    }

    fn refuse_path_mode(&self) -> Result<(), String> {
        match self.planner.waiting()[0].mode {
            Mode::Path => self.planner.refuse(
                0,
                "is not inside a path; remove `:path`, or put the path's start before it",
            ),
            _ => Ok(()),
        }
    }

    fn tidy(&mut self, text: &str, set: Codec, part: UrlPart) -> Result<(), String> {
        let mut tidied = String::new();
        let mut rest = text;
        while !rest.is_empty() {
            let (ascii, others) =
                rest.split_at(rest.find(|c: char| !c.is_ascii()).unwrap_or(rest.len()));
            let (others, later) =
                others.split_at(others.find(|c: char| c.is_ascii()).unwrap_or(others.len()));
            set.encode_into(ascii, &mut tidied);
            if part == UrlPart::Query {
                // In a legacy charset, a character's own bytes can look like delimiters.
                let encoded = self.planner.charset.append(&set.for_fields(), others, &mut tidied);
                encoded
                    .map_err(|fault| format!("{}", crate::Error::from(fault.in_template_text())))?;
            } else {
                set.encode_into(others, &mut tidied);
            }
            rest = later;
        }
        self.literal(&tidied);
        Ok(())
    }

    fn literal(&mut self, text: &str) {
        match self.setting {
            Setting::Alone => self.planner.literal(text),
            Setting::Link | Setting::Code => self.planner.literal(&MINIMAL.escape(text)),
        }
    }
}
