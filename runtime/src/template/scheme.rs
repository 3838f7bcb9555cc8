//! A URL's scheme as a browser finds it, and what follows from each scheme.
//!
//! <https://url.spec.whatwg.org/#concept-basic-url-parser>

use super::step::Schemes;

/// The schemes that templates tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    /// None, so that the page's own applies. That is taken to be `https`.
    Relative,
    /// `http` or `https`
    Http,
    /// `ws` or `wss`
    Socket,
    /// `ftp`
    Ftp,
    /// `file`
    File,
    /// `mailto`
    Mailto,
    /// `tel` or `sms`
    Telephone,
    /// `data`
    Data,
    /// `blob` or `cid`, which name something that came with the page or the mail.
    Attached,
    /// Any other.
    Other,
}

impl Scheme {
    /// The scheme, and the rest of the URL. Like a browser, this skips spaces and controls at the
    /// start, and tabs and newlines anywhere.
    #[must_use]
    #[inline]
    pub const fn split(url: &[u8]) -> (Self, &[u8]) {
        // Nearly all links start in one of these ways.
        match url {
            [b'/', ..] => (Self::Relative, url),
            [b'h', b't', b't', b'p', b's', b':', rest @ ..]
            | [b'h', b't', b't', b'p', b':', rest @ ..] => (Self::Http, rest),
            _ => Self::split_any(url),
        }
    }

    const fn split_any(mut url: &[u8]) -> (Self, &[u8]) {
        while let [0..=b' ', later @ ..] = url {
            url = later;
        }
        // No name below is this long, so that one which was cut off matches none of them.
        let (mut name, mut len, mut rest) = ([0; 7], 0, url);
        while let [byte, later @ ..] = rest {
            rest = later;
            match (*byte, len) {
                (b'\t' | b'\n' | b'\r', _) => {}
                (b':', 1..) => return (Self::named(name.split_at(len).0), rest),
                (b'A'..=b'Z' | b'a'..=b'z', _) | (b'0'..=b'9' | b'+' | b'-' | b'.', 1..) => {
                    if len < name.len() {
                        name[len] = byte.to_ascii_lowercase();
                        len += 1;
                    }
                }
                _ => break,
            }
        }
        (Self::Relative, url)
    }

    const fn named(name: &[u8]) -> Self {
        match name {
            b"http" | b"https" => Self::Http,
            b"ws" | b"wss" => Self::Socket,
            b"ftp" => Self::Ftp,
            b"file" => Self::File,
            b"mailto" => Self::Mailto,
            b"tel" | b"sms" => Self::Telephone,
            b"data" => Self::Data,
            b"blob" | b"cid" => Self::Attached,
            _ => Self::Other,
        }
    }

    /// Whether the URL Standard calls the scheme special.
    #[must_use]
    pub const fn is_special(self) -> bool {
        matches!(self, Self::Relative | Self::Http | Self::Socket | Self::Ftp | Self::File)
    }

    /// Whether a browser writes the query in the page's charset. Otherwise it is always UTF-8.
    #[must_use]
    pub const fn takes_legacy_charset(self) -> bool {
        self.is_special() && !matches!(self, Self::Socket)
    }

    /// Whether the query is read as a form is, with `+` for a space.
    #[must_use]
    pub const fn reads_plus_as_space(self) -> bool {
        matches!(self, Self::Relative | Self::Http | Self::Socket)
    }

    /// Of this many slashes after the scheme, how many come before the host. `None` if the URL has
    /// no host.
    #[must_use]
    pub const fn slashes_before_host(self, slashes: usize) -> Option<usize> {
        match self {
            Self::Http | Self::Socket | Self::Ftp => Some(slashes),
            _ if slashes < 2 => None,
            Self::Relative => Some(slashes),
            _ => Some(2),
        }
    }

    /// Whether the host would follow this scheme, `rest` and one more slash.
    pub(super) const fn awaits_host(self, mut rest: &[u8]) -> bool {
        let mut slashes = 1;
        while let [byte, later @ ..] = rest {
            match byte {
                b'/' | b'\\' => slashes += 1,
                b'\t' | b'\n' | b'\r' => {}
                _ => return false,
            }
            rest = later;
        }
        matches!(self.slashes_before_host(slashes), Some(skipped) if skipped == slashes)
    }
}

/// Where the path starts in a host, or in a URL that has one.
pub(super) const fn path_start(url: &[u8]) -> Option<usize> {
    let mut rest = Scheme::split(url).1;
    while let [b'/' | b'\\', later @ ..] = rest {
        rest = later;
    }
    while let [byte, later @ ..] = rest {
        if let b'/' | b'\\' = byte {
            return Some(url.len() - rest.len());
        }
        rest = later;
    }
    None
}

/// Whether loading `url` in this kind of place cannot run code.
#[inline]
pub(super) const fn is_safe(url: &str, schemes: Schemes) -> bool {
    use Scheme::*;
    match (Scheme::split(url.as_bytes()), schemes) {
        ((Relative | Http | Ftp | Mailto | Telephone, _), _) | (_, Schemes::ForName) => true,
        (_, Schemes::ForPage) | ((Socket | File | Other, _), _) => false,
        ((Attached, _), _) => true,
        ((Data, rest), _) => match rest.split_at_checked("image/".len()) {
            Some((start, _)) => start.eq_ignore_ascii_case(b"image/"),
            None => false,
        },
    }
}
