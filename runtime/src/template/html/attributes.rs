//! What a browser does with each attribute's value.

use super::{outline::lists, tokens::Tag};
use crate::template::{scheme::is_one_of, url::Setting};

pub(super) enum Role {
    Text,
    Url(Setting),
    /// Why no value may go in, and what to write instead.
    Refused(&'static str),
}

const BOOLEAN: &str = "allowfullscreen async autofocus autoplay checked controls defer disabled \
    formnovalidate inert ismap itemscope loop multiple muted nomodule novalidate open playsinline \
    readonly required reversed selected";

/// The role of the tag's attribute at `index`.
pub(super) fn role(tag: &Tag<'_>, index: usize) -> Role {
    let name = &*tag.attributes[index].name;
    // The first of two attributes with one name wins.
    let position = |name: &str| tag.attributes.iter().position(|attribute| attribute.name == name);
    if tag.is_end || position(name) != Some(index) {
        return Role::Refused(
            "which is repeated or on an end tag, so browsers ignore it; remove it",
        );
    }
    match (&*tag.name, name) {
        _ if name.starts_with("on") => Role::Refused(
            "which runs as script; put the value in a `data-` attribute and read it from there",
        ),
        (_, "style") => Role::Refused("which is read as CSS; choose a `class` instead"),
        (_, "srcdoc") => {
            Role::Refused("which is read as a page; serve that page, and link to it in `src`")
        }
        (_, "srcset" | "imagesrcset" | "ping" | "itemtype" | "archive") => Role::Refused(
            "a list of URLs to which a value could add; use an attribute with one URL, such as `src`",
        ),
        ("meta", "http-equiv" | "content") if position("http-equiv").is_some() => {
            Role::Refused("which acts as an HTTP header; send the header instead")
        }
        ("animate" | "set", "attributename" | "to" | "from" | "by" | "values") => {
            Role::Refused("which can set any other attribute; write its value in the template")
        }
        ("script", "type" | "language") | ("iframe", "sandbox") => {
            Role::Refused("which decides what may run; write its value in the template")
        }
        _ if lists(BOOLEAN, name) => Role::Refused(
            "which is on whatever its value, even `false`; choose between two templates",
        ),
        ("link", "href")
            if position("rel").is_some_and(|rel| only_links(tag.attributes[rel].value)) =>
        {
            Role::Url(Setting::Link)
        }
        ("script" | "iframe" | "frame" | "embed", "src")
        | ("script" | "base" | "link" | "use", "href" | "xlink:href")
        | ("object", "data" | "classid")
        | ("applet" | "embed", "code")
        | (_, "codebase" | "manifest") => Role::Url(Setting::Code),
        (_, "href" | "src" | "action" | "formaction" | "cite" | "poster" | "itemid")
        | (_, "background" | "longdesc" | "xlink:href") => Role::Url(Setting::Link),
        _ => Role::Text,
    }
}

/// Whether a `<link>` with this `rel` loads neither a style sheet nor a script.
fn only_links(rel: &str) -> bool {
    const INERT: &[&str] = &[
        "alternate", "apple-touch-icon", "author", "canonical", "help", "icon", "license", "me",
        "next", "prev", "shortcut",
    ];
    rel.split_ascii_whitespace().all(|relation| is_one_of(relation, INERT))
}
