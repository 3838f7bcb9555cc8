//! Every form of output gives the same text, and a failure leaves the caller's buffer as it was.

#[path = "support/text.rs"]
mod text;

use litenc::html::{self, ATTRIBUTE, TEXT};
use litenc::percent::{self, FORM, tidy};
use litenc::{Charset, Error, ErrorKind};
use std::borrow::Cow;
use std::fmt::{self, Display, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Mostly short, and some longer than the buffers on the stack.
fn samples() -> impl Iterator<Item = String> {
    let mut rng = fastrand::Rng::with_seed(4);
    (0..400).map(move |index| text::text(&mut rng, if index % 20 == 0 { 3000 } else { 30 }))
}

/// Displays text one character at a time.
struct Slowly<'a>(&'a str);

impl Display for Slowly<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| f.write_char(c))
    }
}

fn check(
    input: &str,
    cow: Result<Cow<'_, str>, Error>,
    append: impl Fn(&mut String) -> Result<(), Error>,
    to_slice: impl Fn(&mut [u8]) -> Result<&str, Error>,
) {
    let expected = cow.as_deref().unwrap_or_default();
    for spare in [0, expected.len(), expected.len() + 70, 100_000] {
        let mut out = String::with_capacity(2 + spare) + "é";
        assert_eq!(append(&mut out).err().as_ref(), cow.as_ref().err());
        assert_eq!(out, format!("é{expected}"));
    }
    assert_eq!(to_slice(&mut vec![0; 12 * input.len() + 200]).as_deref(), cow.as_deref());
    if cow.is_ok() {
        assert_eq!(matches!(cow, Ok(Cow::Borrowed(_))), input == expected, "{input:?}");
        assert_eq!(to_slice(&mut vec![0; expected.len()]), Ok(expected));
    }
    if let Some(too_small) = expected.len().checked_sub(1) {
        let error = to_slice(&mut vec![0; too_small]).unwrap_err();
        assert_eq!(
            (error.kind(), error.needed()),
            (ErrorKind::BufferTooSmall, Some(expected.len()))
        );
    }
}

/// For the transformations that cannot fail, and so have a `Display` form too.
macro_rules! check_infallible {
    ($rules:ident, $text:ident, $cow:ident, $into:ident, $to_slice:ident) => {
        let append = |out: &mut String| {
            $rules.$into($text, out);
            Ok(())
        };
        check($text, Ok($rules.$cow($text)), append, |buffer| $rules.$to_slice($text, buffer));
        assert_eq!($rules.display($text).to_string(), $rules.$cow($text));
        assert_eq!($rules.display($text.as_str()).to_string(), $rules.$cow($text));
        assert_eq!($rules.display(Slowly($text)).to_string(), $rules.$cow($text));
    };
}

#[test]
fn percent_encoding_and_decoding() {
    for text in &samples().collect::<Vec<_>>() {
        for codec in [FORM, percent::PATH.lowercase_hex().strict(), tidy::C0] {
            check_infallible!(codec, text, encode, encode_into, encode_to_slice);
            for input in [text, &*codec.encode(text)] {
                check(
                    input,
                    codec.decode(input),
                    |out| codec.decode_into(input, out),
                    |buffer| codec.decode_to_slice(input, buffer),
                );
            }
        }
        assert_eq!(FORM.decode(&FORM.encode(text)).unwrap(), *text);
    }
}

#[test]
fn escaping_and_unescaping() {
    for text in &samples().collect::<Vec<_>>() {
        for escaper in [html::MINIMAL, html::NAMED, html::DECIMAL, html::HEX] {
            check_infallible!(escaper, text, escape, escape_into, escape_to_slice);
            assert_eq!(TEXT.unescape(&escaper.escape(text)), *text);
        }
        for unescaper in [TEXT, ATTRIBUTE] {
            check_infallible!(unescaper, text, unescape, unescape_into, unescape_to_slice);
        }
    }
}

#[test]
fn a_reference_may_end_just_past_any_buffer() {
    for padding in 0..2100 {
        let (input, text) = ("a".repeat(padding) + "&euro;", "a".repeat(padding) + "€");
        assert_eq!(TEXT.display(&input).to_string(), text);
        assert_eq!(TEXT.unescape(&("&nGt;".repeat(68) + &input))[68 * 6..], text);
    }
}

#[test]
fn legacy_charsets() {
    for text in &samples().collect::<Vec<_>>() {
        for charset in
            [Charset::GB18030, Charset::ISO_2022_JP, Charset::WINDOWS_1252, Charset::UTF_8]
        {
            let codec = FORM.charset(charset);
            check(
                text,
                codec.encode(text),
                |out| codec.encode_into(text, out),
                |buffer| codec.encode_to_slice(text, buffer),
            );
            for input in [text, &*codec.encode_lossy(text)] {
                check(
                    input,
                    codec.decode(input),
                    |out| codec.decode_into(input, out),
                    |buffer| codec.decode_to_slice(input, buffer),
                );
            }
            if let Ok(encoded) = codec.encode(text) {
                assert_eq!(encoded, codec.encode_lossy(text));
                assert_eq!(codec.decode(&encoded).unwrap(), *text);
            }
        }
    }
}

#[test]
fn binary_data() {
    let mut rng = fastrand::Rng::with_seed(5);
    for len in [0, 1, 63, 64, 65, 5000] {
        let bytes: Vec<u8> = (0..len).map(|_| rng.u8(..)).collect();
        let (encoded, mut appended) = (FORM.encode_bytes(&bytes), vec![7]);
        assert_eq!(FORM.decode_bytes(&*encoded).unwrap(), bytes);
        assert_eq!(FORM.decode_bytes_to_slice(&*encoded, &mut vec![0; len]).unwrap(), bytes);
        FORM.decode_bytes_into(&*encoded, &mut appended).unwrap();
        assert_eq!(appended, [&[7], &bytes[..]].concat());
    }
}

#[test]
fn a_display_that_misbehaves_corrupts_nothing() {
    struct Moody(std::cell::Cell<u8>);

    impl Display for Moody {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("é<")?;
            match self.0.replace(self.0.get() + 1) {
                0 => Err(fmt::Error),
                1 => panic!("as planned"),
                _ => f.write_str("&"),
            }
        }
    }

    let (display, mut out) = (html::MINIMAL.display(Moody(0.into())), String::new());
    assert!(write!(out, "{display}").is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| write!(out, "{display}"))).is_err());
    write!(out, "{display}").unwrap();
    assert_eq!(out, "é&lt;é&lt;é&lt;&amp;");

    let moody = Moody(0.into());
    assert_eq!(litenc::format_url!("?q={moody}").unwrap_err().kind(), ErrorKind::Format);
    assert!(catch_unwind(AssertUnwindSafe(|| litenc::format_html!("{moody}"))).is_err());
    assert_eq!(litenc::format_html!("{moody}").as_str(), "é&lt;&amp;");
}
