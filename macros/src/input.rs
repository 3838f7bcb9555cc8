//! Evaluates a macro's input as far as that can be done while it expands.

use crate::arguments::{self, Expr, is_punct};
use crate::catalog::{Kind, Macro};
use crate::expansion::{Expansion, Outcome};
use crate::literal::Literal;
use litenc_runtime::constant::{MAX_INPUT, TOO_LONG};
use proc_macro2::{Delimiter, Group, TokenTree};
use quote::ToTokens;

const MAX_DEPTH: usize = 64;

pub(crate) enum Input {
    Known(Expr, Literal),
    /// Left to the compiler, as a constant expression.
    Deferred(Expr, Why),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Why {
    /// A `const` item, or a macro that is not known here.
    Opaque,
    /// A relative path whose starting point only the compiler knows.
    PathInMacro,
    /// A relative path in a source file that has none itself, as in some editors.
    NoSourceFile,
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

impl Input {
    pub(crate) fn expr(&self) -> &Expr {
        let (Self::Known(expr, _) | Self::Deferred(expr, _)) = self;
        expr
    }
}

/// A value, or why there is none yet.
pub(crate) type Evaluated = syn::Result<Result<Literal, Why>>;

impl Expansion {
    pub(crate) fn input(&mut self, expr: &Expr, of: &Macro) -> syn::Result<Input> {
        let (nested, watched) = (self.nested.clone(), self.watched.len());
        Ok(match self.evaluate(expr, of)? {
            Ok(literal) => Input::Known(expr.clone(), literal),
            Err(why) => {
                // The expression goes into the expansion whole, and speaks for itself there.
                self.nested = nested;
                self.watched.truncate(watched);
                Input::Deferred(expr.clone(), why)
            }
        })
    }

    pub(crate) fn evaluate(&mut self, expr: &Expr, of: &Macro) -> Evaluated {
        let value =
            match (Literal::parse(expr), expr.macro_call(), expr.group(Delimiter::Parenthesis)) {
                (Some(literal), ..) => Ok(literal),
                (_, Some((path, input)), _) => {
                    self.nest(expr, |this| this.call(expr, &path, input, of))?
                }
                (_, _, Some(inner)) => self.nest(expr, |this| {
                    this.evaluate(&Expr::new(inner.stream().into_iter().collect()), of)
                })?,
                _ => return check_constant(expr, of).map(|()| Err(Why::Opaque)),
            };
        match value {
            Ok(Literal::Units(_)) => {
                Err(expr.error(of.usage("this gives 16-bit units, not text or bytes")))
            }
            Ok(literal) if literal.bytes().len() > MAX_INPUT => Err(expr.error(TOO_LONG)),
            value => Ok(value),
        }
    }

    /// Runs `inner` one level further down.
    pub(crate) fn nest<T>(
        &mut self,
        expr: &Expr,
        inner: impl FnOnce(&mut Self) -> syn::Result<T>,
    ) -> syn::Result<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("the input is nested more than {MAX_DEPTH} deep; flatten it");
            return Err(syn::Error::new(expr.span(), message));
        }
        self.depth += 1;
        inner(self).inspect(|_| self.depth -= 1)
    }

    fn call(&mut self, expr: &Expr, path: &Expr, input: &Group, of: &Macro) -> Evaluated {
        let names = path.path().unwrap_or_default();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        if let Some(nested) = names.last().and_then(|name| Macro::named(name)) {
            if let Kind::Format(_) = nested.kind {
                return Err(run_time_error(expr, of));
            }
            self.nested.insert(path.to_token_stream().to_string(), path.clone());
            return Ok(match self.evaluate_call(nested, input.stream(), input.span())? {
                Outcome::Literal(literal) => Ok(literal),
                Outcome::Deferred(call) => Err(call.first_deferred().1),
            });
        }
        let ([name] | ["std" | "core" | "alloc", name]) = names[..] else {
            return Ok(Err(Why::Opaque));
        };
        match name {
            "concat" => self.concat(expr, input, of),
            "stringify" => Ok(Ok(Literal::Text(input.stream().to_string()))),
            "env" => self.env(expr, input, of),
            "include_str" => self.include(expr, input, of, true),
            "include_bytes" => self.include(expr, input, of, false),
            "format" | "vec" => Err(run_time_error(expr, of)),
            _ => Ok(Err(Why::Opaque)),
        }
    }

    fn concat(&mut self, expr: &Expr, input: &Group, of: &Macro) -> Evaluated {
        let mut joined = String::new();
        for part in arguments::split(input.stream())? {
            match self.evaluate(&part.value, of)? {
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
}

/// Refuses what cannot be a constant here, for which the compiler's own message would mislead.
fn check_constant(expr: &Expr, of: &Macro) -> syn::Result<()> {
    let start =
        expr.0.iter().take_while(|token| is_punct(token, '&') || is_punct(token, '*')).count();
    let continues_path = |token: &TokenTree| {
        is_punct(token, ':')
            || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis)
    };
    match &Expr::new(expr.0[start..].to_vec()).0[..] {
        [TokenTree::Ident(name), ..] if name == "Self" => Err(expr.error(format!(
            "`{}!` cannot see `Self` or generic parameters; name the type, or use `{}`",
            of.name, of.twin
        ))),
        [TokenTree::Ident(_), TokenTree::Ident(_) | TokenTree::Literal(_), ..] => {
            Err(unusable(expr, of))
        }
        [TokenTree::Ident(name), rest @ ..] => {
            let name = syn::ext::IdentExt::unraw(name).to_string();
            let is_lower_case = !name.trim_start_matches('_').starts_with(char::is_uppercase);
            let is_variable = is_lower_case && !rest.first().is_some_and(continues_path);
            if is_variable { Err(run_time_error(expr, of)) } else { Ok(()) }
        }
        [first, _, ..] if is_punct(first, ':') || is_punct(first, '<') => Ok(()),
        _ => Err(unusable(expr, of)),
    }
}

fn unusable(expr: &Expr, of: &Macro) -> syn::Error {
    expr.error(of.usage("expected one literal or `const` item"))
}

fn run_time_error(expr: &Expr, of: &Macro) -> syn::Error {
    expr.error(match of.kind {
        Kind::Format(_) => {
            of.usage("the template must be a literal, since it is checked at compile time")
        }
        _ => format!(
            "this value is not known until run time, and `{}!` runs at compile time; use `{}`",
            of.name, of.twin
        ),
    })
}
