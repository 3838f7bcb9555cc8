//! Finds out which charset a client speaks. The query's own bytes are never used to guess.

use axum::http::{HeaderMap, header};
use litenc::{Charset, Error, percent};

pub const COOKIE: &str = "charset";

pub fn charset(query: &str, headers: &HeaderMap) -> Result<Charset, Error> {
    // These two fields are ASCII, so they can be read before the charset is known.
    let field = |wanted: &str| {
        let mut pairs = percent::FORM.decode_pairs_lossy(query);
        pairs
            .find(|(name, value)| name.eq_ignore_ascii_case(wanted) && !value.is_empty())
            .map(|(_, value)| value)
    };
    if let Some(label) = field("_charset_") {
        return Charset::for_label(&label);
    }
    let values = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    let remembered = || {
        let cookies = values(header::COOKIE).flat_map(|cookies| cookies.split(';'));
        let (_, label) = cookies
            .filter_map(|cookie| cookie.trim().split_once('='))
            .find(|(name, _)| *name == COOKIE)?;
        Charset::for_label(label).ok()
    };
    let accepted = || values(header::ACCEPT_LANGUAGE).find_map(Charset::for_accept_language);
    let from_locale = field("hl").map(|locale| Charset::for_locale(&locale));
    Ok(from_locale.or_else(remembered).or_else(accepted).unwrap_or(Charset::UTF_8))
}
