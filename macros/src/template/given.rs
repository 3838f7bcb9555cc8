//! The arguments of a constant template, as far as a macro can see into them.

use super::spec;
use crate::error::Result;
use crate::evaluate::{Evaluator, Why};
use crate::parse::arguments::{self, Expr};
use crate::parse::{Literal, Macro};
use crate::tokens::{is_punct, is_word};
use litenc_analysis::Spec;
use litenc_runtime::template::{Kind, Takes};
use proc_macro::{Delimiter, TokenTree};

/// An argument as it was written.
pub(super) enum Given {
    Literal(Literal),
    /// `Html::trusted_static` or `TrustedUrl::from_static` of a literal.
    Trusted(Kind, String),
    Optional(Option<Box<Given>>),
    List(Vec<Given>),
    /// A constant expression that is left to the compiler.
    Item(Expr, Why),
}

/// One piece of a hole's value.
pub(super) enum Leaf {
    Absent,
    Bool(bool),
    Text(Kind, String),
    Bytes(Vec<u8>),
    /// With the types that fit where it stands, and whether a list is around it.
    Item(Expr, Why, Takes, bool),
}

/// A hole's spec, with its width and precision.
pub(super) type Format<'a> = Option<(&'a Spec, [Option<u16>; 2])>;

impl Given {
    pub(super) fn parse(evaluator: &mut Evaluator, called: &Macro, whole: &Expr) -> Result<Self> {
        let expr = &whole.without_parentheses();
        let mut items = |tokens| -> Result<Vec<Self>> {
            let items = arguments::split(tokens)?;
            evaluator.nest(expr, |evaluator| {
                items.iter().map(|item| Self::parse(evaluator, called, &item.value)).collect()
            })
        };
        if let Some(list) = expr.group(Delimiter::Bracket) {
            let items = items(list.stream())?;
            if items.iter().any(|item| matches!(item, Self::List(_))) {
                return Err(expr.error(
                    "the type of a list in a list is unclear here; write bytes as `b\"…\"`",
                ));
            }
            return Ok(Self::List(items));
        }
        match &expr.0[..] {
            [name] if is_word(name, &["None"]) => return Ok(Self::Optional(None)),
            [name, .., end] if is_word(name, &["None"]) && is_punct(end, '>') => {
                return Ok(Self::Optional(None));
            }
            [path @ .., TokenTree::Group(inner)] if inner.delimiter() == Delimiter::Parenthesis => {
                let path = Expr::new(path.to_vec()).path().unwrap_or_default();
                let kind = match &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                    [.., "Some"] => None,
                    [.., "trusted_static"] => Some(Kind::Markup),
                    [.., "TrustedUrl", "from_static"] => Some(Kind::Url),
                    _ => return Self::evaluate(evaluator, called, whole),
                };
                return match (kind, <[Self; 1]>::try_from(items(inner.stream())?)) {
                    (None, Ok([item])) => Ok(Self::Optional(Some(Box::new(item)))),
                    (Some(kind), Ok([Self::Literal(Literal::Text(text))])) => {
                        Ok(Self::Trusted(kind, text))
                    }
                    (_, Ok([Self::Item(_, why)])) => Ok(Self::Item(whole.clone(), why)),
                    _ => Err(expr.error("expected one literal or constant in these parentheses")),
                };
            }
            _ => {}
        }
        Self::evaluate(evaluator, called, whole)
    }

    fn evaluate(evaluator: &mut Evaluator, called: &Macro, expr: &Expr) -> Result<Self> {
        Ok(evaluator
            .input(expr, called)?
            .value
            .map_or_else(|why| Self::Item(expr.clone(), why), Self::Literal))
    }

    /// Adds the value's pieces to `leaves`. The error says why the value does not fit its hole.
    pub(super) fn flatten(
        &self,
        takes: Takes,
        format: Format<'_>,
        leaves: &mut Vec<Leaf>,
    ) -> Result<(), &'static str> {
        let (in_option, in_list) = takes.inside();
        let check = |fits: bool| if fits { Ok(()) } else { Err(takes.complaint()) };
        let formatted = |literal: &Literal| match format {
            Some((spec, counts)) => spec::apply(literal, spec, counts),
            None => spec::apply(literal, &Spec::default(), [None, None]),
        };
        if format.is_some() && !matches!(self, Self::Literal(_)) {
            return Err(
                "has a format spec, which needs a literal; remove the spec, or format it at run time",
            );
        }
        match self {
            Self::Item(expr, why) => leaves.push(Leaf::Item(expr.clone(), *why, takes, false)),
            Self::Trusted(kind, text) => {
                check(takes.accepts(*kind))?;
                leaves.push(Leaf::Text(*kind, text.clone()));
            }
            Self::Literal(Literal::Bytes(bytes)) if format.is_none() => {
                check(in_list.accepts(Kind::Integer))?;
                leaves.push(Leaf::Bytes(bytes.clone()));
            }
            Self::Literal(literal) => {
                check(takes.accepts(kind(literal)))?;
                leaves.push(match (literal, format) {
                    (Literal::Bool(yes), None) => Leaf::Bool(*yes),
                    _ => Leaf::Text(Kind::Text, formatted(literal)?),
                });
            }
            Self::Optional(inner) => {
                check(in_option != Takes::Nothing)?;
                match inner {
                    Some(inner) => inner.flatten(in_option, format, leaves)?,
                    None => leaves.push(Leaf::Absent),
                }
            }
            Self::List(items) if items.iter().any(Self::is_byte) => {
                check(in_list.accepts(Kind::Integer))?;
                let byte = |item: &Self| match item {
                    Self::Literal(literal) => formatted(literal).ok()?.parse().ok(),
                    _ => None,
                };
                let bytes = items.iter().map(byte).collect::<Option<_>>();
                leaves.push(Leaf::Bytes(bytes.ok_or("mixes bytes with other values")?));
            }
            Self::List(items) => {
                check(in_list != Takes::Nothing)?;
                for item in items {
                    match item {
                        Self::Item(expr, why) => {
                            leaves.push(Leaf::Item(expr.clone(), *why, in_list, true))
                        }
                        _ => item.flatten(in_list, format, leaves)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn is_byte(&self) -> bool {
        match self {
            Self::Literal(Literal::Integer { suffix, .. }) => suffix == "u8",
            other => matches!(other, Self::Literal(Literal::Byte(_))),
        }
    }
}

fn kind(literal: &Literal) -> Kind {
    match literal {
        Literal::Integer { .. } | Literal::Byte(_) => Kind::Integer,
        Literal::Float { .. } => Kind::Float,
        Literal::Bool(_) => Kind::Bool,
        _ => Kind::Text,
    }
}
