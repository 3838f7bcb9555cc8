//! The procedural macro behind [`litenc`](https://docs.rs/litenc), which documents it. Depend on
//! `litenc`.
//!
//! An expansion parses its input, calls `litenc-runtime` and emits the result. No encoding rule
//! lives here.

#![forbid(unsafe_code)]

mod arguments;
mod catalog;
mod deferred;
mod encode;
mod expansion;
mod external;
mod input;
mod literal;
mod options;
mod template;

use proc_macro::TokenStream;

/// Takes the path of the `litenc` crate, the name of one of its macros, and that macro's input.
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    expansion::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
