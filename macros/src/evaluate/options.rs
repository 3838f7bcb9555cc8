//! The `name = value` options, as runtime values and as the code that gives those values.

use super::constant::check_constant;
use super::evaluator::Evaluator;
use crate::error::{Error, Result};
use crate::parse::{Argument, Expr, Literal, Macro};
use crate::tokens::{lex, quote};
use litenc_runtime::html::{self, Escaper, Unescaper};
use litenc_runtime::percent::{self, Codec, tidy};
use proc_macro::{TokenStream, TokenTree};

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
    /// `set`, with the options that adjust it. `FORM` by default.
    pub(crate) set: Custom<Codec>,
    pub(crate) has_set: bool,
    pub(crate) escaper: Custom<Escaper>,
    pub(crate) unescaper: Choice<Unescaper>,
    pub(crate) charset: Option<Choice<Charset>>,
    pub(crate) lossy: bool,
    pub(crate) nul: bool,
}

/// One of litenc's constants.
pub(crate) struct Choice<T> {
    pub(crate) value: T,
    /// From litenc's root.
    path: String,
}

/// An option that takes one of litenc's constants, or one of the user's own.
pub(crate) struct Custom<T> {
    /// The error is the user's expression, which only the compiler can read.
    chosen: Result<Choice<T>, Expr>,
    /// The code of the method calls that adjust it.
    calls: String,
}

impl Options {
    pub(crate) fn parse(
        evaluator: &mut Evaluator,
        of: &Macro,
        arguments: &[Argument],
    ) -> Result<Self> {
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
            // The set goes first, since other options adjust it wherever they stand.
            given.insert(if name == "set" { 0 } else { given.len() }, (name, &argument.value));
        }

        let mut options = Self {
            set: Choice::new("percent", SETS[0]).into(),
            has_set: given.iter().any(|(name, _)| name == "set"),
            escaper: Choice::new("html", STYLES[0]).into(),
            unescaper: Choice::new("html", CONTEXTS[0]),
            charset: None,
            lossy: false,
            nul: false,
        };
        let applied = given.iter().map(|(name, value)| options.apply(evaluator, of, name, value));
        Error::all(applied.filter_map(Result::err))?;
        Ok(options)
    }

    pub(crate) fn charset(&self) -> Option<Charset> {
        self.charset.as_ref().map(|charset| charset.value)
    }

    fn apply(
        &mut self,
        evaluator: &mut Evaluator,
        of: &Macro,
        name: &str,
        value: &Expr,
    ) -> Result<()> {
        let flag = || match Literal::parse(&value.without_parentheses()) {
            Some(Literal::Bool(yes)) => Ok(yes),
            _ => Err(value.error(format!("`{name}` is `true` or `false`"))),
        };
        let mut text = || match evaluator.input(value, of).map(|input| input.value) {
            Ok(Ok(Literal::Text(text))) => Ok(text),
            Ok(Ok(Literal::Char(c))) => Ok(c.to_string()),
            Err(error) if value.macro_call().is_some() => Err(error),
            _ => Err(value.error(format!("`{name}` takes a string literal"))),
        };
        let set = &mut self.set;
        match name {
            "set" => {
                let named = choose(name, value, SETS).map(|set| Choice::new("percent", set));
                *set = Custom::new(named, value, of)?;
            }
            "style" => {
                let named = choose(name, value, STYLES).map(|style| Choice::new("html", style));
                self.escaper = Custom::new(named, value, of)?;
            }
            "context" => self.unescaper = Choice::new("html", choose(name, value, CONTEXTS)?),
            "charset" => self.charset = Some(charset(value, text)?),
            "lossy" => self.lossy = flag()?,
            "nul" => self.nul = flag()?,
            "keep" => {
                let kept = text()?;
                if let Ok(codec) = set.value() {
                    codec.try_keep(&kept).map_err(|error| value.error(error))?;
                }
                set.adjust(|codec| codec.keep(&kept), &format!(".keep({kept:?})"));
            }
            "also_escape" => {
                let escaped = text()?;
                set.adjust(
                    |codec| codec.also_escape(&escaped),
                    &format!(".also_escape({escaped:?})"),
                );
            }
            "lowercase_hex" if flag()? => set.adjust(Codec::lowercase_hex, ".lowercase_hex()"),
            "strict" if flag()? => set.adjust(Codec::strict, ".strict()"),
            _ => {}
        }
        Ok(())
    }
}

impl<T> Choice<T> {
    /// The constant that `name` leads to from `parent`, a module or type at litenc's root.
    fn new(parent: &str, (name, value): (&str, T)) -> Self {
        Self { value, path: format!("{parent}::{name}") }
    }

    pub(crate) fn code(&self, litenc: &TokenTree) -> TokenStream {
        let path = lex(&self.path);
        quote!(#litenc::#path)
    }
}

impl<T> From<Choice<T>> for Custom<T> {
    fn from(choice: Choice<T>) -> Self {
        Self { chosen: Ok(choice), calls: String::new() }
    }
}

impl<T: Copy> Custom<T> {
    /// Any constant expression that does not spell one of litenc's names is the user's own.
    fn new(named: Result<Choice<T>>, value: &Expr, of: &Macro) -> Result<Self> {
        let is_constant = Literal::parse(value).is_none() && check_constant(value, of).is_ok();
        match named {
            Err(_) if is_constant => Ok(Self { chosen: Err(value.clone()), calls: String::new() }),
            named => named.map(Self::from),
        }
    }

    /// The value, or else the user's expression.
    pub(crate) fn value(&self) -> Result<T, &Expr> {
        self.chosen.as_ref().map(|choice| choice.value)
    }

    /// A constant expression for the value, in either case.
    pub(crate) fn code(&self, litenc: &TokenTree) -> TokenStream {
        let mut code = match &self.chosen {
            Ok(choice) => choice.code(litenc),
            Err(expr) => quote!((#expr)),
        };
        code.extend(lex(&self.calls));
        code
    }

    fn adjust(&mut self, method: impl FnOnce(T) -> T, call: &str) {
        if let Ok(choice) = &mut self.chosen {
            choice.value = method(choice.value);
        }
        self.calls += call;
    }
}

/// Takes a name bare, with its module's path or in quotes, and in any letter case.
fn choose<T: Copy>(
    option: &str,
    value: &Expr,
    choices: &[(&'static str, T)],
) -> Result<(&'static str, T)> {
    let value = &value.without_parentheses();
    let written = match (Literal::parse(value), value.path().as_deref()) {
        (Some(Literal::Text(text)), _) => text,
        (_, Some([name])) => name.clone(),
        // The user's crate can have modules of the same names, with other constants in them.
        (_, Some([root, ..]))
            if option != "context" && ["crate", "self", "super"].contains(&&**root) =>
        {
            String::new()
        }
        (_, Some([.., module, name])) if module == "percent" || module == "html" => name.clone(),
        (_, Some([.., module, name])) => format!("{module}::{name}"),
        _ => String::new(),
    };
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&written));
    found.copied().ok_or_else(|| {
        let valid = listing(choices.iter().map(|(name, _)| *name));
        let way_out = if option == "context" { "" } else { ", or pass a `const` of your own" };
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
fn charset(value: &Expr, label: impl FnOnce() -> Result<String>) -> Result<Choice<Charset>> {
    let constant_name = |charset: &Charset| charset.name().to_uppercase().replace('-', "_");
    let name = value.without_parentheses().path().and_then(|mut path| path.pop());
    let charset = match Charset::ALL.iter().find(|charset| Some(constant_name(charset)) == name) {
        Some(charset) => *charset,
        None => Charset::for_label(&label()?).map_err(|error| value.error(error))?,
    };
    Ok(Choice::new("Charset", (&constant_name(&charset), charset)))
}

#[cfg(not(feature = "charsets"))]
fn charset(value: &Expr, _: impl FnOnce() -> Result<String>) -> Result<Choice<Charset>> {
    Err(value.error("`charset` needs the `charsets` feature of litenc, which is turned off"))
}
