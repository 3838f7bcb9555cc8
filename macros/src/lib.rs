//! The procedural macro behind [`litenc`](https://docs.rs/litenc), which documents it. Depend on
//! `litenc`.
//!
//! No encoding rule lives here: an expansion calls `litenc-runtime`. Each module below imports only
//! from those before it.
//!
//! | module | job |
//! |---|---|
//! | `tokens` | writes code |
//! | `error` | messages, and the tokens that they point at |
//! | `parse` | cuts a call into arguments, and reads literals |
//! | `evaluate` | works out arguments and options, as far as a macro can |
//! | `emit` | writes the code for what only the compiler can work out |
//! | `encode`, `template` | the two families of macros, each made of those three steps |
//! | `expansion` | sends a call to its family |

#![forbid(unsafe_code)]

mod emit;
mod encode;
mod error;
mod evaluate;
mod expansion;
mod parse;
mod template;
mod tokens;

use proc_macro::TokenStream;

/// Takes the path of the `litenc` crate, the name of one of its macros, and that macro's input.
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    expansion::expand(input).unwrap_or_else(error::Error::into_compile_errors)
}
