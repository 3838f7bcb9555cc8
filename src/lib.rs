//! Encodes text for URLs and HTML.

#![no_std]

pub use litenc_runtime::*;
