use super::unescaped_bytes;
use crate::corpus::Corpus;
use crate::race::{Contender, Races};
use litenc::{format_html, format_url};
use std::hint::black_box;

#[derive(askama::Template)]
#[template(
    ext = "html",
    source = r#"<li class="result"><a href="/posts/{{ id }}" title="{{ text }}">{{ text }}</a> by {{ author }}</li>"#
)]
struct Askama<'a> {
    id: u32,
    text: &'a str,
    author: &'a str,
}

#[derive(sailfish::TemplateSimple)]
#[template(path = "result.stpl")]
struct Sailfish<'a> {
    id: u32,
    text: &'a str,
    author: &'a str,
}

/// The values besides the text, hidden from the optimiser.
fn others() -> (u32, &'static str) {
    black_box((48_213, "ferris"))
}

pub fn run(races: &mut Races, corpus: &Corpus) {
    let corpus = &corpus.only(&["tokens", "short-ascii", "short-cjk", "urls", "prose-en"]);
    let base = url::Url::parse("https://example.com/users").unwrap();
    let urls = [
        Contender::new("litenc", |text, sink| {
            let (page, user) = others();
            sink.take(
                &format_url!("https://example.com/users/{user}/posts?q={text}&page={page}")
                    .unwrap(),
            );
        }),
        Contender::new("urlencoding", |text, sink| {
            let (page, user) = others();
            let (user, text) = (urlencoding::encode(user), urlencoding::encode(text));
            sink.take(&format!("https://example.com/users/{user}/posts?q={text}&page={page}"));
        }),
        Contender::new("url", move |text, sink| {
            let ((page, user), mut url) = (others(), base.clone());
            url.path_segments_mut().unwrap().extend([user, "posts"]);
            url.query_pairs_mut().append_pair("q", text).append_pair("page", &page.to_string());
            sink.take(url.as_str());
        }),
    ];
    races.run("`format_url!`", corpus, unescaped_bytes, urls);

    let snippets = [
        Contender::new("litenc", |text, sink| {
            let (id, author) = others();
            let html = format_html!(
                r#"<li class="result"><a href="/posts/{id}" title="{text}">{text}</a> by {author}</li>"#
            );
            sink.take(html.as_str());
        }),
        Contender::new("maud", |text, sink| {
            let (id, author) = others();
            let html = maud::html! { li.result { a href={ "/posts/" (id) } title=(text) { (text) } " by " (author) } };
            sink.take(&html.0);
        }),
        Contender::new("askama", |text, sink| {
            let (id, author) = others();
            sink.take(&askama::Template::render(&Askama { id, text, author }).unwrap());
        }),
        Contender::new("sailfish", |text, sink| {
            let (id, author) = others();
            sink.take(
                &sailfish::TemplateSimple::render_once(Sailfish { id, text, author }).unwrap(),
            );
        }),
    ];
    races.run("`format_html!`", corpus, |html| htmlize::unescape(html).into(), snippets);
}
