//! Queries to and from Rust types.
//!
//! `serde_html_form` maps pairs to fields, but reads only UTF-8 and replaces what is not. So a
//! query is decoded strictly here, and written again in a form that it cannot misread.

use super::{Pair, form_decode, syntax::split};
use crate::error::{Cause, Error};
#[cfg(feature = "charsets")]
use crate::percent::CharsetCodec;
use crate::percent::{Codec, FORM, UNRESERVED};
use crate::word;
use alloc::{format, string::String, vec::Vec};
use serde_core::{Serialize, de::DeserializeOwned};
use serde_path_to_error::Segment;

/// Each pair costs an entry in a map, which is far more than its few bytes of input.
const MAX_PAIRS: usize = 100_000;

impl Codec {
    /// Reads a query into a struct, a map or a list of pairs. A `Vec` field collects a repeated
    /// name, and needs `#[serde(default)]` if the name may be absent.
    ///
    /// # Errors
    ///
    /// If a pair does not decode, the pairs do not fit `T`, or there are more than 100,000.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Search { tag: Vec<String>, page: Option<u32> }
    ///
    /// let search: Search = litenc::percent::FORM.deserialize("tag=a+b&tag=%C3%A9")?;
    /// assert_eq!((search.tag, search.page), (vec!["a b".into(), "é".into()], None));
    /// # Ok::<(), litenc::Error>(())
    /// ```
    pub fn deserialize<T: DeserializeOwned>(&self, query: &str) -> Result<T, Error> {
        deserialize(query, self.decode_pairs(query))
    }

    /// Writes a struct, a map or a list of pairs as a query. `None` leaves its pair out, and a
    /// `Vec` repeats it.
    ///
    /// # Errors
    ///
    /// If the value has no such form, as a nested struct has not.
    ///
    /// ```
    /// #[derive(serde::Serialize)]
    /// struct Search { tag: Vec<&'static str>, page: Option<u32> }
    ///
    /// let search = Search { tag: vec!["a b", "c"], page: None };
    /// assert_eq!(litenc::percent::UNRESERVED.serialize(&search)?, "tag=a%20b&tag=c");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    pub fn serialize<T: Serialize + ?Sized>(&self, value: &T) -> Result<String, Error> {
        let query = to_form(value)?;
        if *self == FORM {
            return Ok(query);
        }
        Ok(self.encode_pairs(pairs(&query)?))
    }
}

#[cfg(feature = "charsets")]
impl CharsetCodec {
    /// [`Codec::deserialize`] in this charset.
    ///
    /// # Errors
    ///
    /// If a pair does not decode, the pairs do not fit `T`, or there are more than 100,000.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Search { q: String }
    ///
    /// let gbk = litenc::percent::FORM.charset(litenc::Charset::GBK);
    /// assert_eq!(gbk.deserialize::<Search>("q=%C3%D8%C3%DC")?.q, "秘密");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    pub fn deserialize<T: DeserializeOwned>(&self, query: &str) -> Result<T, Error> {
        deserialize(query, self.decode_pairs(query))
    }

    /// [`Codec::serialize`] in this charset.
    ///
    /// # Errors
    ///
    /// If the value has no form as a query, and where [`encode_pairs`](Self::encode_pairs) fails.
    ///
    /// ```
    /// let gbk = litenc::percent::FORM.charset(litenc::Charset::GBK);
    /// assert_eq!(gbk.serialize(&[("q", "秘密")])?, "q=%C3%D8%C3%DC");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    pub fn serialize<T: Serialize + ?Sized>(&self, value: &T) -> Result<String, Error> {
        self.encode_pairs(pairs(&to_form(value)?)?)
    }
}

fn to_form<T: Serialize + ?Sized>(value: &T) -> Result<String, Error> {
    serde_html_form::to_string(value).map_err(|error| {
        let way_out = "a query holds only names with plain values, or lists of those";
        Error::serde(format!("the value has no form as a query ({error}); {way_out}"), None)
    })
}

fn pairs(query: &str) -> Result<Vec<Pair<'_>>, Error> {
    form_decode(query).collect()
}

fn deserialize<'a, T: DeserializeOwned>(
    query: &'a str,
    pairs: impl Iterator<Item = Result<Pair<'a>, Error>> + Clone,
) -> Result<T, Error> {
    let mut utf8 = String::with_capacity(query.len() + 2);
    for (index, pair) in pairs.clone().enumerate() {
        if index == MAX_PAIRS {
            let at = split(query).nth(index).map_or(0, |pair| pair.start);
            return Err(Cause::TooManyPairs { limit: MAX_PAIRS }.at(at).into());
        }
        let (name, value) = pair?;
        push_field(&name, '=', &mut utf8);
        push_field(&value, '&', &mut utf8);
    }
    // Tracking the field costs time, so only a second attempt does.
    serde_html_form::from_str(&utf8).or_else(|_| {
        let deserializer = serde_html_form::Deserializer::from_bytes(utf8.as_bytes());
        serde_path_to_error::deserialize(deserializer).map_err(|error| blame(&error, query, pairs))
    })
}

/// Escapes nothing but the query's own syntax, which leaves the least to decode again.
fn push_field(mut field: &str, terminator: char, out: &mut String) {
    while let Some(at) = word::find(field.as_bytes(), *b"&=+%", |_| true) {
        out.push_str(&field[..at]);
        UNRESERVED.encode_into(&field[at..=at], out);
        field = &field[at + 1..];
    }
    out.push_str(field);
    out.push(terminator);
}

fn blame<'a>(
    error: &serde_path_to_error::Error<serde_html_form::de::Error>,
    query: &'a str,
    pairs: impl Iterator<Item = Result<Pair<'a>, Error>>,
) -> Error {
    let mut named = split(query).zip(pairs.flatten()).map(|(raw, (name, _))| (raw.start, name));
    let mut path = error.path().iter();
    let culprit = match (path.next(), path.next()) {
        (Some(Segment::Map { key }), within) => {
            let repeat = if let Some(Segment::Seq { index }) = within { *index } else { 0 };
            named.filter(|(_, name)| name == key).nth(repeat)
        }
        (Some(Segment::Seq { index }), _) => named.nth(*index),
        _ => None,
    };
    let cause = error.inner();
    match culprit {
        Some((at, name)) => {
            Error::serde(format!("the pair {name:?} at byte {at} does not fit: {cause}"), Some(at))
        }
        None => Error::serde(format!("the query does not fit: {cause}"), None),
    }
}
