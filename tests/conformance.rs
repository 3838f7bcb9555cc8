//! The public test suites of the HTML and URL Standards, and of RFC 6570.
//!
//! The data is not part of the project, so these are ignored by default and fail without it. It is
//! looked for in `../shared/conformance`, or where `LITENC_CONFORMANCE` says.

use litenc::html::{ATTRIBUTE, TEXT};
use litenc::percent::{Codec, FORM, UNRESERVED, tidy};
use litenc::{Charset, form_decode, form_encode};
use serde_json::Value;
use std::{env, fs, path::PathBuf};

fn data(file: &str) -> Value {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/conformance");
    let path = env::var_os("LITENC_CONFORMANCE").map_or_else(beside, PathBuf::from).join(file);
    let json = fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_slice(&json).unwrap()
}

/// A list's cases, without the comments between them.
fn cases(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter().filter(|case| !case.is_string())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn pairs(list: &Value) -> Vec<(String, String)> {
    serde_json::from_value(list.clone()).unwrap()
}

fn without_newlines(url: &str) -> String {
    url.replace(['\t', '\n', '\r'], "")
}

fn query_set(url: &str) -> Codec {
    let is_special = ["http:", "https:", "ws:", "wss:", "ftp:", "file:"]
        .iter()
        .any(|scheme| url.starts_with(scheme));
    if is_special { tidy::SPECIAL_QUERY } else { tidy::QUERY }
}

#[test]
#[ignore = "needs the conformance data"]
fn entities() {
    let data = data("whatwg-entities/entities.json");
    let entities = data.as_object().unwrap();
    for (name, entity) in entities {
        assert_eq!(TEXT.unescape(name), text(&entity["characters"]), "{name}");
        assert_eq!(ATTRIBUTE.unescape(name), text(&entity["characters"]), "{name}");
    }
    assert_eq!(entities.len(), 2231);
    assert_eq!(entities.keys().filter(|name| !name.ends_with(';')).count(), 106);
}

#[test]
#[ignore = "needs the conformance data"]
fn html5lib_tokenizer() {
    let (mut in_text, mut in_attribute) = (0, 0);
    for file in ["entities", "namedEntities", "numericEntities"] {
        for case in cases(&data(&format!("html5lib-tests/tokenizer/{file}.test"))["tests"]) {
            let (input, output) = (text(&case["input"]), &case["output"][0]);
            if let Some(value) = input.strip_prefix("<h a=") {
                let value = value.strip_suffix('>').unwrap().trim_matches(['"', '\'']);
                assert_eq!(ATTRIBUTE.unescape(value), text(&output[2]["a"]), "{input}");
                in_attribute += 1;
            } else {
                assert_eq!(TEXT.unescape(input), text(&output[1]), "{input}");
                in_text += 1;
            }
        }
    }
    assert_eq!((in_text, in_attribute, in_text + in_attribute), (4617, 9, 4626));
}

#[test]
#[ignore = "needs the conformance data"]
fn percent_encoding() {
    let (mut utf8, mut all) = (0, 0);
    for case in cases(&data("wpt-url/percent-encoding.json")) {
        for (label, expected) in case["output"].as_object().unwrap() {
            let (input, charset) = (text(&case["input"]), Charset::for_label(label).unwrap());
            assert_eq!(tidy::SPECIAL_QUERY.charset(charset).encode_lossy(input), text(expected));
            if charset == Charset::UTF_8 {
                assert_eq!(tidy::FRAGMENT.encode(input), text(expected));
                utf8 += 1;
            }
            all += 1;
        }
    }
    assert_eq!((utf8, all), (7, 16));
}

#[test]
#[ignore = "needs the conformance data"]
fn form_parser() {
    let data = data("wpt-url/urlencoded-parser.json");
    for case in cases(&data) {
        let parsed = FORM
            .decode_pairs_lossy(text(&case["input"]))
            .map(|(name, value)| (name.into(), value.into()));
        assert_eq!(parsed.collect::<Vec<_>>(), pairs(&case["output"]), "{case}");
    }
    assert_eq!(cases(&data).count(), 35);
}

#[test]
#[ignore = "needs the conformance data"]
fn form_serializer() {
    let (data, mut parsed) = (data("wpt-url/urlencoded-serializer.json"), 0);
    for case in cases(&data) {
        assert_eq!(form_encode(pairs(&case["input"])), text(&case["output"]));
        if let Some(query) = case["parsed_from"].as_str() {
            let found = form_decode(query)
                .map(Result::unwrap)
                .map(|(name, value)| (name.into(), value.into()));
            assert_eq!(found.collect::<Vec<_>>(), pairs(&case["input"]));
            parsed += 1;
        }
    }
    assert_eq!((cases(&data).count(), parsed), (35, 7));
}

#[test]
#[ignore = "needs the conformance data"]
fn queries_and_fragments_of_whole_urls() {
    let (mut fragments, mut queries, mut special) = (0, 0, 0);
    for case in
        cases(&data("wpt-url/urltestdata.json")).filter(|case| case.get("failure").is_none())
    {
        let url = without_newlines(text(&case["input"]).trim_matches(|c| c <= ' '));
        let (front, fragment) = url.split_once('#').unwrap_or((&url, ""));
        if !fragment.is_empty() {
            assert_eq!(format!("#{}", tidy::FRAGMENT.display(fragment)), text(&case["hash"]));
            fragments += 1;
        }
        if let Some((_, query)) = front.split_once('?').filter(|(_, query)| !query.is_empty()) {
            let set = query_set(text(&case["protocol"]));
            assert_eq!(format!("?{}", set.display(query)), text(&case["search"]));
            queries += 1;
            special += usize::from(set == tidy::SPECIAL_QUERY);
        }
    }
    assert_eq!((fragments, queries, special), (64, 61, 38));
}

#[test]
#[ignore = "needs the conformance data"]
fn url_setters() {
    let data = data("wpt-url/setters_tests.json");
    for (property, count) in
        [("username", 5), ("password", 5), ("search", 8), ("hash", 20), ("pathname", 2)]
    {
        let mut checked = 0;
        for case in cases(&data[property]) {
            let Some(expected) =
                case["expected"][property].as_str().filter(|value| !value.is_empty())
            else {
                continue;
            };
            let value = text(&case["new_value"]);
            let prefixed = |prefix: char, set: Codec| {
                let value = without_newlines(value);
                format!("{prefix}{}", set.encode(value.strip_prefix(prefix).unwrap_or(&value)))
            };
            let found = match property {
                "search" => prefixed('?', query_set(text(&case["href"]))),
                "hash" => prefixed('#', tidy::FRAGMENT),
                "pathname" if value.starts_with('\0') => prefixed('/', tidy::PATH),
                "pathname" => continue,
                _ => tidy::USERINFO.encode(value).into(),
            };
            assert_eq!(found, expected, "{case}");
            checked += 1;
        }
        assert_eq!(checked, count, "{property}");
    }
}

#[test]
#[ignore = "needs the conformance data"]
fn simple_uri_templates() {
    /// `None` unless every expression is one variable that holds a string.
    fn expand(template: &str, variables: &Value) -> Option<String> {
        let mut parts = template.split(['{', '}']);
        let mut url = tidy::C0.encode(parts.next()?).into_owned();
        while let (Some(name), Some(literal)) = (parts.next(), parts.next()) {
            UNRESERVED.encode_into(variables.get(name)?.as_str()?, &mut url);
            tidy::C0.encode_into(literal, &mut url);
        }
        template.contains('{').then_some(url)
    }

    for (file, count) in [("spec-examples", 3), ("extended-tests", 7)] {
        let mut checked = 0;
        for group in data(&format!("uritemplate-test/{file}.json")).as_object().unwrap().values() {
            for case in cases(&group["testcases"]) {
                if let Some(url) = expand(text(&case[0]), &group["variables"]) {
                    assert_eq!(url, text(&case[1]));
                    checked += 1;
                }
            }
        }
        assert_eq!(checked, count, "{file}");
    }
}
