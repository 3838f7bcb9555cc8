//! The macros that fill a template.

exported_macro! {
    /// Builds a URL, encoding each value for the place where it stands. Gives a
    /// `Result<String, `[`Error`](crate::Error)`>`.
    ///
    /// Holes and arguments are those of `format!`, and a hole may name fields, as `{user.id}` does.
    /// After the arguments and a `;`, `charset = "GBK"` and `set = UNRESERVED` choose how values in the
    /// query are encoded.
    ///
    /// | a hole | takes | and writes it |
    /// |---|---|---|
    /// | in a path segment | any `Display` | with [`UNRESERVED`](crate::percent::UNRESERVED) |
    /// | `{x:path}` | the same | the same, but for its slashes |
    /// | in a query | the same | with [`FORM`](crate::percent::FORM), or `UNRESERVED` where `+` is no space |
    /// | that is a query's whole value | also an `Option`, a list or bytes | as no pair, or one for each item |
    /// | `{x:query}`, standing as a pair | a query, or an `Option` of one | tidied, and not encoded again |
    /// | in a fragment, or after `mailto:` or `tel:` | any `Display` | with `UNRESERVED`; an address keeps its `@`, a number `+()*` |
    /// | that is the port | an integer | as it is |
    /// | `{x:raw}`, the only kind allowed in a scheme or host | a value that you trust | as it is, but for slashes at its end if `/` follows |
    ///
    /// # Errors
    ///
    /// If a path segment comes out empty, `.` or `..` or would be the host, a `:raw` value before the
    /// query would swallow what follows it, a port is out of range, the charset lacks a character, or a
    /// value's `Display` fails.
    ///
    /// # Examples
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
    macro_rules! format_url {
        ($($input:tt)*) => { $crate::__litenc_format!(format_url $($input)*) };
    }
    shown as ($template:expr $(, $argument:expr)* $(, $name:ident = $named:expr)*)
    shown as ($template:expr $(, $argument:expr)*; $($option:ident = $value:expr),+)
}

exported_macro! {
    /// Builds [`Html`](crate::Html), encoding each value for the place where it stands.
    ///
    /// It takes the holes, arguments and options of [`format_url!`]. The
    /// [manual](crate::guide::templates) has every place.
    ///
    /// | a hole | takes |
    /// |---|---|
    /// | in text or a quoted attribute | any `Display`, escaped; between tags, `Html` goes in as it is |
    /// | that is an attribute's whole value | also an `Option`, whose `None` leaves the attribute out |
    /// | that is a boolean attribute, such as `checked` | a `bool` |
    /// | at the start of a URL attribute | a link with a safe scheme, or a [`TrustedUrl`](crate::TrustedUrl) |
    /// | further on in a URL attribute | what `format_url!` takes |
    /// | in `style`, after `property:` | any `Display`, with CSS escapes |
    /// | that is a JSON `<script>`'s content | any `Display`, with JSON escapes |
    /// | in a script or a handler | an integer or a `bool` |
    /// | anywhere that no escaping is safe | nothing: it is a compile error |
    ///
    /// A URL that is unsafe or cannot be built becomes `about:invalid#litenc`.
    ///
    /// # Panics
    ///
    /// As `format!` does, if the `Display` of a value outside a URL returns an error.
    ///
    /// # Examples
    ///
    /// ```
    /// use litenc::format_html;
    ///
    /// let q = "a&b";
    /// let link = format_html!(r#"<a href="/search?q={q}">{q}</a>"#);
    /// assert_eq!(link, r#"<a href="/search?q=a%26b">a&amp;b</a>"#);
    ///
    /// let image = format_html!(r#"<img src="{}">"#, "javascript:f()");
    /// assert_eq!(image, r#"<img src="about:invalid#litenc">"#);
    /// ```
    #[cfg_attr(docsrs, doc(cfg(feature = "alloc")))]
    macro_rules! format_html {
        ($($input:tt)*) => { $crate::__litenc_format!(format_html $($input)*) };
    }
    shown as ($template:expr $(, $argument:expr)* $(, $name:ident = $named:expr)*)
    shown as ($template:expr $(, $argument:expr)*; $($option:ident = $value:expr),+)
}

exported_macro! {
    /// Adds to the end of an [`Html`](crate::Html), or of a `&mut Html`, what [`format_html!`] would
    /// give. A page that is written this way needs one buffer, however many rows it has.
    ///
    /// Each call is checked alone. It may leave elements open, but has to end outside any tag, comment,
    /// script or `<svg>`.
    ///
    /// # Panics
    ///
    /// Where `format_html!` does. After that, or any panic of a value, the page is as it was.
    ///
    /// # Examples
    ///
    /// ```
    /// use litenc::{Html, write_html};
    ///
    /// let mut page = Html::new();
    /// write_html!(page, "<select>");
    /// for size in ["S", "M"] {
    ///     write_html!(page, r#"<option selected="{}">{size}"#, size == "M");
    /// }
    /// write_html!(page, "</select>");
    /// assert_eq!(page, "<select><option>S<option selected>M</select>");
    /// ```
    #[cfg_attr(docsrs, doc(cfg(feature = "alloc")))]
    macro_rules! write_html {
        ($($input:tt)*) => { $crate::__litenc_format!(write_html $($input)*) };
    }
    shown as ($page:expr, $template:expr $(, $argument:expr)* $(, $name:ident = $named:expr)*)
    shown as ($page:expr, $template:expr $(, $argument:expr)*; $($option:ident = $value:expr),+)
}

exported_macro! {
    /// [`format_url!`] over literals and `const` items, which gives a `&'static str`. Its errors are
    /// compile errors. With literals alone, it expands to one literal.
    ///
    /// # Examples
    ///
    /// ```
    /// const BASE: &str = "https://api.example.com";
    /// const SEARCH: &str = litenc::const_url!("{BASE:raw}/search?q={q}", q = "秘密");
    /// assert_eq!(SEARCH, "https://api.example.com/search?q=%E7%A7%98%E5%AF%86");
    /// ```
    macro_rules! const_url {
        ($($input:tt)*) => { $crate::__private::expand!($crate const_url $($input)*) };
    }
    shown as ($template:expr $(, $argument:expr)* $(, $name:ident = $named:expr)*)
    shown as ($template:expr $(, $argument:expr)*; $($option:ident = $value:expr),+)
}

exported_macro! {
    /// [`format_html!`] over literals and `const` items, which gives a `&'static str`. A link that is
    /// unsafe or cannot be built is a compile error. With literals alone, it expands to one literal.
    ///
    /// # Examples
    ///
    /// ```
    /// const TOPIC: &str = "Q&A";
    /// const HELP: &str = litenc::const_html!(r#"<a href="/wiki/{TOPIC}">{TOPIC}</a>"#);
    /// assert_eq!(HELP, r#"<a href="/wiki/Q%26A">Q&amp;A</a>"#);
    /// ```
    macro_rules! const_html {
        ($($input:tt)*) => { $crate::__private::expand!($crate const_html $($input)*) };
    }
    shown as ($template:expr $(, $argument:expr)* $(, $name:ident = $named:expr)*)
    shown as ($template:expr $(, $argument:expr)*; $($option:ident = $value:expr),+)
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
