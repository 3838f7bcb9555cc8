//! A URL's query.

use super::run::{HOLES, SYNTAX, Url};
use crate::parse::{HOLE, Mode};
use litenc_runtime::percent::{Codec, tidy};
use litenc_runtime::template::{Action, Cue, Place, Scheme, Takes, UrlPart};

/// What stands between two `&`.
#[derive(Clone, Copy)]
enum Pair<'a> {
    /// A `:query` hole.
    Query,
    /// This `name=`, and then a hole that can drop or repeat the pair.
    Valued(&'a str),
    /// Anything that is always written once.
    Fixed(&'a str),
}

impl Url<'_, '_> {
    pub(super) fn query(&mut self, front: &str, query: &str) {
        let set = if self.scheme.is_none_or(Scheme::is_special) {
            tidy::SPECIAL_QUERY
        } else {
            tidy::QUERY
        };
        let is_like_a_form = matches!(self.scheme, Some(Scheme::Relative | Scheme::Http));
        if !is_like_a_form && !self.reads_scheme && (query.contains(HOLE) || !query.is_ascii()) {
            self.planner.cue(Cue::ReadScheme);
        }

        let pairs = self.pairs(query);
        // Whether a pair follows `?` or `&` is known only at run time if one can be dropped, or if
        // a value may have started the query.
        let is_dynamic =
            front.ends_with(SYNTAX) || pairs.iter().any(|pair| !matches!(pair, Pair::Fixed(_)));
        for (index, &pair) in pairs.iter().enumerate() {
            match pair {
                Pair::Query => self.planner.fill(Place::WholeQuery, Takes::OptionalValue),
                Pair::Valued(name) => self.valued_pair(name, set),
                Pair::Fixed("") if is_dynamic => {}
                Pair::Fixed(text) => {
                    match is_dynamic {
                        true => self.planner.cue(Cue::BeginPair),
                        false => self.literal(if index == 0 { "?" } else { "&" }),
                    }
                    let is_bare = text.chars().all(|c| c == HOLE);
                    let takes = if is_bare { Takes::BarePair } else { self.one_value() };
                    self.run_taking(text, set, UrlPart::Query, takes);
                }
            }
        }
        if is_dynamic && front.chars().all(|c| c == SYNTAX) {
            self.planner.cue(Cue::EndQuery);
        }
    }

    fn pairs<'q>(&self, query: &'q str) -> Vec<Pair<'q>> {
        let mut holes = self.planner.waiting();
        let classify = |pair: &'q str| {
            let own = holes.split_off(..pair.matches(HOLES).count()).unwrap_or_default();
            match pair.strip_suffix(HOLE) {
                Some("") if own[0].mode == Mode::Query => Pair::Query,
                Some(name)
                    if name.find('=').is_some_and(|at| at + 1 == name.len())
                        && !name.contains(SYNTAX) =>
                {
                    Pair::Valued(name)
                }
                _ => Pair::Fixed(pair),
            }
        };
        query.split('&').map(classify).collect()
    }

    fn valued_pair(&mut self, name: &str, set: Codec) {
        if !name.contains(HOLE)
            && let (name, None) = self.tidied(name, set, UrlPart::Query)
        {
            return self.planner.fill_with(Action::Fill(Place::Pair), &name, Takes::QueryValues);
        }
        self.planner.cue(Cue::BeginPair);
        self.run(name, set, UrlPart::Query);
        self.planner.fill(Place::PairValue, Takes::QueryValues);
        self.planner.cue(Cue::EndPair);
    }
}
