//! The mistakes in a call, which become `compile_error!`s.

use crate::tokens::quote;
use proc_macro::{Literal, Span, TokenStream, TokenTree};
use std::fmt::Display;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// One mistake or several.
pub(crate) struct Error(Vec<Mistake>);

/// Stable Rust cannot join two spans, so a mistake keeps those of its first and last token.
struct Mistake {
    first: Span,
    last: Span,
    message: String,
}

impl Error {
    pub(crate) fn new(span: Span, message: impl Display) -> Self {
        Self(vec![Mistake { first: span, last: span, message: message.to_string() }])
    }

    /// An error that underlines all of `tokens`.
    pub(crate) fn spanning(tokens: &[TokenTree], message: impl Display) -> Self {
        let first = tokens.first().map_or_else(Span::call_site, TokenTree::span);
        let last = tokens.last().map_or(first, TokenTree::span);
        Self(vec![Mistake { first, last, message: message.to_string() }])
    }

    /// Fails with all of these errors together, if there are any.
    pub(crate) fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let mistakes: Vec<_> = errors.into_iter().flat_map(|error| error.0).collect();
        if mistakes.is_empty() { Ok(()) } else { Err(Self(mistakes)) }
    }

    pub(crate) fn into_compile_errors(self) -> TokenStream {
        // The compiler underlines from the start of the macro's path to the end of its input.
        let calls = self.0.iter().flat_map(|&Mistake { first, last, ref message }| {
            let mut message = Literal::string(message);
            message.set_span(last);
            [quote!(first => ::core::compile_error!), quote!(last => { #message })]
        });
        let calls: TokenStream = calls.collect();
        // A block cannot stand in a pattern or in `concat!`, so it is used only where it must be.
        if self.0.len() == 1 { calls } else { quote!({ #calls }) }
    }
}
