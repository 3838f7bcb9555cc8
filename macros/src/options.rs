//! The `name = value` options, as runtime values and as the code that gives those values.

use crate::arguments::{Argument, Expr};
use crate::catalog::Macro;
use crate::expansion::Expansion;
use crate::literal::Literal;
use litenc_runtime::html::{self, Escaper, Unescaper};
use litenc_runtime::percent::{self, Codec, tidy};
use proc_macro2::TokenStream;
use quote::quote;

#[cfg(feature = "charsets")]
pub(crate) use litenc_runtime::Charset;

/// Without the feature there is no charset to choose.
#[cfg(not(feature = "charsets"))]
#[derive(Clone, Copy)]
pub(crate) enum Charset {}

const SETS: &[(&str, Codec)] = &[
    ("FORM", percent::FORM),
    ("UNRESERVED", percent::UNRESERVED),
    ("COMPONENT", percent::COMPONENT),
    ("SEGMENT", percent::SEGMENT),
    ("PATH", percent::PATH),
    ("ATTR_CHAR", percent::ATTR_CHAR),
    ("tidy::C0", tidy::C0),
    ("tidy::FRAGMENT", tidy::FRAGMENT),
    ("tidy::QUERY", tidy::QUERY),
    ("tidy::SPECIAL_QUERY", tidy::SPECIAL_QUERY),
    ("tidy::PATH", tidy::PATH),
    ("tidy::USERINFO", tidy::USERINFO),
];
const STYLES: &[(&str, Escaper)] = &[
    ("MINIMAL", html::MINIMAL),
    ("NAMED", html::NAMED),
    ("DECIMAL", html::DECIMAL),
    ("HEX", html::HEX),
];
const CONTEXTS: &[(&str, Unescaper)] = &[("TEXT", html::TEXT), ("ATTRIBUTE", html::ATTRIBUTE)];

pub(crate) struct Options {
    pub(crate) codec: Codec,
    /// The codec's name within `percent`, and the calls that adjust it.
    pub(crate) codec_code: (&'static str, TokenStream),
    pub(crate) escaper: (&'static str, Escaper),
    pub(crate) unescaper: Unescaper,
    pub(crate) charset: Option<Charset>,
    pub(crate) lossy: bool,
    pub(crate) nul: bool,
}

impl Options {
    pub(crate) fn parse(
        expansion: &mut Expansion,
        of: &Macro,
        arguments: &[Argument],
    ) -> syn::Result<Self> {
        let mut given = Vec::new();
        for argument in arguments {
            let Some(name) = argument.name.as_ref().map(ToString::to_string) else {
                return Err(argument.error(of.usage("expected an option such as `name = value`")));
            };
            if !of.options.contains(&&*name) {
                let valid = listing(of.options.iter().copied());
                return Err(argument
                    .error(format!("`{}!` has no option `{name}`; it has {valid}", of.name)));
            }
            if given.iter().any(|(earlier, _)| *earlier == name) {
                return Err(argument.error(format!("`{name}` is given twice; remove one")));
            }
            given.push((name, &argument.value));
        }
        // The others adjust the set, wherever it stands.
        given.sort_by_key(|(name, _)| name != "set");

        let mut options = Self {
            codec: SETS[0].1,
            codec_code: (SETS[0].0, TokenStream::new()),
            escaper: STYLES[0],
            unescaper: CONTEXTS[0].1,
            charset: None,
            lossy: false,
            nul: false,
        };
        for (name, value) in given {
            options.set(expansion, of, &name, value)?;
        }
        Ok(options)
    }

    fn set(
        &mut self,
        expansion: &mut Expansion,
        of: &Macro,
        name: &str,
        value: &Expr,
    ) -> syn::Result<()> {
        let flag = || match Literal::parse(value) {
            Some(Literal::Bool(yes)) => Ok(yes),
            _ => Err(value.error(format!("`{name}` is `true` or `false`"))),
        };
        let mut text = || match expansion.evaluate(value, of) {
            Ok(Ok(Literal::Text(text))) => Ok(text),
            Ok(Ok(Literal::Char(c))) => Ok(c.to_string()),
            Err(error) if value.macro_call().is_some() => Err(error),
            _ => Err(value.error(format!("`{name}` takes a string literal"))),
        };
        match name {
            "set" => (self.codec_code.0, self.codec) = choose(name, value, SETS)?,
            "style" => self.escaper = choose(name, value, STYLES)?,
            "context" => self.unescaper = choose(name, value, CONTEXTS)?.1,
            "charset" => self.charset = Some(charset(value, text)?),
            "lossy" => self.lossy = flag()?,
            "nul" => self.nul = flag()?,
            "keep" => {
                let kept = text()?;
                self.adjust(
                    self.codec.try_keep(&kept).map_err(|error| value.error(error))?,
                    quote!(.keep(#kept)),
                );
            }
            "also_escape" => {
                let escaped = text()?;
                self.adjust(self.codec.also_escape(&escaped), quote!(.also_escape(#escaped)));
            }
            "lowercase_hex" if flag()? => {
                self.adjust(self.codec.lowercase_hex(), quote!(.lowercase_hex()))
            }
            "strict" if flag()? => self.adjust(self.codec.strict(), quote!(.strict())),
            _ => {}
        }
        Ok(())
    }

    fn adjust(&mut self, codec: Codec, call: TokenStream) {
        self.codec = codec;
        self.codec_code.1.extend(call);
    }
}

/// Takes a name bare, with its module's path or in quotes, and in any letter case. It is read by its
/// spelling, so one from another module is refused: that would be the user's own constant.
fn choose<T: Copy>(
    option: &str,
    value: &Expr,
    choices: &[(&'static str, T)],
) -> syn::Result<(&'static str, T)> {
    let written = match (Literal::parse(value), value.path().as_deref()) {
        (Some(Literal::Text(text)), _) => text,
        (_, Some([name])) => name.clone(),
        (_, Some([.., module, name])) if module == "percent" || module == "html" => name.clone(),
        (_, Some([.., module, name])) => format!("{module}::{name}"),
        _ => String::new(),
    };
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&written));
    found.copied().ok_or_else(|| {
        let valid = listing(choices.iter().map(|(name, _)| *name));
        let way_out = if option == "set" { ", which `keep` and `also_escape` adjust" } else { "" };
        value.error(format!("unknown {option}; there are {valid}{way_out}"))
    })
}

fn listing<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => format!("only {}", names.concat()),
    }
}

/// Takes a label, or the name of one of `Charset`'s constants.
#[cfg(feature = "charsets")]
fn charset(value: &Expr, label: impl FnOnce() -> syn::Result<String>) -> syn::Result<Charset> {
    if let Some([.., name]) = value.path().as_deref()
        && let Some(&charset) =
            Charset::ALL.iter().find(|&&charset| constant_name(charset) == *name)
    {
        return Ok(charset);
    }
    Charset::for_label(&label()?).map_err(|error| value.error(error))
}

#[cfg(not(feature = "charsets"))]
fn charset(value: &Expr, _: impl FnOnce() -> syn::Result<String>) -> syn::Result<Charset> {
    Err(value.error("`charset` needs the `charsets` feature of litenc, which is turned off"))
}

#[cfg(feature = "charsets")]
pub(crate) fn constant_name(charset: Charset) -> String {
    charset.name().to_uppercase().replace('-', "_")
}
