//! The macros that encode one piece of text.
//!
//! Each is a `macro_rules!` around the procedural macro, because only that kind knows `$crate`.

/// Percent-encodes text or bytes at compile time. The twin of [`url_encode()`](crate::url_encode()).
///
/// | option | value |
/// |---|---|
/// | `set` | a codec of [`percent`](crate::percent), such as `UNRESERVED` or `tidy::PATH`; `FORM` by default |
/// | `keep`, `also_escape` | characters to leave as they are, or to escape too |
/// | `lowercase_hex` | `true` for `%e9` |
/// | `charset` | a label such as `"GBK"` |
/// | `lossy` | `true` to write what the charset lacks as a browser does |
///
/// A character that the charset lacks is a compile error.
///
/// ```
/// use litenc::url_encode;
///
/// assert_eq!(url_encode!("google 秘密"), "google+%E7%A7%98%E5%AF%86");
/// assert_eq!(url_encode!("a b/c", set = UNRESERVED, keep = "/"), "a%20b/c");
/// assert_eq!(concat!("/search?q=", url_encode!("秘密", charset = "GBK")), "/search?q=%C3%D8%C3%DC");
/// ```
#[macro_export]
macro_rules! url_encode {
    ($($input:tt)*) => { $crate::__private::expand!($crate url_encode $($input)*) };
}

/// Percent-decodes text at compile time. The twin of [`url_decode()`](crate::url_decode()).
///
/// Takes `set`, `charset` and `lossy` as [`url_encode!`] does, and `strict = true` to refuse a `%`
/// without two hex digits. Bytes that are not text are a compile error.
///
/// ```
/// use litenc::url_decode;
///
/// assert_eq!(url_decode!("a+%E4%B8%A5"), "a 严");
/// assert_eq!(url_decode!("1+1", set = UNRESERVED), "1+1");
/// ```
#[macro_export]
macro_rules! url_decode {
    ($($input:tt)*) => { $crate::__private::expand!($crate url_decode $($input)*) };
}

/// Writes pairs as a query at compile time. The twin of [`form_encode()`](crate::form_encode()).
///
/// Takes the options of [`url_encode!`].
///
/// ```
/// assert_eq!(litenc::form_encode!([("q", "a b"), ("page", 2), ("lr", "")]), "q=a+b&page=2&lr=");
/// ```
#[macro_export]
macro_rules! form_encode {
    ($($input:tt)*) => { $crate::__private::expand!($crate form_encode $($input)*) };
}

/// Escapes text for HTML at compile time. The twin of [`html_escape()`](crate::html_escape()).
///
/// The option `style` names an escaper of [`html`](crate::html): `MINIMAL` (the default), `NAMED`,
/// `DECIMAL` or `HEX`.
///
/// ```
/// use litenc::html_escape;
///
/// assert_eq!(html_escape!("<a & 'b'>"), "&lt;a &amp; &#39;b&#39;&gt;");
/// assert_eq!(html_escape!("©", style = NAMED), "&copy;");
/// ```
#[macro_export]
macro_rules! html_escape {
    ($($input:tt)*) => { $crate::__private::expand!($crate html_escape $($input)*) };
}

/// Replaces character references at compile time. The twin of
/// [`html_unescape()`](crate::html_unescape()).
///
/// The option `context` is `TEXT` (the default) or `ATTRIBUTE`.
///
/// ```
/// use litenc::html_unescape;
///
/// assert_eq!(html_unescape!("&euro;&#165;"), "€¥");
/// assert_eq!(html_unescape!("?a&copy=1", context = ATTRIBUTE), "?a&copy=1");
/// ```
#[macro_export]
macro_rules! html_unescape {
    ($($input:tt)*) => { $crate::__private::expand!($crate html_unescape $($input)*) };
}

/// Gives the UTF-8 of a character or string as a byte string. The twin of
/// [`utf8_bytes()`](crate::utf8_bytes()).
///
/// `nul = true` appends a NUL, and makes one inside the text a compile error.
///
/// ```
/// use litenc::utf8_bytes;
///
/// assert_eq!(utf8_bytes!('严'), b"\xE4\xB8\xA5");
/// assert_eq!(utf8_bytes!("é", nul = true), b"\xC3\xA9\0");
/// ```
#[macro_export]
macro_rules! utf8_bytes {
    ($($input:tt)*) => { $crate::__private::expand!($crate utf8_bytes $($input)*) };
}

/// Gives the UTF-16 of a character or string as a `&[u16; N]`. The twin of [`str::encode_utf16`].
///
/// `nul = true` appends a NUL, and makes one inside the text a compile error.
///
/// ```
/// use litenc::utf16_units;
///
/// assert_eq!(utf16_units!("严😀"), &[0x4E25, 0xD83D, 0xDE00]);
/// assert_eq!(utf16_units!("a", nul = true), &[0x61, 0]);
/// ```
#[macro_export]
macro_rules! utf16_units {
    ($($input:tt)*) => { $crate::__private::expand!($crate utf16_units $($input)*) };
}

/// Gives text in a legacy charset as a byte string. The twin of
/// [`Charset::encode`](crate::Charset::encode).
///
/// Needs `charset`, and takes `lossy` as [`url_encode!`] does and `nul` as [`utf8_bytes!`] does.
///
/// ```
/// assert_eq!(litenc::charset_bytes!("中国", charset = "GBK"), b"\xD6\xD0\xB9\xFA");
/// ```
#[cfg_attr(docsrs, doc(cfg(feature = "charsets")))]
#[macro_export]
macro_rules! charset_bytes {
    ($($input:tt)*) => { $crate::__private::expand!($crate charset_bytes $($input)*) };
}
