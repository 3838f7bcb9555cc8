//! One expansion from start to end.

use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Outcome};
use crate::parse::{Kind, Macro};
use crate::tokens::{is_punct, is_word, quote};
use crate::{encode, template};
use proc_macro::{Span, TokenStream};

pub(crate) fn expand(input: TokenStream) -> Result<TokenStream> {
    let mut input = input.into_iter();
    let (Some(litenc), Some(called)) =
        (input.next(), input.next().and_then(|name| Macro::named(&name.to_string())))
    else {
        return Err(Error::new(Span::call_site(), "call this through the macros of `litenc`"));
    };
    // `Evaluator::finish` sends a result through the macros that were nested in a call.
    let mut echoed = input.clone();
    if echoed.next().is_some_and(|token| is_punct(&token, '@'))
        && echoed.next().is_some_and(|token| is_word(&token, &["__litenc_echo"]))
    {
        return Ok(echoed.collect());
    }

    let mut evaluator = Evaluator::new(litenc, expand_constant);
    let result = match called.kind {
        Kind::Format(language) => {
            template::expand_format(&mut evaluator, called, language, input.collect())?
        }
        _ => match expand_constant(&mut evaluator, called, input.collect(), Span::call_site())? {
            Outcome::Literal(literal) => quote!(#literal),
            Outcome::Deferred(code, _) => code,
        },
    };
    Ok(evaluator.finish(result))
}

/// Expands one of the macros that give a constant, which can be nested in each other.
fn expand_constant(
    evaluator: &mut Evaluator,
    called: &'static Macro,
    input: TokenStream,
    span: Span,
) -> Result<Outcome> {
    match called.kind {
        Kind::Const(language) => template::expand_const(evaluator, called, language, input, span),
        _ => encode::expand(evaluator, called, input, span),
    }
}
