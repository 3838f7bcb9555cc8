//! One expansion from start to end.

use crate::arguments::{Expr, is_punct};
use crate::catalog::{Kind, Macro};
use crate::input::Input;
use crate::{deferred, encode, template};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::BTreeMap;
use syn::Error;

/// What an expansion gathers besides its result.
pub(crate) struct Expansion {
    /// `$crate`, so that the dependency can be renamed or re-exported.
    pub(crate) litenc: TokenTree,
    /// Items that make the compiler watch the files and variables that were read.
    pub(crate) watched: Vec<TokenStream>,
    /// The litenc macros in the input, by their spelling.
    pub(crate) nested: BTreeMap<String, Expr>,
    pub(crate) depth: usize,
}

pub(crate) fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let mut input = input.into_iter();
    let (Some(litenc), Some(called)) =
        (input.next(), input.next().and_then(|name| Macro::named(&name.to_string())))
    else {
        return Err(Error::new(Span::call_site(), "call this through the macros of `litenc`"));
    };
    let mut echoed = input.clone();
    if echoed.next().is_some_and(|token| is_punct(&token, '@'))
        && echoed.next().is_some_and(|token| token.to_string() == "__litenc_echo")
    {
        return Ok(echoed.collect());
    }

    let mut expansion =
        Expansion { litenc, watched: Vec::new(), nested: BTreeMap::new(), depth: 0 };
    let result = match called.kind {
        Kind::Format(language) => {
            template::expand_format(&mut expansion, called, language, input.collect())?
        }
        _ => match expansion.evaluate_call(called, input.collect(), Span::call_site())? {
            Outcome::Literal(literal) => literal.into_token_stream(),
            Outcome::Deferred(call) => deferred::expand(&expansion.litenc, &call)?,
        },
    };
    Ok(expansion.wrap(result))
}

pub(crate) enum Outcome {
    Literal(crate::literal::Literal),
    /// Some input is left to the compiler.
    Deferred(Box<encode::Call>),
}

impl Expansion {
    /// Works out a call to one of the macros that give a constant.
    pub(crate) fn evaluate_call(
        &mut self,
        called: &'static Macro,
        input: TokenStream,
        span: Span,
    ) -> syn::Result<Outcome> {
        if let Kind::Const(language) = called.kind {
            return template::evaluate_const(self, called, language, input, span)
                .map(Outcome::Literal);
        }
        let call = encode::Call::parse(self, called, input, span)?;
        match call.inputs.iter().any(|input| matches!(input, Input::Deferred(..))) {
            true => Ok(Outcome::Deferred(Box::new(call))),
            false => call.evaluate().map(Outcome::Literal),
        }
    }

    fn wrap(self, result: TokenStream) -> TokenStream {
        // The result passes through each nested macro, which hands it back. So its import counts as
        // used, and a foreign macro of the same name is an error, never a silent stand-in.
        let echo = |result, path| quote!(#path!(@__litenc_echo #result));
        let result = self.nested.values().fold(result, echo);
        let watched = self.watched;
        if watched.is_empty() { result } else { quote!({ #(#watched)* #result }) }
    }
}
