//! Writes code as tokens, with the notation of the `quote` crate.
//!
//! That crate and `proc-macro2` would add an eighth to a clean build that has only the macros. The
//! compiler's own lexer does most of their work here.

use proc_macro::{Group, Ident, Literal, Span, TokenStream, TokenTree};

/// The tokens as written, with each `#name` replaced by that variable's tokens. After `span =>`, the
/// written ones get that span.
macro_rules! quote {
    (@values [$($value:ident)*]) => { &[$(&$value),*] };
    (@values [$($value:ident)*] # $name:ident $($rest:tt)*) => { quote!(@values [$($value)* $name] $($rest)*) };
    (@values $values:tt ($($inner:tt)*) $($rest:tt)*) => { quote!(@values $values $($inner)* $($rest)*) };
    (@values $values:tt [$($inner:tt)*] $($rest:tt)*) => { quote!(@values $values $($inner)* $($rest)*) };
    (@values $values:tt {$($inner:tt)*} $($rest:tt)*) => { quote!(@values $values $($inner)* $($rest)*) };
    (@values $values:tt $other:tt $($rest:tt)*) => { quote!(@values $values $($rest)*) };
    ($span:ident => $($code:tt)*) => {
        $crate::tokens::fill(stringify!($($code)*), $span, quote!(@values [] $($code)*))
    };
    ($($code:tt)*) => {
        $crate::tokens::fill(stringify!($($code)*), proc_macro::Span::call_site(), quote!(@values [] $($code)*))
    };
}
pub(crate) use quote;

/// Code that the macro wrote as text.
pub(crate) fn lex(code: &str) -> TokenStream {
    code.parse().expect("it is Rust")
}

pub(crate) fn is_punct(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == expected)
}

pub(crate) fn is_word(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(name) if words.contains(&&*name.to_string()))
}

/// The work of [`quote`]. `values` has one item for each `#name`, in their order.
pub(crate) fn fill(code: &str, span: Span, mut values: &[&dyn ToTokens]) -> TokenStream {
    fill_stream(lex(code), span, &mut values)
}

fn fill_stream(code: TokenStream, span: Span, values: &mut &[&dyn ToTokens]) -> TokenStream {
    let (mut filled, mut follows_hash) = (Vec::new(), false);
    for mut token in code {
        match token {
            TokenTree::Ident(_) if follows_hash => {
                filled.pop();
                values.split_off_first().expect("each name has one").append_to(&mut filled);
                follows_hash = false;
                continue;
            }
            TokenTree::Group(group) => {
                let inner = fill_stream(group.stream(), span, values);
                token = Group::new(group.delimiter(), inner).into();
            }
            _ => {}
        }
        follows_hash = is_punct(&token, '#');
        token.set_span(span);
        filled.push(token);
    }
    TokenStream::from_iter(filled)
}

/// A value that can stand in [`quote`].
pub(crate) trait ToTokens {
    fn append_to(&self, tokens: &mut Vec<TokenTree>);
}

/// Items, each followed by a comma.
pub(crate) fn list(items: impl IntoIterator<Item: ToTokens>) -> TokenStream {
    let mut tokens = Vec::new();
    for item in items {
        item.append_to(&mut tokens);
        tokens.push(proc_macro::Punct::new(',', proc_macro::Spacing::Alone).into());
    }
    TokenStream::from_iter(tokens)
}

macro_rules! one_token {
    ($($type:ty => $token:expr;)*) => {$(
        impl ToTokens for $type {
            fn append_to(&self, tokens: &mut Vec<TokenTree>) {
                tokens.push($token(self).into());
            }
        }
    )*};
}

one_token! {
    TokenTree => TokenTree::clone;
    Ident => Ident::clone;
    Literal => Literal::clone;
    str => Literal::string;
    String => Literal::string;
    u16 => |unit: &u16| Literal::u16_suffixed(*unit);
    bool => |yes: &bool| Ident::new(&yes.to_string(), Span::call_site());
}

impl ToTokens for TokenStream {
    fn append_to(&self, tokens: &mut Vec<TokenTree>) {
        tokens.extend(self.clone());
    }
}

impl<T: ToTokens + ?Sized> ToTokens for &T {
    fn append_to(&self, tokens: &mut Vec<TokenTree>) {
        T::append_to(self, tokens);
    }
}
