//! The decoders against other crates', and the encoders through the decoders.

#![no_main]

use encoding_rs::Encoding;
use litenc_runtime::percent::{FORM, UNRESERVED};
use litenc_runtime::{Charset, html};
use percent_encoding::percent_decode;
use std::borrow::Cow;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, bytes @ ..] = data else { return };
    let unescaped = Cow::from(percent_decode(bytes));
    assert_eq!(UNRESERVED.decode_bytes(bytes).unwrap(), unescaped);
    let Ok(text) = std::str::from_utf8(bytes) else { return };

    assert_eq!(UNRESERVED.decode(text).as_deref().ok(), std::str::from_utf8(&unescaped).ok());
    assert!(FORM.decode_pairs_lossy(text).eq(form_urlencoded::parse(bytes)));
    assert_eq!(html::TEXT.unescape(text), htmlize::unescape(text));
    assert_eq!(html::ATTRIBUTE.unescape(text), htmlize::unescape_attribute(text));
    assert_eq!(html::TEXT.unescape(&html::NAMED.escape(text)), text);

    let charset = Charset::ALL[usize::from(*choice) % 9];
    let (codec, encoding) =
        (UNRESERVED.charset(charset), Encoding::for_label(charset.name().as_bytes()).unwrap());
    if text.is_ascii() {
        let (expected, is_malformed) = encoding.decode_without_bom_handling(&unescaped);
        assert_eq!(codec.decode_lossy(text), expected);
        assert_eq!(codec.decode(text).ok(), (!is_malformed).then_some(expected));
    }
    assert_eq!(codec.decode_bytes(&*codec.encode_lossy(text)).unwrap(), encoding.encode(text).0);
    if let Ok(encoded) = codec.encode(text) {
        assert_eq!(codec.decode(&encoded).unwrap(), text);
    }
});
