//! A call's input and options.

use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Input, Options, Why};
use crate::parse::{Expr, Kind, Literal, Macro, arguments};
use litenc_runtime::constant::{MAX_INPUT, TOO_LONG};
use litenc_runtime::html::Escaper;
use litenc_runtime::percent::Codec;
use proc_macro::{Delimiter, Span, TokenStream};

pub(super) struct Call {
    pub(super) called: &'static Macro,
    /// One input. For `form_encode!`, names and values in turn, or else one `const` list of pairs.
    pub(super) inputs: Vec<Input>,
    pub(super) options: Options,
}

/// A call that leaves nothing to the compiler.
pub(super) struct Known<'a> {
    /// Each input as it was written, and its value.
    pub(super) inputs: Vec<(&'a Expr, &'a Literal)>,
    pub(super) codec: Codec,
    pub(super) escaper: Escaper,
    pub(super) options: &'a Options,
}

impl Call {
    pub(super) fn parse(
        evaluator: &mut Evaluator,
        called: &'static Macro,
        input: TokenStream,
        span: Span,
    ) -> Result<Self> {
        // Templates put a `;` before their options, so people will here too.
        let (first_section, second_section) = arguments::sections(input);
        let mut arguments = arguments::split(first_section)?;
        arguments.extend(arguments::split(second_section)?);
        let (input, options) = match arguments.split_first() {
            None => return Err(Error::new(span, called.usage("the input is missing"))),
            Some((first, _)) if first.name.is_some() => {
                return Err(first.error(called.usage("the input comes first")));
            }
            Some((first, options)) => (&first.value, options),
        };
        let inputs = match called.kind {
            Kind::FormEncode => fields(evaluator, called, input)?,
            _ => vec![evaluator.input(input, called)?],
        };
        let options = Options::parse(evaluator, called, options)?;
        if called.kind == Kind::CharsetBytes && options.charset.is_none() {
            return Err(input.error(called.usage("the `charset` option is missing")));
        }
        Ok(Self { called, inputs, options })
    }

    /// The call's values, or else the first argument that is left to the compiler.
    pub(super) fn known(&self) -> Result<Known<'_>, (&Expr, Why)> {
        let mut inputs = Vec::new();
        for Input { expr, value, .. } in &self.inputs {
            inputs.push((expr, value.as_ref().map_err(|why| (expr, *why))?));
        }
        let (options, opaque) = (&self.options, |expr| (expr, Why::Opaque));
        let codec = options.set.value().map_err(opaque)?;
        let escaper = options.escaper.value().map_err(opaque)?;
        Ok(Known { inputs, codec, escaper, options })
    }
}

fn fields(evaluator: &mut Evaluator, called: &Macro, list: &Expr) -> Result<Vec<Input>> {
    let Some(pairs) = list.without_parentheses().group(Delimiter::Bracket) else {
        let constant = evaluator.input(list, called)?;
        return match constant.value {
            Ok(_) => Err(list.error(called.usage("expected a list of pairs"))),
            Err(_) => Ok(vec![constant]),
        };
    };
    let (mut fields, mut len) = (Vec::new(), 0);
    for pair in arguments::split(pairs.stream())? {
        let tuple = pair.value.group(Delimiter::Parenthesis).filter(|_| pair.name.is_none());
        let tuple = tuple.map_or(Ok(Vec::new()), |tuple| arguments::split(tuple.stream()))?;
        if tuple.len() != 2 || tuple.iter().any(|field| field.name.is_some()) {
            return Err(pair.error(called.usage("expected a name and a value in parentheses")));
        }
        for field in tuple {
            let input = evaluator.input(&field.value, called)?;
            len += input.value.as_ref().map_or(0, |literal| literal.bytes().len());
            if len > MAX_INPUT {
                return Err(list.error(TOO_LONG));
            }
            fields.push(input);
        }
    }
    Ok(fields)
}
