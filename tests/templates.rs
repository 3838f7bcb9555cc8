//! The template macros, case by case. The runtime's tests hold generated templates against parsers.

use litenc::{ErrorKind, Html, const_html, const_url, format_html, format_url};
use std::{borrow::Cow, net::Ipv6Addr, rc::Rc};

/// Checks a call through the constant and the run-time macro.
macro_rules! url {
    ($(($($call:tt)*) => $expected:expr,)*) => {$(
        assert_eq!(format_url!($($call)*).unwrap(), $expected);
        assert_eq!(const_url!($($call)*), $expected);
    )*};
}

macro_rules! html {
    ($(($($call:tt)*) => $expected:expr,)*) => {$(
        assert_eq!(format_html!($($call)*).as_str(), $expected);
        assert_eq!(const_html!($($call)*), $expected);
    )*};
}

#[test]
fn each_part_of_a_url_has_its_encoding() {
    url! {
        ("/{0}?{0}={0}#{0}", "a b+/") => "/a%20b%2B%2F?a+b%2B%2F=a+b%2B%2F#a%20b%2B%2F",
        ("/files/{:path}", "a b/c?/") => "/files/a%20b/c%3F/",
        ("mailto:{}?subject={}", "a+b@c.d,e", "x y") => "mailto:a%2Bb@c.d%2Ce?subject=x%20y",
        ("TEL:{}", "+1 23") => "TEL:+1%2023",
        ("data:image/png;base64,{}", "a+/=") => "data:image/png;base64,a%2B%2F%3D",
        ("{:raw}://{:raw}:{:raw}/{}", "https", "h", 80, "x") => "https://h:80/x",
        ("postgres://{}:{}@db/app", "me", "x@evil/:") => "postgres://me:x%40evil%2F%3A@db/app",
        ("file:///{}", "a b") => "file:///a%20b",
        ("/中?中={q}#中", q = "秘密"; charset = "GBK") => "/%E4%B8%AD?%D6%D0=%C3%D8%C3%DC#%E4%B8%AD",
    }
}

#[test]
fn the_templates_own_text_is_tidied() {
    url! {
        (" /wiki/中国 %20\r\n{{x}}?a='b'&&#`c` ",) => "/wiki/%E4%B8%AD%E5%9B%BD%20%20%7Bx%7D?a=%27b%27&&#%60c%60",
        ("") => "",
    }
}

#[test]
fn a_dropped_pair_leaves_no_separator() {
    url! {
        ("/?a={}&b={}#f", None::<&str>, None::<u8>) => "/#f",
        ("/?a={}&b=1&c={}&", None::<&str>, Some(2u8)) => "/?b=1&c=2",
        ("/?{}[]={}&z={}", "k ", ["a", "b c"], "") => "/?k+[]=a&k+[]=b+c&z=",
        ("/?n={}&b={}&c={}", [1, 2], [1u8, 255], b"\xFF") => "/?n=1&n=2&b=%01%FF&c=%FF",
        ("/?n={}", Some([Some(1.5), None])) => "/?n=1.5",
    }
    assert_eq!(format_url!("?a={}&b={}", Vec::<String>::new(), Vec::<u8>::new()).unwrap(), "?b=");
}

#[test]
fn a_value_cannot_remove_a_segment_or_become_the_host() {
    let refused = [
        format_url!("/{}/x", ""),
        format_url!("/a/{}", "."),
        format_url!("/a/{}{}", ".", "."),
        format_url!("/a/.{}", "."),
        format_url!("/a/%2E{}/b", ""),
        format_url!("/a/{:path}", "b/../c"),
        format_url!("/{:path}", "/host"),
        format_url!("/a/{:path}/c", "b/"),
        format_url!("/a/{:path}.", "b/"),
        format_url!("/a/{:path}", ""),
        format_url!("{:raw}/{}", "/", "host"),
        format_url!("https://{:raw}/{}", "", "host"),
    ];
    for (index, result) in refused.into_iter().enumerate() {
        assert_eq!(result.map_err(|error| error.kind()), Err(ErrorKind::InvalidSegment), "{index}");
    }
    assert_eq!(format_url!("/{}/{}", "...", "%2e").unwrap(), "/.../%252e");

    let name = "..";
    let message = format_url!("/users/{name}").unwrap_err().to_string();
    assert!(message.starts_with("the path segment of `{name}` is `.` or `..`"), "{message}");
    let error = format_url!("?q={}", format_args!("{name}😀"); charset = "GBK").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Unmappable, Some(2)));
}

#[test]
fn holes_are_those_of_format() {
    macro_rules! as_format {
        ($(($($call:tt)*))*) => { html! { $(($($call)*) => litenc::html_escape(&format!($($call)*)),)* } };
    }
    as_format! {
        ("{1} {} {0} {name} {} {{}}", 'a', true, name = 1.0)
        ("{:.2} {:+e} {:08.3} {:?} {}", 1.005, 1234.5, -2.5f32, 1e21, 0.1f32)
        ("{:#06x} {:b} {:+} {:5} {:05}", 255, b'a', 7, -3, -3)
        ("{:*^7.2}|{:5}|{:>6?}|{:?}|{:05}", "严abc", 'c', "a\n", '\'', true)
        ("{:1$} {:.*} {x:w$.p$}", 1, 4, 2.5, x = 0.25, w = 6, p = 1)
        ("{} {} {} {} {}", 0, 99_999_999, 100_000_000, 18_446_744_073_709_551_615u64, -9_223_372_036_854_775_808i64)
    }
    let (r#type, width) = ("a", 3);
    assert_eq!(format_url!("?{type}={type:>width$}").unwrap(), "?a=++a");
    for number in
        (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power) + 7]).chain(0..20_000)
    {
        assert_eq!(format_html!("{number}").as_str(), number.to_string());
    }
}

#[test]
fn values_of_many_types_and_references_to_them() {
    fn generic(value: impl std::fmt::Display, list: &[impl std::fmt::Display]) -> String {
        format_url!("/{value}?n={list}").unwrap()
    }

    let (owned, address) = (String::from("a b"), Ipv6Addr::LOCALHOST);
    let (vector, optional) = (vec![owned.clone()], Some(vec![address]));
    assert_eq!(
        format_url!("/{owned}/{}/{}/{}", &&owned, *owned, Cow::from("c")).unwrap(),
        "/a%20b/a%20b/a%20b/c"
    );
    assert_eq!(
        format_url!("?a={vector}&b={}&c={}", &vector, &vector[..]).unwrap(),
        "?a=a+b&b=a+b&c=a+b"
    );
    assert_eq!(
        format_url!("?a={optional}&b={}", &mut Some(&address)).unwrap(),
        "?a=%3A%3A1&b=%3A%3A1"
    );
    assert_eq!(format_url!("?a={}", Rc::<[u8]>::from([1, 2])).unwrap(), "?a=%01%02");
    assert_eq!(generic('/', &[1u128, 2]), "/%2F?n=1&n=2");
    assert_eq!(format_html!("{}{}{}", Some("<"), Some(address), None::<f32>).as_str(), "&lt;::1");
    assert_eq!(owned, vector[0], "nothing was moved");
}

#[test]
fn each_argument_is_evaluated_once_and_in_order() -> Result<(), std::num::ParseIntError> {
    let mut numbers = 1..;
    let mut next = || numbers.next();
    assert_eq!(format_url!("?b={1}&a={0}&c={0}", next(), next()).unwrap(), "?b=2&a=1&c=1");
    let html = format_html!(
        "{}{n}",
        std::convert::identity::<Result<u8, ()>>(Ok(1)).is_ok(),
        n = "7".parse::<u8>()?
    );
    assert_eq!(html.as_str(), "true7");
    Ok(())
}

#[test]
fn each_place_in_markup_has_its_encoding() {
    html! {
        ("<P Title='{0}'>{0}</p><TITLE>{0}</title>", "<'\r") => "<P Title='&lt;&#39;&#13;'>&lt;&#39;&#13;</p><TITLE>&lt;&#39;&#13;</title>",
        (r#"<A HREF="/中/{0}?a=1&amp;copy={0}&b={1}#{0}">"#, "x &", [1, 2])
            => r#"<A HREF="/%E4%B8%AD/x%20%26?a=1&amp;copy=x+%26&amp;b=1&amp;b=2#x%20%26">"#,
        (r#"<a href="?a={0}&b={1}&c={0}"><a href="?d={1}">"#, None::<u8>, 1) => r#"<a href="?b=1"><a href="?d=1">"#,
        (r#"<a href="{}/u/{}">"#, "https://h/a&b", "c/d") => r#"<a href="https://h/a&amp;b/u/c%2Fd">"#,
        (r#"<script src="/js/{}.js"></script>"#, "../x") => r#"<script src="/js/..%2Fx.js"></script>"#,
        (r#"<link rel=canonical href="{0}"><meta name=a content="{0}">"#, "/x") => r#"<link rel=canonical href="/x"><meta name=a content="/x">"#,
        (r#"<a href="?q={}">"#, "中"; charset = "GBK") => r#"<a href="?q=%D6%D0">"#,
        ("<svg class='{0}'><title>t</title><path/></svg><script>a<b</script><!-->{0}", "x") => "<svg class='x'><title>t</title><path/></svg><script>a<b</script><!-->x",
    }
}

#[test]
fn a_link_that_could_run_code_or_cannot_be_built_is_replaced() {
    let link = |url: &str| format_html!("<a href='{url}'>").into_string();
    for url in [
        "javascript:f()", " \x01JAVA\tscript\n:f()", "data:text/html,x", "vbscript:x", "httpx:",
        "a+b.c-1:",
    ] {
        assert_eq!(link(url), "<a href='about:invalid#litenc'>", "{url}");
    }
    for url in
        ["HTTP://h", "mailto:a@b", "/a:b", "?a:b", "a b:c", "1a:b", "javascript%3Af()", "", "//h"]
    {
        assert_eq!(link(url), format!("<a href='{url}'>"));
    }
    let split = format_html!("<a href='{}'>", format_args!("{}script:f()", String::from("java")));
    assert_eq!(split.as_str(), "<a href='about:invalid#litenc'>");
    html! {
        ("<a href='{}/{}'>", " \t/\n", "host") => "<a href='about:invalid#litenc'>",
        ("<a href='/u/{}?x'><a href='/u/{}'>", "..", "ok") => "<a href='about:invalid#litenc'><a href='/u/ok'>",
        ("<a href='?q={}'>", "😀"; charset = "GBK") => "<a href='about:invalid#litenc'>",
    }
}

#[test]
fn a_value_cannot_join_the_text_beside_it() {
    html! {
        ("R&{} &am{} &amp{} <i title='&copy{}'>", "amp;", "p;", ";", "=") => "R&amp;amp; &amp;amp; &amp;; <i title='©='>",
        ("a\r{}", "\nb") => "a\r\n\nb",
        ("<pre>{0}</pre><textarea>{0}</textarea><pre>{1}</pre>", "\na", "b") => "<pre>\n\na</pre><textarea>\n\na</textarea><pre>b</pre>",
        ("<pre>{}\nb</pre>", "") => "<pre>\n\nb</pre>",
    }
    assert_eq!(format_html!("{}{}", format_html!("&"), "lt;").as_str(), "&amp;lt;");
}

#[test]
fn html_nests_in_text_and_is_escaped_elsewhere() {
    let bold = format_html!("<b>{}</b>", '&');
    let escaped = "&lt;b&gt;&amp;amp;&lt;/b&gt;";
    assert_eq!(
        format_html!("{bold}<i title='{bold}'><textarea>{bold}</textarea>").as_str(),
        format!("<b>&amp;</b><i title='{escaped}'><textarea>{escaped}</textarea>")
    );
    let rows: Vec<Html> =
        (1..3).map(|n| format_html!("<tr><td>{n}</td>{}</tr>", None::<Html>)).collect();
    assert_eq!(
        format_html!("<table>{rows}</table>").as_str(),
        "<table><tr><td>1</td></tr><tr><td>2</td></tr></table>"
    );
    assert_eq!(
        format_html!("{}{}{}", Some(&bold), [&bold], Box::new(bold.clone())).as_str(),
        "<b>&amp;</b>".repeat(3)
    );
}

#[test]
fn constant_markup_nests_the_same_way() {
    html! {
        ("<table>{0}</table>{1}<i title='{0}'>", Html::trusted_static(const_html!("<tr>")), [Html::trusted_static("<b>")])
            => "<table><tr></table><b><i title='&lt;tr&gt;'>",
    }
}

#[test]
fn a_query_joins_the_one_that_a_url_already_has() {
    url! {
        ("{:raw}?a={}&b=1#c", "/s?q=1", None::<u8>) => "/s?q=1&b=1#c",
        ("{:raw}?b=1", "/s") => "/s?b=1",
        ("{:raw}", "/s?q#top") => "/s?q#top",
    }
    html! {
        ("<a href='{}?page={}'>", "/s?q='", 2) => "<a href='/s?q=&#39;&amp;page=2'>",
        ("<a href='{}?page={}'>", "/s#top", 2) => "<a href='about:invalid#litenc'>",
    }
    let swallowed = [
        format_url!("{:raw}/a", "/s?q"),
        format_url!("{:raw}?a", "/s#t"),
        format_url!("{:raw}#a", "/s#t"),
    ];
    for error in swallowed.map(Result::unwrap_err) {
        assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidBase, Some(2)));
    }
}

#[test]
fn temporaries_are_dropped_with_the_call() {
    let cell = std::cell::RefCell::new(1);
    let both = [format_html!("{}", cell.borrow_mut()), format_html!("{}", cell.borrow_mut())];
    assert_eq!(format_html!("{both}").as_str(), "11");
}
