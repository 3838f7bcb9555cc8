//! The code for a result that only the compiler can work out.

use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Input};
use crate::parse::Expr;
use crate::tokens::{ToTokens, fill, is_word, list, quote};
use proc_macro::{Span, TokenStream, TokenTree};

/// Each level that mentions `Self` makes the expansion four times as long.
const MAX_DEPTH_WITH_SELF: usize = 4;

/// Work for the compiler: a value whose type has these two methods.
///
/// ```text
/// const fn max_len(&self) -> usize                          a length that the result is within
/// const fn run<const N: usize>(&self) -> Padded<N, Unit>    the result, padded to N
/// ```
pub(crate) struct Job {
    /// The type's name in the runtime's `constant`.
    pub(crate) type_name: &'static str,
    /// A constant expression of that type. It can call that module `__litenc`.
    pub(crate) value: TokenStream,
    pub(crate) mentions_self: bool,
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
        if self.mentions_self && evaluator.depth() > MAX_DEPTH_WITH_SELF {
            let message = format!(
                "`Self` cannot be nested more than {MAX_DEPTH_WITH_SELF} deep; name the type instead"
            );
            return Err(Error::new(self.span, message));
        }
        let mut constants = Constants { items: (!self.mentions_self).then(String::new) };
        let unit = match self.gives {
            Gives::Text | Gives::Bytes => "::core::primitive::u8",
            Gives::Units => "::core::primitive::u16",
        };
        let job = constants.define("JOB", &format!("__litenc::{}", self.type_name), "#value");
        let max_len = constants.length(&format!("{job}.max_len()"));
        let padded_type = format!("__litenc::Padded<{max_len}, {unit}>");
        let padded = constants.define("PADDED", &padded_type, &format!("{job}.run()"));
        let len = constants.length(&format!("{padded}.len"));
        let trimmed = format!("{padded}.trim::<{len}>()");
        let array_type = format!("[{unit}; {len}]");
        let result = match self.gives {
            // One item fewer is a tenth off the time for a short text. The array is promoted to a
            // constant of its own, which an inline block would not do.
            Gives::Text if !self.mentions_self => {
                let text = format!("*__litenc::text(&{trimmed})");
                constants.define("TEXT", "::core::primitive::str", &text)
            }
            Gives::Text => {
                let array = constants.define("ARRAY", &array_type, &trimmed);
                format!("const {{ __litenc::text({array}) }}")
            }
            Gives::Bytes | Gives::Units => constants.define("ARRAY", &array_type, &trimmed),
        };
        // The `let` is there to carry the attribute, which an expression cannot.
        let code = format!(
            "{{ #[allow(long_running_const_eval)] \
                let __litenc_result = {{ use #litenc::__private::constant as __litenc; {} {result} }}; \
                __litenc_result }}",
            constants.items.unwrap_or_default(),
        );
        let mut values: Vec<&dyn ToTokens> = vec![&evaluator.litenc];
        values.resize(1 + code.matches("#value").count(), &self.value);
        Ok(fill(&code, own_span_at(self.span), &values))
    }
}

/// The steps of a job, as text. As items they are evaluated once each, but an item cannot see the
/// `Self` of the code around it. An inline `const` block can, though it is repeated at each use.
struct Constants {
    /// `None` if the steps are inline blocks.
    items: Option<String>,
}

impl Constants {
    /// Gives an expression for a `'static` reference to the value.
    fn define(&mut self, name: &str, type_name: &str, value: &str) -> String {
        let Some(items) = &mut self.items else {
            return format!("(const {{ &{value} as &{type_name} }})");
        };
        *items += &format!("const __LITENC_{name}: &{type_name} = &{value};");
        format!("__LITENC_{name}")
    }

    /// An array's length cannot depend on a generic `Self`. The compiler says so clearly, but misses
    /// a `Self` inside an inline block and can then crash. So the length mentions it directly too.
    fn length(&self, len: &str) -> String {
        match self.items {
            Some(_) => format!("{{ {len} }}"),
            None => format!("{{ let _ = ::core::marker::PhantomData::<Self>; {len} }}"),
        }
    }
}

pub(crate) fn mentions_self(tokens: &TokenStream) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Group(group) => mentions_self(&group.stream()),
        _ => is_word(&token, &["Self"]),
    })
}

/// An argument as the runtime's `constant::Input`, for use in a [`Job`].
pub(crate) fn input(input: &Input) -> TokenStream {
    let (expr, span) = (&input.expr, own_span_at(input.expr.span()));
    let value = match &input.value {
        Ok(literal) => quote!(#literal),
        Err(_) => quote!(#expr),
    };
    // The `const` block lets any expression be borrowed for `'static`, not only a plain name.
    quote!(span =>
        __litenc::Item(const { &(#value) }).must_be_str_bytes_char_bool_or_integer()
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
