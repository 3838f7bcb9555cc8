//! The template macros, case by case. The analysis's tests hold generated templates against parsers.

#[macro_use]
#[path = "support/both.rs"]
mod both;

use litenc::{ErrorKind, Html, const_html, format_html, format_url};
use std::{borrow::Cow, net::Ipv6Addr, rc::Rc};

struct Failing;

impl std::fmt::Display for Failing {
    fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Err(std::fmt::Error)
    }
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
        format_url!("{:raw}/{}", "https://", "host"),
        format_url!("{:raw}/host", "ht\ttps:"),
        format_url!("{:raw}:/host", "https"),
        format_url!("/{:raw}/host", ""),
        format_url!("https://{:raw}//host", "/"),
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
        ("{ชื่อ} {:-5} {:.}|{0 } {0:3 }", 1, 2.5, ชื่อ = 3)
        ("{:1$} {:.*} {x:w$.p$}", 1, 4, 2.5, x = 0.25, w = 6, p = 1)
        ("{} {} {} {} {}", 0, 99_999_999, 100_000_000, 18_446_744_073_709_551_615u64, -9_223_372_036_854_775_808i64)
    }
    let (r#type, width) = ("a", 3);
    assert_eq!(format_url!("?{type}={type:>width$}").unwrap(), "?a=++a");
    for number in
        (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power) + 7]).chain(0..20_000)
    {
        let (positive, negative) = (number as i64, (number as i64).wrapping_neg());
        assert_eq!(
            format_html!("{number} {positive} {negative}").as_str(),
            format!("{number} {positive} {negative}")
        );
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
    for link in [
        format_html!("<a href='{}/{}'>", " http:/\n", "host"),
        format_html!("<a href='?q={}'>", "😀"; charset = "GBK"),
        format_html!("<a href='{}?page={}'>", "/s#top", 2),
        format_html!("<a href='/u/{}/edit'>", None::<u32>),
        format_html!("<a href='//h:{}/'>", 65536),
        format_html!("<a href='{}'>", Failing),
        format_html!("<a href='/?q={}'>", Failing),
    ] {
        assert_eq!(link, "<a href='about:invalid#litenc'>");
    }
    assert_eq!(
        format_html!("<a href='/u/{}?x'><a href='/u/{}'>", "..", "ok"),
        "<a href='about:invalid#litenc'><a href='/u/ok'>"
    );
    assert_eq!(format_url!("/{}", Failing).unwrap_err().kind(), ErrorKind::Format);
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

#[test]
fn a_base_loses_the_slashes_at_its_end() {
    url! {
        ("{:raw}/products", "/") => "/products",
        ("{:raw}/products", "https://api.example/") => "https://api.example/products",
        ("{:raw}/{}", "/\\\t/\r\n", "a") => "/a",
        ("https://{:raw}/v1/{:raw}/a", "h/", "b/") => "https://h/v1/b/a",
        ("{:raw}//h/{}", "https:", "a") => "https://h/a",
        ("file://{:raw}/a", "") => "file:///a",
        ("{:raw}?a", "/s/") => "/s/?a",
    }
    html! {
        (r#"<a href="{}/products">"#, "/") => r#"<a href="/products">"#,
        (r#"<a href="{}/products">"#, "https://api.example/") => r#"<a href="https://api.example/products">"#,
    }
}

#[test]
fn a_query_is_encoded_as_its_scheme_reads_it() {
    url! {
        ("otpauth://totp/x?issuer={}", "Acme Shop") => "otpauth://totp/x?issuer=Acme%20Shop",
        ("ftp://h/?a={}", "a b") => "ftp://h/?a=a%20b",
        ("WSS://h/?秘={}", "秘 "; charset = "GBK") => "WSS://h/?%E7%A7%98=%E7%A7%98+",
        ("app://h/?q={}", "秘"; charset = "GBK") => "app://h/?q=%E7%A7%98",
        ("ftp://h/?q={}", "秘"; charset = "GBK") => "ftp://h/?q=%C3%D8",
        ("{:raw}?issuer={}", "otpauth://totp/x", "a b") => "otpauth://totp/x?issuer=a%20b",
        ("{:raw}/x?issuer={}", "otpauth://totp/", "a b") => "otpauth://totp/x?issuer=a%20b",
        ("{:raw}/?秘={}", "wss://h", "秘"; charset = "GBK") => "wss://h/?%E7%A7%98=%E7%A7%98",
        ("{:raw}://h/?秘={}", "wss", "秘"; charset = "GBK") => "wss://h/?%E7%A7%98=%E7%A7%98",
        ("{:raw}://h/?秘={}", "http", "秘"; charset = "GBK") => "http://h/?%C3%D8=%C3%D8",
    }
    html! {
        ("<a href='{0}/?q={1}'><a href='?q={1}'>", "ftp://h", "a b") => "<a href='ftp://h/?q=a%20b'><a href='?q=a+b'>",
        ("<a href='{0}?subject={1}'><a href='?q={1}'>", "mailto:a@b", "a b") => "<a href='mailto:a@b?subject=a%20b'><a href='?q=a+b'>",
    }
}

#[test]
fn mail_addresses_and_phone_numbers() {
    url! {
        ("mailto:a@x.example?body={}", "a\nb\r\nc\rd") => "mailto:a@x.example?body=a%0D%0Ab%0D%0Ac%0D%0Ad",
        ("mailto:{}@x.example", "not@me") => "mailto:not%40me@x.example",
        ("mailto:{}", r#""not@me"@x.example"#) => "mailto:%22not%40me%22@x.example",
        ("mailto:a@b,{}", "c@d") => "mailto:a@b,c@d",
        ("tel:{}", "+1(201)555-0123") => "tel:+1(201)555-0123",
        ("tel:{}", "*67#") => "tel:*67%23",
    }
}

#[test]
fn a_whole_query_is_tidied_and_not_encoded_again() {
    url! {
        ("/s?{:query}&page={}", "?a=1&b=x+y%20 é#'", 2) => "/s?a=1&b=x+y%20%20%C3%A9%23%27&page=2",
        ("/s?{:query}&{:query}&{:query}#f", "", "?", None::<&str>) => "/s#f",
        ("{:raw}?{:query}", "/s?a", Some("b")) => "/s?a&b",
        ("/s?{:query}", "q=秘&a=%C3"; charset = "GBK") => "/s?q=%C3%D8&a=%C3",
        ("/app.js?{}&{:x}", 7, 255) => "/app.js?7&ff",
    }
    html! {
        (r#"<a href="/edit?{q:query}">"#, q = "a=1&b=x+y") => r#"<a href="/edit?a=1&amp;b=x+y">"#,
        ("<a href='sms:1?{:query}'>", "'\"<") => "<a href='sms:1?%27%22%3C'>",
    }
}

#[test]
fn a_link_of_dropped_pairs_still_replaces_the_query() {
    url! {
        ("?page={}", None::<u8>) => "?",
        ("{:raw}?{}={}#top", "", "a", None::<u8>) => "?#top",
    }
    html! {
        (r#"<a href="?page={}">"#, None::<u8>) => r#"<a href="?">"#,
    }
}

#[test]
fn a_set_for_the_query() {
    const NO_DASH: litenc::percent::Codec = litenc::percent::FORM.also_escape("-");
    const LOOSE: litenc::percent::Codec = litenc::percent::tidy::C0.keep("\n");
    url! {
        ("/{0}?q={0}", "a b~"; set = UNRESERVED) => "/a%20b~?q=a%20b~",
        ("?q={}", "/a&b=c+%#'"; set = PATH) => "?q=/a%26b%3Dc%2B%25%23'",
        ("?n={0}&m=a{0}", -1; set = NO_DASH) => "?n=%2D1&m=a%2D1",
        ("app://h?q={}", "a b*"; set = FORM) => "app://h?q=a%20b*",
        ("?q={}", "秘 "; set = UNRESERVED, charset = "GBK") => "?q=%C3%D8%20",
    }
    html! {
        ("<a href='?q={}'>", "'\"<>/\n "; set = LOOSE) => "<a href='?q=%27%22%3C%3E/%0A%20'>",
    }
}

#[test]
fn a_port_is_an_integer() {
    url! {
        ("http://h:{}/a", 8080) => "http://h:8080/a",
        ("http://me:{}@{:raw}:{}", "a:", "[::1]", 1u8) => "http://me:a%3A@[::1]:1",
    }
    url! {
        ("{:raw}:{}/a", "https://h/", 80) => "https://h:80/a",
    }
    let error = format_url!("{:raw}:{}/a", "https://h/b", 80).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidBase, Some(9)));
    assert_eq!(format_url!("//h:{}", std::num::NonZeroU16::MAX).unwrap(), "//h:65535");
    for port in [-1, 65536] {
        assert_eq!(format_url!("//h:{port}").unwrap_err().kind(), ErrorKind::InvalidPort);
    }
    for base in ["", "//", "https:", "https://", "https://me@"] {
        let error = format_url!("{base:raw}:{}/a", 80).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidPort, "{base}");
    }
    assert!(format_url!("http://{:raw}:{}", "", 80).is_err());
}

#[test]
fn text_stays_text_however_the_page_is_read() {
    html! {
        ("<img alt='{}'>", "\x1B$B") => "<img alt='&#27;$B'>",
        ("<title></template><script>{}</script></title>", "a") => "<title>&lt;/template>&lt;script>a&lt;/script></title>",
        ("<textarea></text{}</textarea>", "area>") => "<textarea>&lt;/textarea&gt;</textarea>",
        ("<i title='</template>'><!--<Template>-->",) => "<i title='&lt;/template>'><!--&lt;Template>-->",
        ("<style>@media (1px<width){{a{{}}}}</style><script>f('<template>',a<b)</script>",)
            => "<style>@media (1px<width){a{}}</style><script>f('<template>',a<b)</script>",
    }
}

#[test]
fn a_template_file_loses_its_byte_order_mark() {
    assert!(include_str!("support/bom.html").starts_with('\u{FEFF}'));
    html! {
        (include_str!("support/bom.html"), 1) => "<p>1",
        ("\u{FEFF}{}", 1) => "\u{FEFF}1",
    }
}

#[test]
fn a_long_display_value_is_judged_whole() {
    for len in [0, 127, 128, 129, 1000] {
        let (spaces, rest) = (" ".repeat(len), String::from("script:é"));
        let link = format_html!("<a href='{}'>", format_args!("{spaces}java{rest}"));
        assert_eq!(link, "<a href='about:invalid#litenc'>");
        let url = format_url!("?q={}", format_args!("{rest}{spaces}{rest}")).unwrap();
        assert_eq!(url, format!("?q=script%3A%C3%A9{}script%3A%C3%A9", "+".repeat(len)));
    }
}
