//! Works out where each hole of a URL stands, for URL templates and URL attributes alike.

mod front;
mod query;
mod run;

use crate::parse::{HOLE, Mode};
use crate::planner::Planner;
use litenc_runtime::percent::tidy;
use litenc_runtime::template::{Next, Scheme, UrlPart};
pub(crate) use run::Setting;
use run::{HOLES, SYNTAX, Url};

pub(crate) fn plan(text: &str, setting: Setting, planner: &mut Planner<'_>) {
    let url = &as_a_browser_reads(text, setting, planner);
    let (url, fragment) =
        url.split_once('#').map_or((&**url, None), |(url, rest)| (url, Some(rest)));
    let (front, query) = url.split_once('?').map_or((url, None), |(url, rest)| (url, Some(rest)));
    let after_front = match (query, fragment) {
        (Some(_), _) => Next::BeforeQuery,
        (None, Some(_)) => Next::BeforeFragment,
        (None, None) => Next::AtEnd,
    };

    // `Scheme::split` would skip a hole at the start, as it does any control character.
    let (scheme, rest) = match front.starts_with(HOLES) {
        true => (Scheme::Relative, front.as_bytes()),
        false => Scheme::split(front.as_bytes()),
    };
    let (name, rest) = front.split_at(front.len() - rest.len());
    let is_open =
        scheme == Scheme::Relative && rest.split('/').next().unwrap_or(rest).contains(SYNTAX);
    let scheme = (!is_open).then_some(scheme);
    let mut url =
        Url { planner, setting, scheme, reads_scheme: false, nexts: Vec::new().into_iter() };

    if text.contains(HOLE) && url.runs_as_code(name, rest) {
        let complaint =
            format!("is in a `{name}` URL, which can run as code; use an `https:` or relative URL");
        return url.planner.refuse_all(text, &complaint);
    }
    url.front(name, rest, after_front);
    if let Some(query) = query {
        url.query(front, query);
    }
    if let Some(fragment) = fragment {
        url.literal("#");
        url.run(fragment, tidy::FRAGMENT, UrlPart::Component);
    }
}

/// Drops what a browser drops, and tells the two kinds of hole apart.
fn as_a_browser_reads(text: &str, setting: Setting, planner: &Planner<'_>) -> String {
    let mut holes = planner.waiting().iter();
    let mut url = String::new();
    for c in text.trim_matches(|c| c <= ' ' && c != HOLE).chars() {
        match c {
            '\t' | '\n' | '\r' => {}
            HOLE => {
                let is_raw = holes.next().is_some_and(|hole| hole.mode == Mode::Raw);
                let is_syntax = if setting == Setting::Alone { is_raw } else { url.is_empty() };
                url.push(if is_syntax { SYNTAX } else { HOLE });
            }
            SYNTAX => url.push_str("%01"),
            _ => url.push(c),
        }
    }
    url
}
