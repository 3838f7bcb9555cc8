//! What is known about a value while a macro expands.

use crate::parse::{Expr, Literal};
use proc_macro::TokenStream;
use std::path::PathBuf;

/// An evaluated argument.
pub(crate) struct Input {
    pub(crate) expr: Expr,
    /// The value, or why `expr` is left to the compiler as a constant expression.
    pub(crate) value: Result<Literal, Why>,
    /// The file, if the value is all that one `include_str!` or `include_bytes!` read.
    pub(crate) file: Option<PathBuf>,
}

/// The result of a macro that gives a constant.
pub(crate) enum Outcome {
    Literal(Literal),
    /// A constant expression, and why it could not be a literal.
    Deferred(TokenStream, Why),
}

/// Why a value is left to the compiler.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Why {
    /// It is a `const` item, another constant expression, or a macro that is not known here.
    Opaque,
    /// It is a file whose path is relative to a place that only the compiler knows.
    PathInMacro,
    /// It is a file whose path is relative to a source file without a path, as in rust-analyzer.
    /// The code may well be correct, so this must never be reported as an error of the macro.
    NoSourceFile,
}

impl Input {
    pub(crate) fn new(expr: &Expr, value: Result<Literal, Why>) -> Self {
        Self { expr: expr.clone(), value, file: None }
    }
}

impl Why {
    /// What the input is, and what to write to make it known.
    pub(crate) fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Opaque => ("a `const` item or another crate's macro", "pass a literal"),
            Self::PathInMacro | Self::NoSourceFile => (
                "a relative path that only the compiler can resolve",
                r#"start the path with `concat!(env!("CARGO_MANIFEST_DIR"), …)`"#,
            ),
        }
    }
}
