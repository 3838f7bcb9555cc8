//! A run: literal text and holes, all in one part of a URL and with no delimiter among them.

use crate::parse::{HOLE, Mode};
use crate::planner::Planner;
use litenc_runtime::html::MINIMAL;
use litenc_runtime::percent::Codec;
use litenc_runtime::template::{
    Action, Cue, Next, Place, Scheme, Schemes, Takes, UrlPart, tidy_query,
};

/// What stands for a hole whose value is URL syntax: `:raw`, or the start of a link.
pub(super) const SYNTAX: char = '\u{1}';
pub(super) const HOLES: [char; 2] = [HOLE, SYNTAX];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Setting {
    /// A URL template.
    Alone,
    /// In an attribute, where a hole at the start gives any URL that has one of these schemes.
    Link(Schemes),
    /// In an attribute whose URL loads code, so that only a `TrustedUrl` may choose its host.
    Code,
}

impl Setting {
    /// How a value that starts the attribute is checked, and which types it may have.
    pub(crate) fn start(self) -> (Schemes, Takes) {
        match self {
            Self::Link(schemes) => (schemes, Takes::OptionalValue),
            Self::Alone | Self::Code => (Schemes::ForPage, Takes::OnlyTrustedUrl),
        }
    }
}

pub(super) struct Url<'a, 'b> {
    pub(super) planner: &'a mut Planner<'b>,
    pub(super) setting: Setting,
    /// `None` if a value decides it.
    pub(super) scheme: Option<Scheme>,
    /// Whether a step before the query has the writer read the scheme.
    pub(super) reads_scheme: bool,
    /// What follows each [`SYNTAX`] before the query.
    pub(super) nexts: std::vec::IntoIter<Next>,
}

impl Url<'_, '_> {
    /// The types of an ordinary hole. Only in an attribute does `None` count as empty text.
    pub(super) fn one_value(&self) -> Takes {
        if self.setting == Setting::Alone { Takes::OneValue } else { Takes::OptionalValue }
    }

    pub(super) fn run(&mut self, text: &str, set: Codec, part: UrlPart) {
        self.run_taking(text, set, part, self.one_value());
    }

    pub(super) fn run_taking(&mut self, text: &str, set: Codec, part: UrlPart, takes: Takes) {
        let (mut start, mut follows_syntax) = (0, false);
        for (at, marker) in text.match_indices(HOLES) {
            let before = &text[start..at];
            self.tidy(before, set, part);
            start = at + 1;
            if marker.starts_with(SYNTAX) {
                follows_syntax = true;
                self.syntax_hole();
                continue;
            }
            if follows_syntax {
                let way_out = match part != UrlPart::Query && before.contains('&') {
                    true => "write `?` for the first `&`, which joins any query that the value has",
                    false => {
                        "put a literal `/`, `?` or `#` between them, or join both into one value first"
                    }
                };
                self.planner.refuse(0, &format!("follows a value that is the start of a URL, so it could land in the host, the path or the query; {way_out}"));
            }
            self.check_neighbours(&text[..at], &text[start..], part);
            let is_path = self.planner.waiting()[0].mode == Mode::Path;
            let part =
                if part == UrlPart::Segments && !is_path { UrlPart::Component } else { part };
            self.planner.fill(Place::Encoded(part), takes);
        }
        self.tidy(&text[start..], set, part);
    }

    fn check_neighbours(&mut self, before: &str, after: &str, part: UrlPart) {
        if let [.., b'%'] | [.., b'%', b'0'..=b'9' | b'A'..=b'F' | b'a'..=b'f'] = before.as_bytes()
        {
            self.planner
                .refuse(0, "could finish the escape before it; write a percent sign as `%25`");
        }
        let is_encoded = |c: char| c == HOLE || !c.is_ascii();
        if part == UrlPart::Query
            && self.may_be_legacy()
            && !self.planner.settings.charset().is_ascii_compatible()
            && (before.ends_with(is_encoded) || after.starts_with(is_encoded))
        {
            self.planner.refuse(0, "touches other text in ISO-2022-JP, whose pieces cannot be joined; pass both as one value");
        }
    }

    fn syntax_hole(&mut self) {
        let next = self.nexts.next().unwrap_or(Next::AtEnd);
        let (schemes, takes) = self.setting.start();
        match self.setting {
            Setting::Alone => self.planner.fill(Place::Raw(next), Takes::OneValue),
            _ => self.planner.fill(Place::Link(schemes, next), takes),
        }
    }

    fn may_be_legacy(&self) -> bool {
        self.planner.settings.charset().is_legacy()
            && self.scheme.is_none_or(Scheme::takes_legacy_charset)
    }

    /// Writes the template's own text as a browser would tidy it.
    fn tidy(&mut self, text: &str, set: Codec, part: UrlPart) {
        match self.tidied(text, set, part) {
            (tidied, None) => self.planner.literal(&tidied),
            (in_utf8, Some(in_legacy)) => {
                self.planner.step(Action::Do(Cue::WriteIfLegacy(false)), &in_utf8);
                self.planner.step(Action::Do(Cue::WriteIfLegacy(true)), &in_legacy);
            }
        }
    }

    /// The text to write. If a value's scheme decides the charset, the text for UTF-8 and the text
    /// for the legacy one.
    pub(super) fn tidied(
        &mut self,
        text: &str,
        set: Codec,
        part: UrlPart,
    ) -> (String, Option<String>) {
        let in_utf8 = self.escaped(&set.encode(text));
        if part != UrlPart::Query || text.is_ascii() || !self.may_be_legacy() {
            return (in_utf8, None);
        }
        match tidy_query(self.planner.settings.charset(), &set, text) {
            Ok(in_legacy) if self.scheme.is_some() => (self.escaped(&in_legacy), None),
            Ok(in_legacy) => (in_utf8, Some(self.escaped(&in_legacy))),
            Err(error) => {
                let culprit = text.trim_start_matches(|c: char| c.is_ascii());
                self.planner.refuse_text(culprit, error.to_string());
                (in_utf8, None)
            }
        }
    }

    pub(super) fn literal(&mut self, text: &str) {
        self.planner.literal(&self.escaped(text));
    }

    fn escaped(&self, text: &str) -> String {
        if self.setting == Setting::Alone { text.into() } else { MINIMAL.escape(text).into() }
    }
}
