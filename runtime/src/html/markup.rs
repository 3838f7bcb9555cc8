//! Markup that is known to be safe.

use alloc::{borrow::Cow, string::String};
use core::fmt;

/// Markup that is known to be safe, so that `format_html!` nests it without escaping it again.
///
/// ```
/// use litenc::{Html, format_html};
///
/// let items: Html = ["a<b", "c"].iter().map(|item| format_html!("<li>{item}</li>")).collect();
/// assert_eq!(format_html!("<ul>{items}</ul>").as_str(), "<ul><li>a&lt;b</li><li>c</li></ul>");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Html(Cow<'static, str>);

impl Html {
    /// Takes your word that `markup` is safe and does not end inside a tag, a script or the like.
    ///
    /// ```
    /// let sanitised = String::from("<em>hi</em>");
    /// assert_eq!(litenc::Html::trusted(sanitised).as_str(), "<em>hi</em>");
    /// ```
    #[inline]
    #[must_use]
    pub fn trusted(markup: impl Into<String>) -> Self {
        Self(Cow::Owned(markup.into()))
    }

    /// [`trusted`](Self::trusted) for constants, without an allocation.
    ///
    /// ```
    /// use litenc::{Html, const_html};
    ///
    /// const FOOTER: Html = Html::trusted_static(const_html!("<p>{}</p>", "R&D"));
    /// assert_eq!(FOOTER.as_str(), "<p>R&amp;D</p>");
    /// ```
    #[inline]
    #[must_use]
    pub const fn trusted_static(markup: &'static str) -> Self {
        Self(Cow::Borrowed(markup))
    }

    /// Returns the markup.
    ///
    /// ```
    /// assert_eq!(litenc::format_html!("{}", '<').as_str(), "&lt;");
    /// ```
    #[inline]
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns the markup, as for a response body.
    ///
    /// ```
    /// let body: String = litenc::format_html!("<p>{}", 1).into_string();
    /// assert_eq!(body, "<p>1");
    /// ```
    #[inline]
    #[must_use]
    pub fn into_string(self) -> String {
        self.0.into_owned()
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Not `pad`: a precision could cut through a tag.
        f.write_str(self.as_str())
    }
}

impl AsRef<str> for Html {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl From<Html> for String {
    fn from(html: Html) -> Self {
        html.into_string()
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Self {
        Self(Cow::Owned(parts.into_iter().map(|part| part.0).collect()))
    }
}
