//! Evaluates literals, and the macros that are known to give one.

use super::constant::{check_constant, run_time_error};
use super::files;
use super::input::{Input, Outcome, Why};
use crate::error::{Error, Result};
use crate::parse::{Expr, Kind, Literal, Macro, arguments};
use crate::tokens::quote;
use litenc_runtime::constant::{MAX_INPUT, TOO_LONG};
use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};
use std::collections::HashSet;
use std::{env, io, path};

const MAX_DEPTH: usize = 64;

/// The most that the macros inside one call may give together. Each is within [`MAX_INPUT`], but a
/// call can hold hundreds of them.
const MAX_TOTAL: usize = 64 << 20;

/// Expands a litenc macro, given its input and that input's span. The evaluator is handed this, so
/// that it need not import the macros that use it.
pub(crate) type Expand = fn(&mut Evaluator, &'static Macro, TokenStream, Span) -> Result<Outcome>;

/// The state of one expansion, which the macros nested in it share.
pub(crate) struct Evaluator {
    /// `$crate`, so that the dependency can be renamed or re-exported.
    pub(crate) litenc: TokenTree,
    expand: Expand,
    /// Items that make the compiler watch the files and variables that were read.
    watched: Vec<TokenStream>,
    /// The paths of the litenc macros in the input, which were evaluated here.
    nested: Vec<Expr>,
    depth: usize,
    /// The bytes that count against [`MAX_TOTAL`].
    total: usize,
}

impl Evaluator {
    pub(crate) fn new(litenc: TokenTree, expand: Expand) -> Self {
        Self { litenc, expand, watched: Vec::new(), nested: Vec::new(), depth: 0, total: 0 }
    }

    /// Evaluates one argument of the macro `of`.
    pub(crate) fn input(&mut self, expr: &Expr, of: &Macro) -> Result<Input> {
        let (nested, watched) = (self.nested.len(), self.watched.len());
        let input = if let Some(literal) = Literal::parse(expr) {
            Input::new(expr, Ok(literal))
        } else if let Some((path, input)) = expr.macro_call() {
            self.nest(expr, |this| this.call(expr, &path, input, of))?
        } else if let Some(inner) = expr.group(Delimiter::Parenthesis) {
            let inner = Expr::new(inner.stream().into_iter().collect());
            Input { expr: expr.clone(), ..self.nest(expr, |this| this.input(&inner, of))? }
        } else {
            check_constant(expr, of)?;
            Input::new(expr, Err(Why::Opaque))
        };
        match &input.value {
            Ok(Literal::Units(_)) => {
                return Err(expr.error(of.usage("this gives 16-bit units, not text or bytes")));
            }
            Ok(literal) if literal.bytes().len() > MAX_INPUT => return Err(expr.error(TOO_LONG)),
            Ok(_) => {}
            // The expression goes into the expansion whole, where the compiler expands its macros.
            Err(_) => {
                self.nested.truncate(nested);
                self.watched.truncate(watched);
            }
        }
        Ok(input)
    }

    /// Runs `inner` one level further down, and refuses to go deep enough to overflow the stack.
    pub(crate) fn nest<T>(
        &mut self,
        expr: &Expr,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("the input is nested more than {MAX_DEPTH} deep; flatten it");
            return Err(Error::new(expr.span(), message));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// How many calls and brackets surround what is being evaluated.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// Adds to the result what the compiler has to know of the evaluation.
    pub(crate) fn finish(self, mut result: TokenStream) -> TokenStream {
        // The compiler never saw the nested litenc macros being called. So each is called here, with
        // a marker that makes it hand the result back. Its import then counts as used, and another
        // crate's macro of that name is an error, where it would have been silently ignored.
        let mut spellings = HashSet::new();
        for path in &self.nested {
            if spellings.insert(quote!(#path).to_string()) {
                result = quote!(#path!(@__litenc_echo #result));
            }
        }
        let watched = TokenStream::from_iter(self.watched);
        if watched.is_empty() { result } else { quote!({ #watched #result }) }
    }

    fn call(&mut self, expr: &Expr, path: &Expr, input: &Group, of: &Macro) -> Result<Input> {
        let names = path.path().unwrap_or_default();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let standard = match names[..] {
            [name] | ["std" | "core" | "alloc", name] => name,
            _ => "",
        };
        let mut file = None;
        let value = match (names.last().and_then(|name| Macro::named(name)), standard) {
            (Some(Macro { kind: Kind::Format(_), .. }), _) | (_, "format" | "vec") => {
                return Err(run_time_error(expr, of));
            }
            (Some(nested), _) => {
                self.nested.push(path.clone());
                match (self.expand)(self, nested, input.stream(), input.span())? {
                    Outcome::Literal(literal) => Ok(literal),
                    Outcome::Deferred(_, why) => Err(why),
                }
            }
            // Its parts have counted against `MAX_TOTAL` already.
            (_, "concat") => return Ok(Input::new(expr, self.concat(expr, input, of)?)),
            (_, "stringify") => Ok(Literal::Text(input.stream().to_string())),
            (_, "env") => match self.strings(expr, input, 2, of)? {
                Ok(strings) => Ok(self.env(expr, &strings[0], strings.get(1))?),
                Err(why) => Err(why),
            },
            (_, "include_str" | "include_bytes") => {
                let strings = self.strings(expr, input, 1, of)?;
                match strings.and_then(|strings| files::resolve(expr, &strings[0])) {
                    Ok(path) => self.include(expr, file.insert(path), standard == "include_str")?,
                    Err(why) => Err(why),
                }
            }
            _ => Err(Why::Opaque),
        };
        self.total += value.as_ref().map_or(0, |literal| literal.bytes().len());
        if self.total > MAX_TOTAL {
            return Err(expr.error(format!(
                "the files and macros inside this call give more than {} MiB in all; \
                 split the call, or use `{}`",
                MAX_TOTAL >> 20,
                of.twin
            )));
        }
        Ok(Input { file, ..Input::new(expr, value) })
    }

    fn concat(&mut self, expr: &Expr, input: &Group, of: &Macro) -> Result<Result<Literal, Why>> {
        let mut joined = String::new();
        for part in arguments::split(input.stream())? {
            match self.input(&part.value, of)?.value {
                Ok(literal) if literal.is_binary() || part.name.is_some() => {
                    return Err(
                        part.error("`concat!` takes only strings, chars, numbers and booleans")
                    );
                }
                Ok(literal) => joined.push_str(&literal.text().map_err(|error| part.error(error))?),
                deferred => return Ok(deferred),
            }
            if joined.len() > MAX_INPUT {
                return Err(expr.error(TOO_LONG));
            }
        }
        Ok(Ok(Literal::Text(joined)))
    }

    /// Reads the variable here. The standard macro goes into the expansion too, so that the compiler
    /// rebuilds when the variable changes.
    fn env(&mut self, expr: &Expr, name: &str, message: Option<&String>) -> Result<Literal> {
        let value = env::var(name).map_err(|error| match message {
            Some(message) => expr.error(message),
            None => expr.error(format!("cannot read `{name}` at compile time: {error}")),
        })?;
        self.watched.push(quote!(
            const _: &::core::primitive::str = ::core::env!(#name);
        ));
        Ok(Literal::Text(value))
    }

    /// Reads the file here, and has the compiler watch it as [`Self::env`] does a variable.
    fn include(
        &mut self,
        expr: &Expr,
        file: &path::Path,
        as_text: bool,
    ) -> Result<Result<Literal, Why>> {
        let unreadable =
            |error: io::Error| expr.error(format!("cannot read `{}`: {error}", file.display()));
        let bytes = Literal::Bytes(files::read(file).map_err(unreadable)?);
        if bytes.bytes().len() > MAX_INPUT {
            return Err(expr.error(TOO_LONG));
        }
        let absolute = path::absolute(file).map_err(unreadable)?;
        let Some(absolute) = absolute.to_str() else {
            return Ok(Err(Why::PathInMacro));
        };
        self.watched.push(quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#absolute);
        ));
        Ok(Ok(match as_text {
            true => Literal::Text(bytes.text().map_err(|error| expr.error(error))?),
            false => bytes,
        }))
    }

    /// A standard macro's arguments: at least one string, and at most `most`.
    fn strings(
        &mut self,
        expr: &Expr,
        input: &Group,
        most: usize,
        of: &Macro,
    ) -> Result<Result<Vec<String>, Why>> {
        let mut strings = Vec::new();
        for argument in arguments::split(input.stream())? {
            match self.input(&argument.value, of)?.value {
                Ok(Literal::Text(text)) if strings.len() < most && argument.name.is_none() => {
                    strings.push(text)
                }
                Ok(_) => return Err(argument.error("expected one string literal")),
                Err(why) => return Ok(Err(why)),
            }
        }
        if strings.is_empty() {
            return Err(expr.error("expected one string literal"));
        }
        Ok(Ok(strings))
    }
}
