//! The macros that take text and options: parsing a call, and handing it to the runtime.

use crate::arguments::{self, Expr};
use crate::catalog::{Kind, Macro};
use crate::expansion::Expansion;
use crate::input::{Input, Why};
use crate::literal::Literal;
use crate::options::Options;
use litenc_runtime::Error;
use litenc_runtime::constant::{MAX_INPUT, TOO_LONG, check_no_nul};
use proc_macro2::{Delimiter, Span, TokenStream};

pub(crate) struct Call {
    pub(crate) called: &'static Macro,
    /// One input. For `form_encode!`, names and values in turn, or else one `const` list of pairs.
    pub(crate) inputs: Vec<Input>,
    pub(crate) options: Options,
}

impl Call {
    pub(crate) fn parse(
        expansion: &mut Expansion,
        called: &'static Macro,
        input: TokenStream,
        span: Span,
    ) -> syn::Result<Self> {
        // Templates put a `;` before their options, so people will here too.
        let (first_section, second_section) = arguments::sections(input);
        let mut arguments = arguments::split(first_section)?;
        arguments.extend(arguments::split(second_section)?);
        let (input, options) = match arguments.split_first() {
            None => return Err(syn::Error::new(span, called.usage("the input is missing"))),
            Some((first, _)) if first.name.is_some() => {
                return Err(first.error(called.usage("the input comes first")));
            }
            Some((first, options)) => (&first.value, options),
        };
        let inputs = match called.kind {
            Kind::FormEncode => fields(expansion, called, input)?,
            _ => vec![expansion.input(input, called)?],
        };
        let options = Options::parse(expansion, called, options)?;
        if called.kind == Kind::CharsetBytes && options.charset.is_none() {
            return Err(input.error(called.usage("the `charset` option is missing")));
        }
        Ok(Self { called, inputs, options })
    }

    /// # Panics
    ///
    /// If every input is known.
    pub(crate) fn first_deferred(&self) -> (&Expr, Why) {
        let deferred = self.inputs.iter().find_map(|input| match input {
            Input::Deferred(expr, why) => Some((expr, *why)),
            Input::Known(..) => None,
        });
        deferred.expect("the call was deferred")
    }

    /// Gives the result of a call whose inputs are all known.
    pub(crate) fn evaluate(&self) -> syn::Result<Literal> {
        let mut known = self.inputs.iter().filter_map(|input| match input {
            Input::Known(expr, literal) => Some((expr, literal)),
            Input::Deferred(..) => None,
        });
        if self.called.kind != Kind::FormEncode
            && let Some((expr, literal)) = known.next()
        {
            return self.apply(literal).map_err(|error| expr.error(error));
        }
        // Each field is tried alone first, so that an error is spanned on that one.
        let checked = |(expr, literal): (&Expr, &Literal)| {
            let text = literal.text().and_then(|text| self.url_encode(&text).map(|_| text));
            text.map_err(|error| expr.error(error))
        };
        let fields = known.map(checked).collect::<syn::Result<Vec<_>>>()?;
        let pairs = fields.as_chunks().0.iter().map(|[name, value]| (name, value));
        let charset = self.options.charset;
        let query = match charset {
            None => self.options.codec.encode_pairs(pairs),
            // Nothing is lost here unless `lossy` let it through the check above.
            #[cfg(feature = "charsets")]
            Some(charset) => self.options.codec.charset(charset).encode_pairs_lossy(pairs),
        };
        Ok(Literal::Text(query))
    }

    fn apply(&self, input: &Literal) -> Result<Literal, Error> {
        let Options { codec, escaper: (_, escaper), unescaper, charset, nul, .. } = self.options;
        if self.called.kind == Kind::UrlEncode && input.is_binary() && charset.is_none() {
            return Ok(Literal::Text(codec.encode_bytes(&input.bytes()).into()));
        }
        let mut text = input.text()?;
        if nul {
            check_no_nul(&text)?;
            text.push('\0');
        }
        Ok(match self.called.kind {
            Kind::UrlEncode => Literal::Text(self.url_encode(&text)?),
            Kind::UrlDecode => Literal::Text(self.url_decode(&text)?),
            Kind::HtmlEscape => Literal::Text(escaper.escape(&text).into()),
            Kind::HtmlUnescape => Literal::Text(unescaper.unescape(&text).into()),
            Kind::Utf16Units => Literal::Units(text.encode_utf16().collect()),
            _ => Literal::Bytes(self.bytes(text)?),
        })
    }

    fn url_encode(&self, text: &str) -> Result<String, Error> {
        let Options { codec, charset, .. } = self.options;
        Ok(match charset {
            None => codec.encode(text).into(),
            #[cfg(feature = "charsets")]
            Some(charset) if self.options.lossy => codec.charset(charset).encode_lossy(text).into(),
            #[cfg(feature = "charsets")]
            Some(charset) => codec.charset(charset).encode(text)?.into(),
        })
    }

    fn url_decode(&self, text: &str) -> Result<String, Error> {
        let codec = self.options.codec;
        Ok(match (self.options.charset, self.options.lossy) {
            (None, true) => codec.decode_lossy(text).into(),
            (None, false) => codec.decode(text)?.into(),
            #[cfg(feature = "charsets")]
            (Some(charset), true) => codec.charset(charset).decode_lossy(text).into(),
            #[cfg(feature = "charsets")]
            (Some(charset), false) => codec.charset(charset).decode(text)?.into(),
        })
    }

    fn bytes(&self, text: String) -> Result<Vec<u8>, Error> {
        let charset = self.options.charset;
        Ok(match charset {
            None => text.into_bytes(),
            #[cfg(feature = "charsets")]
            Some(charset) if self.options.lossy => charset.encode_lossy(&text).into(),
            #[cfg(feature = "charsets")]
            Some(charset) => charset.encode(&text)?.into(),
        })
    }
}

fn fields(expansion: &mut Expansion, called: &Macro, list: &Expr) -> syn::Result<Vec<Input>> {
    let Some(pairs) = list.group(Delimiter::Bracket) else {
        return match expansion.input(list, called) {
            Ok(Input::Known(..)) => Err(list.error(called.usage("expected a list of pairs"))),
            constant => Ok(vec![constant?]),
        };
    };
    let (mut fields, mut len) = (Vec::new(), 0);
    for pair in arguments::split(pairs.stream())? {
        let tuple = pair.value.group(Delimiter::Parenthesis).filter(|_| pair.name.is_none());
        let tuple = tuple.map_or(Ok(Vec::new()), |tuple| arguments::split(tuple.stream()))?;
        if tuple.len() != 2 || tuple.iter().any(|field| field.name.is_some()) {
            return Err(pair.error(called.usage("expected a name and a value in parentheses")));
        }
        for field in tuple {
            let input = expansion.input(&field.value, called)?;
            if let Input::Known(_, literal) = &input {
                len += literal.bytes().len();
            }
            if len > MAX_INPUT {
                return Err(list.error(TOO_LONG));
            }
            fields.push(input);
        }
    }
    Ok(fields)
}
