//! Percent-encoding of a charset's bytes.

use super::{Charset, unescape::Stream};
use crate::error::{Error, Fault};
use crate::output::{Encode, slice, stream};
use crate::percent::Codec;
use core::convert::Infallible;
#[cfg(feature = "alloc")]
use {
    super::encode::encode_until_unmappable,
    crate::inline_str::InlineStr,
    crate::output::{Decode, Kernel, heap},
    crate::percent::Decoder,
    alloc::{borrow::Cow, string::String},
};

/// A [`Codec`] whose escapes stand for a legacy charset's bytes, so that encoding can fail.
///
/// Browsers use a page's charset only in queries and forms; paths are always UTF-8.
///
/// ```
/// use litenc::{Charset, percent};
///
/// const GBK_FORM: percent::CharsetCodec = percent::FORM.charset(Charset::GBK);
///
/// assert_eq!(GBK_FORM.encode("google 秘密")?, "google+%C3%D8%C3%DC");
/// assert_eq!(GBK_FORM.decode("google+%C3%D8%C3%DC")?, "google 秘密");
/// # Ok::<(), litenc::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CharsetCodec {
    pub(crate) codec: Codec,
    pub(crate) charset: Charset,
}

impl Codec {
    /// Returns this codec over another charset than UTF-8. See [`CharsetCodec`] for an example.
    #[inline]
    #[must_use]
    pub const fn charset(self, charset: Charset) -> CharsetCodec {
        CharsetCodec { codec: self, charset }
    }
}

/// Adjusting the codec, before or after its charset is chosen.
///
/// ```
/// use litenc::{Charset, percent};
///
/// let late = percent::FORM.charset(Charset::GBK).keep("/").also_escape("*").lowercase_hex().strict();
/// let early = percent::FORM.keep("/").also_escape("*").lowercase_hex().strict();
/// assert_eq!(late, early.charset(Charset::GBK));
/// ```
impl CharsetCodec {
    /// See [`Codec::keep`].
    #[must_use]
    #[track_caller]
    pub const fn keep(self, characters: &str) -> Self {
        self.codec.keep(characters).charset(self.charset)
    }

    /// See [`Codec::also_escape`].
    #[must_use]
    pub const fn also_escape(self, characters: &str) -> Self {
        self.codec.also_escape(characters).charset(self.charset)
    }

    /// See [`Codec::lowercase_hex`].
    #[must_use]
    pub const fn lowercase_hex(self) -> Self {
        self.codec.lowercase_hex().charset(self.charset)
    }

    /// See [`Codec::strict`].
    #[must_use]
    pub const fn strict(self) -> Self {
        self.codec.strict().charset(self.charset)
    }

    #[cfg(feature = "alloc")]
    pub(crate) const fn for_fields(self) -> Self {
        self.codec.for_fields().charset(self.charset)
    }
}

impl CharsetCodec {
    /// Encodes text. Borrows if nothing changes.
    ///
    /// # Errors
    ///
    /// If the charset lacks a character, or would give another one back for it.
    ///
    /// ```
    /// let gbk = litenc::percent::FORM.charset(litenc::Charset::GBK);
    /// assert_eq!(gbk.encode("a😀").unwrap_err().offset(), Some(1));
    /// ```
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn encode<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, Error> {
        if !Encode(&self.codec).changes(text.as_bytes()) && self.charset.is_ascii_compatible() {
            return Ok(Cow::Borrowed(text));
        }
        if self.charset.leaves_alone(text) {
            return Ok(self.codec.encode(text));
        }
        let mut out = String::new();
        self.append(text, &mut out)?;
        Ok(Cow::Owned(out))
    }

    /// Encodes as a browser does: a character that the charset lacks becomes an escaped `&#N;`,
    /// whatever the codec keeps, and one that it confuses with another becomes that.
    ///
    /// ```
    /// let gbk = litenc::percent::FORM.charset(litenc::Charset::GBK);
    /// assert_eq!(gbk.encode_lossy("a😀"), "a%26%23128512%3B");
    /// ```
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn encode_lossy<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.charset.leaves_alone(text) {
            return self.codec.encode(text);
        }
        let for_references = self.codec.also_escape("&#;");
        // One encoder serves the whole text, because ISO-2022-JP's has state.
        let mut encoder = self.charset.0.new_encoder();
        let (mut rest, mut out) = (text, String::new());
        while let Some((c, end)) = encode_until_unmappable(&mut encoder, rest, &mut |bytes| {
            self.codec.encode_bytes_into(bytes, &mut out);
        }) {
            let mut reference = InlineStr::<10>::new();
            for_references
                .encode_into(reference.text("&#").decimal(c as usize).text(";").as_str(), &mut out);
            rest = &rest[end..];
        }
        Cow::Owned(out)
    }

    /// Encodes text onto the end of `out`.
    ///
    /// # Errors
    ///
    /// As [`encode`](Self::encode); `out` is then as it was.
    ///
    /// ```
    /// let mut url = String::from("?q=");
    /// litenc::percent::FORM.charset(litenc::Charset::EUC_KR).encode_into("한", &mut url)?;
    /// assert_eq!(url, "?q=%C7%D1");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    pub fn encode_into(&self, text: &str, out: &mut String) -> Result<(), Error> {
        Ok(heap::atomically(out, |out| self.append(text, out))?)
    }

    /// Encodes text into the start of `buffer`.
    ///
    /// # Errors
    ///
    /// If the result does not fit, and where [`encode`](Self::encode) fails.
    ///
    /// ```
    /// let korean = litenc::percent::FORM.charset(litenc::Charset::EUC_KR);
    /// assert_eq!(korean.encode_to_slice("한", &mut [0; 8])?, "%C7%D1");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    pub fn encode_to_slice<'b>(&self, text: &str, buffer: &'b mut [u8]) -> Result<&'b str, Error> {
        Ok(slice::join(buffer, |sink| {
            self.transcode(text, |bytes| {
                let Ok(()) = stream::text(&Encode(&self.codec), bytes, |piece| {
                    sink(piece);
                    Ok::<_, Infallible>(())
                });
            })
        })?)
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn append(&self, text: &str, out: &mut String) -> Result<(), Fault> {
        self.transcode(text, |bytes| self.codec.encode_bytes_into(bytes, out))
    }

    #[inline]
    fn transcode(&self, text: &str, mut sink: impl FnMut(&[u8])) -> Result<(), Fault> {
        if self.charset.leaves_alone(text) {
            sink(text.as_bytes());
            return Ok(());
        }
        self.charset.encode_exactly(text, &mut sink)
    }
}

impl CharsetCodec {
    /// Decodes text. Borrows if nothing changes. Non-ASCII characters that were never escaped stand
    /// for themselves.
    ///
    /// # Errors
    ///
    /// If the bytes are not text in the charset, or a strict codec meets a stray `%`.
    ///
    /// ```
    /// let gbk = litenc::percent::FORM.charset(litenc::Charset::GBK);
    /// assert_eq!(gbk.decode("%C8f岁")?, "萬岁");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn decode<'a>(&self, encoded: &'a str) -> Result<Cow<'a, str>, Error> {
        Ok(self.decode_cow(encoded, false)?)
    }

    /// Decodes as a browser does: bytes that are not text become U+FFFD, and a stray `%` stays.
    ///
    /// ```
    /// let gbk = litenc::percent::FORM.charset(litenc::Charset::GBK);
    /// assert_eq!(gbk.decode_lossy("a%C8"), "a\u{FFFD}");
    /// ```
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn decode_lossy<'a>(&self, encoded: &'a str) -> Cow<'a, str> {
        self.decode_cow(encoded, true).unwrap_or_else(|_| unreachable!("lossy decoding of a `str`"))
    }

    /// Decodes text onto the end of `out`.
    ///
    /// # Errors
    ///
    /// As [`decode`](Self::decode); `out` is then as it was.
    ///
    /// ```
    /// let mut text = String::new();
    /// litenc::percent::FORM.charset(litenc::Charset::SHIFT_JIS).decode_into("%83A", &mut text)?;
    /// assert_eq!(text, "ア");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    pub fn decode_into(&self, encoded: &str, out: &mut String) -> Result<(), Error> {
        Ok(heap::atomically(out, |out| {
            self.decode_to(encoded, false, &mut |text| out.push_str(text))
        })?)
    }

    /// Decodes text into the start of `buffer`.
    ///
    /// # Errors
    ///
    /// If the result does not fit, and where [`decode`](Self::decode) fails.
    ///
    /// ```
    /// let japanese = litenc::percent::FORM.charset(litenc::Charset::SHIFT_JIS);
    /// assert_eq!(japanese.decode_to_slice("%83A", &mut [0; 3])?, "ア");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    pub fn decode_to_slice<'b>(
        &self,
        encoded: &str,
        buffer: &'b mut [u8],
    ) -> Result<&'b str, Error> {
        Ok(slice::join(buffer, |sink| self.decode_to(encoded, false, sink))?)
    }

    /// Returns a [`Decoder`] for input that arrives in chunks.
    ///
    /// ```
    /// let mut decoder = litenc::percent::FORM.charset(litenc::Charset::GBK).decoder();
    /// let mut text = String::new();
    /// decoder.push("%C8", &mut text)?;
    /// decoder.push("f", &mut text)?;
    /// decoder.finish(&mut text)?;
    /// assert_eq!(text, "萬");
    /// # Ok::<(), litenc::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn decoder(&self) -> Decoder {
        Decoder::legacy(Stream::new(self, false))
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn decode_cow<'a>(
        &self,
        encoded: &'a str,
        lossy: bool,
    ) -> Result<Cow<'a, str>, Fault> {
        let src = encoded.as_bytes();
        let kernel = Decode(&self.codec);
        let unescaped = match kernel.changes(src) {
            true => heap::short_ascii(&kernel, src).map(Cow::Owned),
            false => Some(Cow::Borrowed(encoded)),
        };
        // ISO-2022-JP gives meaning to three ASCII controls.
        if let Some(text) = unescaped
            && (self.charset.is_ascii_compatible() || self.charset.is_plain(text.as_bytes()))
        {
            return Ok(text);
        }
        let mut out = String::with_capacity(src.len());
        self.decode_to(encoded, lossy, &mut |text| out.push_str(text))?;
        Ok(if out == encoded { Cow::Borrowed(encoded) } else { Cow::Owned(out) })
    }

    fn decode_to(
        &self,
        encoded: &str,
        lossy: bool,
        sink: &mut dyn FnMut(&str),
    ) -> Result<(), Fault> {
        Stream::new(self, lossy).decode(encoded.as_bytes(), 0, true, sink)
    }
}

/// Binary data has no charset, so these are [`Codec`]'s own methods.
///
/// ```
/// let gbk = litenc::percent::FORM.charset(litenc::Charset::GBK);
/// assert_eq!(gbk.encode_bytes(&gbk.decode_bytes("%c3%d8")?), "%C3%D8");
/// # Ok::<(), litenc::Error>(())
/// ```
#[cfg(feature = "alloc")]
impl CharsetCodec {
    /// See [`Codec::encode_bytes`].
    #[must_use]
    pub fn encode_bytes<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.codec.encode_bytes(bytes)
    }

    /// See [`Codec::decode_bytes`].
    ///
    /// # Errors
    ///
    /// Only if a strict codec meets a stray `%`.
    pub fn decode_bytes<'a>(
        &self,
        encoded: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> Result<Cow<'a, [u8]>, Error> {
        self.codec.decode_bytes(encoded)
    }
}
