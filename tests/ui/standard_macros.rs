use litenc::*;

fn main() {
    url_encode!(concat!("a", b"b"));
    url_encode!(env!("LITENC_UNSET"));
    url_encode!(env!("LITENC_UNSET", "set LITENC_UNSET first"));
    url_encode!(env!());
    url_encode!(include_str!("a", "b"));
}
