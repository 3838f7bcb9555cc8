//! The encoding rules behind [`litenc`](https://docs.rs/litenc), each written once. Depend on
//! `litenc`, which re-exports all that is meant for use.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "serde"))]
extern crate std;

mod byte_set;
#[cfg(feature = "charsets")]
mod charset;
mod chunks;
#[doc(hidden)]
pub mod constant;
mod error;
#[cfg(feature = "alloc")]
mod form;
pub mod html;
mod inline_str;
#[allow(unsafe_code)]
mod output;
pub mod percent;
#[allow(unsafe_code)]
mod simd;
#[cfg(all(feature = "alloc", feature = "templates"))]
#[doc(hidden)]
pub mod template;
mod unicode;
mod word;

#[cfg(feature = "charsets")]
pub use charset::Charset;
pub use error::{Error, ErrorKind};
#[cfg(feature = "alloc")]
pub use form::{form_decode, form_encode};
#[cfg(feature = "alloc")]
pub use html::{escaper::html_escape, markup::Html, unescaper::html_unescape};
#[cfg(feature = "alloc")]
pub use percent::{decode::url_decode, encode::url_encode};
#[cfg(all(feature = "alloc", fuzzing))]
pub use simd::cross_check::cross_check;
pub use unicode::{Utf8Bytes, utf8_bytes};
