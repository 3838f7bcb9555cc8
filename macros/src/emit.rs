//! The code for a result that only the compiler can work out.

use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Input};
use crate::parse::Expr;
use crate::tokens::{is_word, list, quote};
use proc_macro::{Ident, Span, TokenStream, TokenTree};

/// Each level that mentions `Self` makes the expansion four times as long.
const MAX_DEPTH_WITH_SELF: usize = 4;

/// Work for the compiler: a value whose type has these two methods.
///
/// ```text
/// const fn max_len(&self) -> usize                             a length that the result is within
/// const fn run<const N: usize>(&self) -> ([Unit; N], usize)    the result, padded to N, and its length
/// ```
pub(crate) struct Job {
    pub(crate) type_name: TokenStream,
    /// A constant expression of that type.
    pub(crate) value: TokenStream,
    pub(crate) gives: Gives,
    /// Where the compiler reports a panic of the job.
    pub(crate) span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Gives {
    /// `&str`
    Text,
    /// `&[u8; N]`
    Bytes,
    /// `&[u16; N]`
    Units,
}

impl Job {
    /// An expression that runs the job at compile time. Only the finished result is in the program.
    pub(crate) fn run(self, evaluator: &Evaluator) -> Result<TokenStream> {
        let (litenc, span) = (&evaluator.litenc, own_span_at(self.span));
        let mut constants = Constants { items: None, span };
        if !mentions_self(self.value.clone()) {
            constants.items = Some(TokenStream::new());
        } else if evaluator.depth() > MAX_DEPTH_WITH_SELF {
            let message = format!(
                "`Self` cannot be nested more than {MAX_DEPTH_WITH_SELF} deep; name the type instead"
            );
            return Err(Error::new(self.span, message));
        }

        let (constant, primitive) =
            (quote!(#litenc::__private::constant), quote!(::core::primitive));
        let unit = match self.gives {
            Gives::Text | Gives::Bytes => quote!(#primitive::u8),
            Gives::Units => quote!(#primitive::u16),
        };
        let job = constants.define("__LITENC_JOB", self.type_name, self.value);
        let max_len = constants.array_len(quote!(#job.max_len()));
        let padded = constants.define(
            "__LITENC_PADDED",
            quote!(([#unit; #max_len], #primitive::usize)),
            quote!(span => #job.run()),
        );
        let len = constants.array_len(quote!(#padded.1));
        let result = match (self.gives, &constants.items) {
            // One item fewer is a tenth off the time for a short text. The array is promoted to a
            // constant of its own, which an inline block would not do.
            (Gives::Text, Some(_)) => constants.define(
                "__LITENC_TEXT",
                quote!(#primitive::str),
                quote!(span => *#constant::text(&#constant::trim::<_, { #len }>(#constant::padded(#padded)))),
            ),
            (gives, _) => {
                let trimmed = quote!(span => #constant::trim(&#padded.0));
                let array = constants.define("__LITENC_ARRAY", quote!([#unit; #len]), trimmed);
                match gives {
                    Gives::Text => quote!(span => const { #constant::text(#array) }),
                    Gives::Bytes | Gives::Units => array,
                }
            }
        };
        let items = constants.items.unwrap_or_default();
        // The `let` is there to carry the attribute, which an expression cannot.
        Ok(quote!(span => {
            #[allow(long_running_const_eval)]
            let __litenc_result = { #items #result };
            __litenc_result
        }))
    }
}

/// The steps of a job. As items they are evaluated once each, but an item cannot see the `Self` of
/// the code around it. An inline `const` block can, though it is repeated wherever it is used.
struct Constants {
    /// `None` if the steps are inline blocks.
    items: Option<TokenStream>,
    span: Span,
}

impl Constants {
    /// Gives an expression for a `'static` reference to the value.
    fn define(&mut self, name: &str, type_name: TokenStream, value: TokenStream) -> TokenStream {
        let (span, name) = (self.span, Ident::new(name, self.span));
        let Some(items) = &mut self.items else {
            return quote!(span => (const { &(#value) as &#type_name }));
        };
        items.extend(quote!(span => const #name: &#type_name = &(#value);));
        quote!(#name)
    }

    /// An array's length cannot depend on a generic `Self`. The compiler says so clearly, but misses
    /// a `Self` inside an inline block and can then crash. So the length mentions it directly too.
    fn array_len(&self, len: TokenStream) -> TokenStream {
        let span = self.span;
        match self.items {
            Some(_) => len,
            None => quote!(span => { let _ = ::core::marker::PhantomData::<Self>; #len }),
        }
    }
}

fn mentions_self(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => mentions_self(group.stream()),
        _ => is_word(&token, &["Self"]),
    })
}

/// An argument as the runtime's `constant::Input`.
pub(crate) fn input(litenc: &TokenTree, input: &Input) -> TokenStream {
    let (expr, span) = (&input.expr, own_span_at(input.expr.span()));
    let value = match &input.value {
        Ok(literal) => quote!(#literal),
        Err(_) => quote!(#expr),
    };
    // The `const` block lets any expression be borrowed for `'static`, not only a plain name.
    quote!(span =>
        #litenc::__private::constant::Item(const { &(#value) }).must_be_str_bytes_char_bool_or_integer()
    )
}

/// An expression of this type that fails the build with `message`, but only once it is evaluated.
///
/// It stands in for a result that needs a file which an editor could not locate. An editor only
/// checks types, so it shows no error in correct code.
pub(crate) fn stand_in(type_name: TokenStream, message: &str) -> TokenStream {
    quote!({
        const __LITENC_RESULT: #type_name = ::core::panic!("{}", #message);
        __LITENC_RESULT
    })
}

/// Errors point at `place`, while lints still know that a macro wrote the code.
fn own_span_at(place: Span) -> Span {
    Span::call_site().located_at(place)
}

/// A tuple of references to the values.
pub(crate) fn borrowed(values: &[Expr]) -> TokenStream {
    let references = list(values.iter().map(|value| quote!(&(#value))));
    quote!((#references))
}
