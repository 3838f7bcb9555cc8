use litenc::*;

fn main() {
    url_decode!("%C3%D8");
    url_decode!("9% off", strict = true);
    url_decode!("%D6%D0%FF", charset = "GBK");
    url_encode!("a😀", charset = "GBK");
    charset_bytes!("5¥", charset = "Shift_JIS");
    form_encode!([("a", "b"), ("c", "d한")], charset = "Big5");
    html_escape!(b"a\xFF");
    utf16_units!("a\0b", nul = true);
    charset_bytes!("a\0b", charset = "GBK", nul = true);
    html_escape!(concat!("a", url_decode!("%FF")));
}
