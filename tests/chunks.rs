//! A chunked decoder gives what the whole input gives, wherever that is cut.

#[path = "support/text.rs"]
mod text;

use litenc::html::{ATTRIBUTE, TEXT};
use litenc::percent::{FORM, UNRESERVED};
use litenc::{Charset, Error, ErrorKind};
use std::borrow::Cow;

/// Feeds `$decoder` the input cut once at every place, and in chunks of several sizes.
macro_rules! check {
    ($rules:expr, $input:expr, $whole:expr) => {{
        let (input, whole): (&[u8], Result<Cow<'_, str>, Error>) = ($input.as_ref(), $whole);
        let in_two = (0..=input.len()).map(|cut| vec![&input[..cut], &input[cut..]]);
        for chunks in in_two.chain([1, 2, 5, 33].map(|size| input.chunks(size).collect())) {
            let (mut decoder, mut out) = ($rules.decoder(), String::new());
            let pushed = chunks.iter().try_for_each(|chunk| decoder.push(chunk, &mut out));
            let result = pushed.and_then(|()| decoder.finish(&mut out));
            assert_eq!(result.map(|()| out.into()), whole, "{chunks:?}");
        }
    }};
}

#[test]
fn percent_decoding() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let text = text::text(&mut rng, 12);
        for codec in [FORM, UNRESERVED.strict()] {
            for input in [&*text, &codec.encode(&text)] {
                check!(codec, input, codec.decode(input));
            }
        }
    }
}

#[test]
fn percent_decoding_in_legacy_charsets() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let text = text::text(&mut rng, 8);
        for charset in [Charset::GB18030, Charset::SHIFT_JIS, Charset::ISO_2022_JP] {
            let codec = if rng.bool() { FORM } else { FORM.strict() }.charset(charset);
            let encoded = codec.encode_lossy(&text);
            for input in [&*text, &encoded, &encoded[rng.usize(..=encoded.len())..]] {
                check!(codec, input, codec.decode(input));
            }
        }
    }
}

#[test]
fn unescaping() {
    let mut rng = fastrand::Rng::with_seed(8);
    let (zeros, nines) = ("0".repeat(80), "9".repeat(80));
    let long = [
        format!("&#{zeros}65;"),
        format!("&#x{zeros}"),
        format!("&#{nines}a"),
        format!("&amp{nines};"),
        format!("&#{zeros}x41;"),
    ];
    for text in (0..400).map(|_| text::text(&mut rng, 12)).chain(long) {
        for unescaper in [TEXT, ATTRIBUTE] {
            check!(unescaper, text, Ok(unescaper.unescape(&text)));
        }
    }
}

#[test]
fn bytes_that_are_not_utf8_are_an_error_at_their_place() {
    let input = [b"&#", &[b'0'; 70][..], b"65\xE4\xB8"].concat();
    let mut decoder = TEXT.decoder();
    decoder.push(&input, &mut String::new()).unwrap();
    let error = decoder.finish(&mut String::new()).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidUtf8, Some(74)));
    check!(TEXT, input, Err(error.clone()));
    check!(FORM, input, Err(error.clone()));
    check!(FORM.charset(Charset::GBK), input, Err(error));
}

#[test]
fn an_error_leaves_the_string_alone_and_is_final() {
    let (mut decoder, mut out) = (FORM.decoder(), String::new());
    decoder.push("a%4", &mut out).unwrap();
    let error = decoder.push(format!("1{}%FF.", "b".repeat(40)), &mut out).unwrap_err();
    assert_eq!(decoder.push("c", &mut out), Err(error.clone()));
    assert_eq!((decoder.finish(&mut out), &*out), (Err(error), "a"));
}
