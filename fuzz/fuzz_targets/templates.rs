//! The template parser and both analyses. None may panic, and no value may choose a URL's origin
//! or add markup.

#![no_main]

use litenc_runtime::Charset;
use litenc_runtime::template::{Mode, Piece, Plan, QueryCharset, Template};

libfuzzer_sys::fuzz_target!(|data: &str| {
    let (source, value) = data.split_once('|').unwrap_or((data, ""));
    let Ok(template) = Template::parse(source) else { return };
    let filled_with = |value| vec![(Piece::Text(value), ""); template.holes.len()];
    let (hostile, harmless) = (filled_with(value), filled_with("x"));

    for charset in [QueryCharset::Utf8, QueryCharset::Legacy(Charset::ISO_2022_JP)] {
        if let Ok(plan) = Plan::url(&template, charset)
            && let (Ok(first), Ok(second)) = (plan.render_url(&hostile), plan.render_url(&harmless))
            && template.holes.iter().all(|hole| hole.mode != Mode::Raw)
        {
            let base = url::Url::parse("https://base/").unwrap();
            let origin = |url: &str| {
                base.join(url).map(|url| {
                    (url.scheme().to_owned(), url.host_str().map(String::from), url.port())
                })
            };
            assert_eq!(origin(&first), origin(&second), "{first:?} and {second:?}");
        }
        if let Ok(plan) = Plan::html(&template, charset) {
            let markup =
                |holes| plan.render_html(holes).as_str().replace(|c| !"<>\"'".contains(c), "");
            assert_eq!(markup(&hostile), markup(&harmless));
        }
    }
});
