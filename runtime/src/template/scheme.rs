//! Where a browser finds a URL's scheme and host.
//!
//! <https://url.spec.whatwg.org/#concept-basic-url-parser>

pub(super) fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|listed| listed.eq_ignore_ascii_case(name))
}

/// Whether a browser deletes this character wherever it is in a URL.
pub(super) fn is_ignored(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r')
}

fn continues_scheme(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.')
}

/// The scheme and what follows its colon, in a URL without [ignored](is_ignored) characters.
pub(super) fn split(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_at(url.find(|c| !continues_scheme(c))?);
    scheme
        .starts_with(|c: char| c.is_ascii_alphabetic())
        .then_some((scheme, rest.strip_prefix(':')?))
}

pub(super) fn is_special(scheme: &str) -> bool {
    is_one_of(scheme, &["http", "https", "ws", "wss", "ftp", "file"])
}

/// Where the host starts, if there is one. A relative URL is taken to have a special base.
pub(super) fn host_start(url: &str) -> Option<usize> {
    let (scheme, rest) = split(url).map_or((None, url), |(scheme, rest)| (Some(scheme), rest));
    let slashes = rest.len() - rest.trim_start_matches(['/', '\\']).len();
    let skipped = match scheme {
        Some(scheme) if is_special(scheme) && !is_one_of(scheme, &["file"]) => slashes,
        _ if slashes < 2 => return None,
        Some(_) => 2,
        None => slashes,
    };
    Some(url.len() - rest.len() + skipped)
}

/// Whether following this link cannot run code: it is relative, or its scheme is a known one.
#[inline]
pub(super) fn is_safe_link(url: &str) -> bool {
    const SAFE: [&str; 4] = ["https:", "http:", "mailto:", "tel:"];
    if url.starts_with(SAFE[0]) || url.starts_with('/') {
        return true;
    }
    let seen = url.trim_start_matches(|c| c <= ' ').chars().filter(|&c| !is_ignored(c));
    let has_scheme = seen.clone().next().is_some_and(|c| c.is_ascii_alphabetic())
        && seen.clone().find(|&c| !continues_scheme(c)) == Some(':');
    let starts_with =
        |safe: &str| seen.clone().take(safe.len()).map(|c| c.to_ascii_lowercase()).eq(safe.chars());
    !has_scheme || SAFE.into_iter().any(starts_with)
}
