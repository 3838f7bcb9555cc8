//! The chunked decoders against the same input in one piece.

#![no_main]

use litenc_runtime::percent::FORM;
use litenc_runtime::{Charset, Error, html};
use std::borrow::Cow;

macro_rules! check {
    ($rules:expr, $bytes:expr, $size:expr, $whole:expr) => {
        let in_chunks = |size: usize| -> Result<Cow<'_, str>, Error> {
            let (mut decoder, mut out) = ($rules.decoder(), String::new());
            $bytes.chunks(size).try_for_each(|chunk| decoder.push(chunk, &mut out))?;
            decoder.finish(&mut out).map(|()| out.into())
        };
        assert_eq!(in_chunks($size), in_chunks(usize::MAX));
        if let Ok(text) = std::str::from_utf8($bytes) {
            assert_eq!(in_chunks($size), $whole(text));
        }
    };
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [size, choice, bytes @ ..] = data else { return };
    let size = 1 + usize::from(*size % 70);
    let (codec, unescaper) =
        if choice & 1 == 0 { (FORM, html::TEXT) } else { (FORM.strict(), html::ATTRIBUTE) };
    let legacy = codec.charset(Charset::ALL[usize::from(choice / 2) % 9]);
    check!(codec, bytes, size, |text| codec.decode(text));
    check!(legacy, bytes, size, |text| legacy.decode(text));
    check!(unescaper, bytes, size, |text| Ok(unescaper.unescape(text)));
});
