//! Every Unicode scalar value, there and back. Slow without `--release`, so ignored by default.

use encoding_rs::Encoding;
use litenc::{Charset, html, percent};

#[test]
#[ignore = "slow"]
fn through_every_codec_and_escaper() {
    let all: String = ('\0'..=char::MAX).collect();
    let alone = || all.split_inclusive(|_| true);
    use percent::{ATTR_CHAR, COMPONENT, FORM, PATH, SEGMENT, UNRESERVED, tidy};
    for codec in
        [FORM, UNRESERVED, COMPONENT, SEGMENT, PATH, ATTR_CHAR, FORM.lowercase_hex().strict()]
    {
        for text in alone().chain([&*all]) {
            assert!(codec.decode(&codec.encode(text)).unwrap() == text, "{codec:?}");
        }
    }
    for codec in
        [tidy::C0, tidy::FRAGMENT, tidy::QUERY, tidy::SPECIAL_QUERY, tidy::PATH, tidy::USERINFO]
    {
        assert!(
            alone().all(|text| codec.decode(&codec.encode(text)).unwrap() == text),
            "{codec:?}"
        );
    }
    for escaper in [html::MINIMAL, html::NAMED, html::DECIMAL, html::HEX] {
        for text in alone().chain([&*all]) {
            let escaped = escaper.escape(text);
            assert!(
                html::TEXT.unescape(&escaped) == text && html::ATTRIBUTE.unescape(&escaped) == text,
                "{escaper:?}"
            );
        }
    }
    assert_eq!(html::DECIMAL.escape(&all).chars().filter(|c| !c.is_ascii()).count(), 27);
}

/// encoding_rs is the judge: a character is refused exactly if it does not survive the trip there.
#[test]
#[ignore = "slow"]
fn through_every_charset() {
    for &charset in Charset::ALL {
        let encoding = Encoding::for_label(charset.name().as_bytes()).unwrap();
        let codec = percent::FORM.charset(charset);
        let (mut irreversible, mut accepted) = (0, String::new());
        for c in '\0'..=char::MAX {
            let text = &*c.encode_utf8(&mut [0; 4]).to_owned();
            let (bytes, _, is_unmappable) = encoding.encode(text);
            let survives = !is_unmappable && encoding.decode_without_bom_handling(&bytes).0 == text;
            irreversible += usize::from(!is_unmappable && !survives);
            assert_eq!(charset.encode(text).ok(), survives.then_some(bytes), "{c:?} in {charset}");
            if survives {
                assert_eq!(codec.decode(&codec.encode(text).unwrap()).unwrap(), text);
                accepted.push(c);
            }
        }
        assert!(
            charset.decode(&charset.encode(&accepted).unwrap()).unwrap() == accepted,
            "{charset}"
        );
        let expected = match charset.name() {
            "Shift_JIS" | "EUC-JP" => 3,
            "ISO-2022-JP" => 64,
            "GBK" | "gb18030" => 18,
            _ => 0,
        };
        assert_eq!(irreversible, expected, "{charset}");
    }
}
