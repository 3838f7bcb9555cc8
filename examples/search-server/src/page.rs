//! The page, first as Unicode and then in the client's charset.

use crate::documents::Document;
use litenc::{Charset, Html, format_html, html};

pub fn render(words: &str, found: &[&Document], charset: Charset) -> Html {
    let result = |Document { language, title, text }: &&Document| {
        format_html!(r#"<li lang="{language}"><h2>{title}</h2><p>{text}</p></li>"#)
    };
    let results: Html = found.iter().map(result).collect();
    // A browser fills in `_charset_` with the charset in which it sends the form.
    format_html!(
        r#"<!doctype html>
<html lang="en">
<title>Search {words}</title>
<form action="/search">
  <input type="hidden" name="_charset_">
  <input name="q" value="{words}" aria-label="Words">
  <button>Search</button>
</form>
<p>{count} found for “<span id="words">{words}</span>”. This page is in {charset};
<a href="/search?_charset_=UTF-8&q={words}">see it in UTF-8</a>.</p>
<ol>{results}</ol>
</html>
"#,
        count = found.len()
    )
}

/// Writes as a reference each character that the charset lacks, or would turn into another.
pub fn encode(page: &Html, charset: Charset) -> Vec<u8> {
    let mut carried = String::new();
    for character in page.as_str().split_inclusive(|_| true) {
        match charset.encode(character) {
            Ok(_) => carried.push_str(character),
            Err(_) => html::DECIMAL.escape_into(character, &mut carried),
        }
    }
    // All that can be left are the few control characters that have no reference either.
    charset.encode_lossy(&carried).into_owned()
}
