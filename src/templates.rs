//! The macros that fill a template.

/// Builds a URL, encoding each value for the place where it stands. Gives a
/// `Result<String, `[`Error`](crate::Error)`>`.
///
/// Holes and arguments are those of `format!`. After them, `; charset = "GBK"` sets the query's charset.
///
/// | a hole | takes | and writes it |
/// |---|---|---|
/// | in a path segment | any `Display` | with [`UNRESERVED`](crate::percent::UNRESERVED) |
/// | `{x:path}` | the same | the same, but for its slashes |
/// | in a query | the same | with [`FORM`](crate::percent::FORM) |
/// | that is a query's whole value | also an `Option`, a list or bytes | as no pair, or one for each item |
/// | in a fragment, or after `mailto:` or `tel:` | any `Display` | with `UNRESERVED`; an address keeps `@`, a number `+` |
/// | `{x:raw}`, the only kind allowed in a scheme, host or port | a value that you trust | as it is |
///
/// # Errors
///
/// If a path segment comes out empty, `.` or `..`, a `:raw` value would swallow what follows it, the
/// charset lacks a character, or a value's `Display` fails.
///
/// ```
/// use litenc::format_url;
///
/// let (base, user, page) = ("https://example.com", "a/b", None::<u32>);
/// let url = format_url!("{base:raw}/users/{user}?tag={tags}&page={page}", tags = ["x y", "z"])?;
/// assert_eq!(url, "https://example.com/users/a%2Fb?tag=x+y&tag=z");
/// assert!(format_url!("/users/{}/delete", "..").is_err());
/// # Ok::<(), litenc::Error>(())
/// ```
#[cfg_attr(docsrs, doc(cfg(feature = "alloc")))]
#[macro_export]
macro_rules! format_url {
    ($($input:tt)*) => { $crate::__litenc_format!(format_url $($input)*) };
}

/// Builds [`Html`](crate::Html), encoding each value for the place where it stands.
///
/// Holes and arguments are those of `format!`. After them, `; charset = "GBK"` sets the charset of
/// queries in URL attributes.
///
/// | a hole | is written |
/// |---|---|
/// | in text | escaped; an `Html` value, or a list or `Option` of them, as it is |
/// | in `<title>`, `<textarea>` or a quoted attribute | escaped |
/// | at the start of a URL attribute | escaped, if it is relative or `http`, `https`, `mailto` or `tel` |
/// | further on in a URL attribute | as by [`format_url!`] |
/// | anywhere that no escaping is safe | not at all: it is a compile error |
///
/// A URL that is unsafe or cannot be built becomes `about:invalid#litenc`.
///
/// # Panics
///
/// As `format!` does, if the `Display` of a value outside a URL returns an error.
///
/// ```
/// use litenc::format_html;
///
/// let q = "a&b";
/// let link = format_html!(r#"<a href="/search?q={q}">{q}</a>"#);
/// assert_eq!(link.as_str(), r#"<a href="/search?q=a%26b">a&amp;b</a>"#);
///
/// let image = format_html!(r#"<img src="{}">"#, "javascript:f()");
/// assert_eq!(image.as_str(), r#"<img src="about:invalid#litenc">"#);
/// ```
#[cfg_attr(docsrs, doc(cfg(feature = "alloc")))]
#[macro_export]
macro_rules! format_html {
    ($($input:tt)*) => { $crate::__litenc_format!(format_html $($input)*) };
}

/// [`format_url!`] over literals, which expands to a literal. Its errors are compile errors.
///
/// ```
/// const SEARCH: &str = litenc::const_url!("/search?hl=zh-CN&q={q}", q = "google 秘密"; charset = "GBK");
/// assert_eq!(SEARCH, "/search?hl=zh-CN&q=google+%C3%D8%C3%DC");
/// ```
#[macro_export]
macro_rules! const_url {
    ($($input:tt)*) => { $crate::__private::expand!($crate const_url $($input)*) };
}

/// [`format_html!`] over literals, which expands to a string literal.
///
/// ```
/// const HELP: &str = litenc::const_html!(r#"<a href="/wiki/{0}">{0}</a>"#, "Q&A");
/// assert_eq!(HELP, r#"<a href="/wiki/Q%26A">Q&amp;A</a>"#);
/// ```
#[macro_export]
macro_rules! const_html {
    ($($input:tt)*) => { $crate::__private::expand!($crate const_html $($input)*) };
}

/// Lets the compiler find the commas between arguments, which can be any expressions.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __litenc_format {
    ($name:ident $($argument:expr),* $(,)? $(; $($option:tt)*)?) => {
        $crate::__private::expand!($crate $name $($argument),* ; $($($option)*)?)
    };
}

#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __litenc_format {
    ($($input:tt)*) => {
        ::core::compile_error!(
            "this macro needs the `alloc` feature of litenc, which is turned off"
        )
    };
}
