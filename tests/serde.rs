//! Queries to and from structs. `cargo test --workspace` turns the feature on.

#![cfg(feature = "serde")]

use litenc::percent::{FORM, UNRESERVED};
use litenc::{Charset, ErrorKind};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
struct Search {
    q: String,
    page: Option<u32>,
    tag: Vec<String>,
    id: Vec<u8>,
}

#[test]
fn a_gbk_query_goes_into_a_struct_and_back() {
    let (gbk, query) =
        (FORM.charset(Charset::GBK), "q=google+%C3%D8%C3%DC&page=2&tag=%D6%D0&tag=a%26%3D%2B%2541");
    let search: Search = gbk.deserialize(query).unwrap();
    let tag = vec!["中".into(), "a&=+%41".into()];
    assert_eq!(search, Search { q: "google 秘密".into(), page: Some(2), tag, id: vec![] });
    assert_eq!(gbk.serialize(&search).unwrap(), query);
}

#[test]
fn nothing_is_replaced() {
    let error = FORM.deserialize::<Search>("page=1&q=%C3%D8").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidUtf8, Some(9)));
    let emoji = Search { q: "😀".into(), ..Search::default() };
    assert_eq!(
        FORM.charset(Charset::GBK).serialize(&emoji).unwrap_err().kind(),
        ErrorKind::Unmappable
    );
    assert_eq!(UNRESERVED.deserialize::<Search>("q=1+1").unwrap().q, "1+1");
}

#[test]
fn a_value_that_does_not_fit_is_named() {
    let error = FORM.deserialize::<Search>("q=%41&page=two").unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the pair "page" at byte 6 does not fit: invalid digit found in string"#
    );
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Serde, Some(6)));
    assert_eq!(FORM.deserialize::<Search>("id=1&q=&id=256").unwrap_err().offset(), Some(8));
    assert_eq!(
        FORM.serialize(&[("nested", Search::default())]).unwrap_err().kind(),
        ErrorKind::Serde
    );
}

#[test]
fn the_limit_is_100_000_pairs() {
    assert_eq!(FORM.deserialize::<Search>(&"id=1&".repeat(100_000)).unwrap().id.len(), 100_000);
    let error = FORM.deserialize::<Search>(&"id=1&".repeat(100_001)).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::TooManyPairs, Some(500_000)));
}
