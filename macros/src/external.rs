//! `env!`, `include_str!` and `include_bytes!`.
//!
//! Each is read here, for speed. A call to the standard macro goes into the expansion too, so that
//! the compiler rebuilds when the source changes.

use crate::arguments::{self, Expr};
use crate::catalog::Macro;
use crate::expansion::Expansion;
use crate::input::{Evaluated, Why};
use crate::literal::Literal;
use litenc_runtime::constant::MAX_INPUT;
use proc_macro2::{Group, Span};
use quote::quote;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fs::File};

impl Expansion {
    pub(crate) fn env(&mut self, expr: &Expr, input: &Group, of: &Macro) -> Evaluated {
        let strings = match self.strings(expr, input, 2, of)? {
            Ok(strings) => strings,
            Err(why) => return Ok(Err(why)),
        };
        let name = &strings[0];
        let value = env::var(name).map_err(|error| match strings.get(1) {
            Some(message) => expr.error(message),
            None => expr.error(format!("cannot read `{name}` at compile time: {error}")),
        })?;
        self.watched.push(quote!(
            const _: &::core::primitive::str = ::core::env!(#name);
        ));
        Ok(Ok(Literal::Text(value)))
    }

    pub(crate) fn include(
        &mut self,
        expr: &Expr,
        input: &Group,
        of: &Macro,
        as_text: bool,
    ) -> Evaluated {
        let path = match self
            .strings(expr, input, 1, of)?
            .and_then(|strings| resolve(expr, &strings[0]))
        {
            Ok(path) => path,
            Err(why) => return Ok(Err(why)),
        };
        let unreadable =
            |error: io::Error| expr.error(format!("cannot read `{}`: {error}", path.display()));
        let bytes = Literal::Bytes(read(&path).map_err(unreadable)?);
        let absolute = std::path::absolute(&path).map_err(unreadable)?;
        let Some(absolute) = absolute.to_str() else {
            return Ok(Err(Why::PathInMacro));
        };
        self.watched.push(quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#absolute);
        ));
        // A file that is too long was cut anywhere, and is refused for its length by the caller.
        if !as_text || bytes.bytes().len() > MAX_INPUT {
            return Ok(Ok(bytes));
        }
        bytes.text().map(|text| Ok(Literal::Text(text))).map_err(|error| expr.error(error))
    }

    /// A standard macro's arguments: at least one string, and at most `most`.
    fn strings(
        &mut self,
        expr: &Expr,
        input: &Group,
        most: usize,
        of: &Macro,
    ) -> syn::Result<Result<Vec<String>, Why>> {
        let mut strings = Vec::new();
        for argument in arguments::split(input.stream())? {
            match self.evaluate(&argument.value, of)? {
                Ok(Literal::Text(text)) if strings.len() < most && argument.name.is_none() => {
                    strings.push(text)
                }
                Ok(_) => return Err(argument.error("expected one string literal")),
                Err(why) => return Ok(Err(why)),
            }
        }
        if strings.is_empty() {
            Err(expr.error("expected one string literal"))
        } else {
            Ok(Ok(strings))
        }
    }
}

/// The file that the standard macro would read, where that is certain.
fn resolve(call: &Expr, path: &str) -> Result<PathBuf, Why> {
    if Path::new(path).is_absolute() {
        return Ok(path.into());
    }
    let source = call.span().unwrap().local_file().ok_or(Why::NoSourceFile)?;
    if !call.0.iter().all(|token| is_written_in_place(token.span())) {
        return Err(Why::PathInMacro);
    }
    Ok(source.parent().unwrap_or(Path::new("")).join(path))
}

/// From inside a macro, a path starts at the outermost call, which a span does not lead to. Only a
/// span's `Debug` form tells the cases apart: context 0 is source that no macro made. If that form
/// ever changes, every path is left to the compiler, which is slower but still right.
fn is_written_in_place(span: Span) -> bool {
    format!("{span:?}").starts_with("#0 ")
}

/// Stops one byte past the limit, since a device or pipe has no length to check first.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
