//! The steps that fill a template. A new kind goes in here, and the compiler then points to the
//! writer's `match`, which is the only one that has to know them all.

/// An action, and the text of the template that it needs, if any. That text is encoded already.
///
/// Expansions spell out many of these, and the compiler checks a tuple faster than a struct.
pub type Step<'a> = (Action, &'a str);

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Writes the step's text.
    Write,
    /// Notes or checks something between two pieces of output.
    Do(Cue),
    /// Writes the next hole's value.
    Fill(Place),
    /// The same for a hole that is a whole attribute value, which `None` drops. The step's text
    /// opens the attribute, as ` title="` does.
    FillAttribute(Place),
}

/// Where a hole stands, which decides how its value is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Between tags, where `Html` goes in as it is.
    Content,
    /// Wherever else HTML escaping is enough. In a script it is, since only digits, `-`, `true` and
    /// `false` get there.
    Escaped,
    /// The whole content of a JSON `<script>`.
    Json,
    /// A property's value in a `style` attribute.
    Css,
    /// The whole value of `hx-vals` and the like.
    HtmxJson,
    /// A boolean attribute. The step's text is its name.
    Flag,
    /// An attribute that takes a `bool` or text, such as `hidden`.
    Hidden,
    /// A `:raw` hole.
    Raw(Next),
    /// The start of a URL attribute.
    Link(Schemes, Next),
    /// All of a URL attribute, which then needs no cues around it.
    WholeLink(Schemes),
    /// A part of a URL that needs nothing but percent-encoding.
    Encoded(UrlPart),
    /// A whole path segment.
    Segment,
    /// A URL's port.
    Port,
    /// A query's whole value. The step's text is the pair's `name=`.
    Pair,
    /// The same where the name has holes, between [`Cue::BeginPair`] and [`Cue::EndPair`].
    PairValue,
    /// A `:query` hole.
    WholeQuery,
}

/// A step without a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// A URL attribute's value started this many bytes ago.
    BeginUrl(usize),
    /// Replaces the URL if it could not be built.
    EndUrl,
    /// The same for one URL of a `srcset`.
    EndSrcsetUrl,
    /// Looks at the URL's scheme, which decides how the query is encoded.
    ReadScheme,
    /// A `/` comes next, which settles the scheme. Reads that, and fails if the host would follow.
    RefuseHost,
    /// Starts a path segment that is more than one hole.
    BeginSegment,
    /// Fails if the segment is empty, `.` or `..`.
    EndSegment,
    /// The same for each segment around a `:path` hole. With `true`, a `/` may end them.
    EndSegments(bool),
    /// Writes `?` or `&`, whichever is due.
    BeginPair,
    /// Takes the pair back if it got no value.
    EndPair,
    /// Writes `?` if the URL is empty so far.
    EndQuery,
    /// Writes the step's text if the query is (`true`) or is not (`false`) in a legacy charset.
    WriteIfLegacy(bool),
    /// Starts the content of a `<pre>` or `<textarea>`.
    BeginPre,
    /// Keeps the parser from dropping that content's first newline. With `true`, the template ends
    /// here, so that the content may yet come from the next one.
    EndPre(bool),
}

/// The parts of a URL that differ in their encoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UrlPart {
    /// Any part that has no variant of its own.
    Component,
    /// A `:path` hole.
    Segments,
    /// A name or value in a query.
    Query,
    /// A mail address, with its own `@`.
    Address,
    /// What follows `tel:`.
    Phone,
    /// What precedes the comma in a `data:` URL.
    MediaType,
}

/// What the template has after a value that is URL syntax.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Next {
    AtEnd,
    /// The value's step then does the work of [`Cue::RefuseHost`] too.
    BeforeSlash,
    /// A `:` and a hole for the port.
    BeforePort,
    /// Any other text before the query.
    BeforePath,
    BeforeQuery,
    BeforeFragment,
}

/// The schemes that a link's value may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Schemes {
    /// Those that cannot run code when the link is followed.
    ForPage,
    /// Those, and the ones that hold an image in the page.
    ForImage,
    /// The same, in a list where white space and commas separate URLs.
    ForSrcset,
    /// All, because nothing loads the URL.
    ForName,
}

impl Action {
    /// Whether the action takes the next hole's value.
    #[must_use]
    pub const fn has_value(self) -> bool {
        matches!(self, Self::Fill(_) | Self::FillAttribute(_))
    }
}

impl Place {
    /// Whether a value that cannot be written makes a URL invalid.
    #[cfg(feature = "alloc")]
    pub(super) const fn is_in_url(self) -> bool {
        use Place::*;
        match self {
            Content | Escaped | Json | Css | HtmxJson | Flag | Hidden => false,
            Raw(_) | Link(..) | WholeLink(_) | Encoded(_) | Segment | Port => true,
            Pair | PairValue | WholeQuery => true,
        }
    }
}
