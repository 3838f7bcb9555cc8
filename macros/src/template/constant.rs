//! `const_url!` and `const_html!`: a plan that is filled on the spot, or by the compiler if a value
//! is a `const` item.

use super::call::Call;
use super::given::{Format, Given, Leaf};
use crate::emit::{self, Gives, Job};
use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Outcome, Why};
use crate::parse::{Expr, Language, Literal, Macro};
use crate::tokens::{lex, list, quote};
use litenc_analysis::{Count, Hole, Mode};
use litenc_runtime::constant::{MAX_INPUT, TOO_LONG};
use litenc_runtime::template::{Action, Held, Kind, Piece, render};
#[cfg(feature = "charsets")]
use litenc_runtime::template::{Encoded, Pair, PairValue, Query};
use proc_macro::{Span, TokenStream};

pub(crate) fn expand_const(
    evaluator: &mut Evaluator,
    called: &Macro,
    language: Language,
    input: TokenStream,
    span: Span,
) -> Result<Outcome> {
    let call = match Call::parse(evaluator, called, language, input, span)? {
        Ok(call) => call,
        Err(unread) => {
            let code = emit::stand_in(quote!(&::core::primitive::str), &unread.message);
            return Ok(Outcome::Deferred(code, Why::NoSourceFile));
        }
    };
    let values = values(evaluator, called, &call)?;
    let first_item = values.iter().flatten().find_map(|leaf| match leaf {
        Leaf::Item(_, why, ..) => Some(*why),
        _ => None,
    });
    match first_item.or(call.options.set.value().is_err().then_some(Why::Opaque)) {
        Some(why) => Ok(Outcome::Deferred(deferred(evaluator, &call, &values, span)?, why)),
        None => literal(&call, &values).map(Outcome::Literal),
    }
}

/// The pieces of each hole's value.
fn values(evaluator: &mut Evaluator, called: &Macro, call: &Call) -> Result<Vec<Vec<Leaf>>> {
    let mut given = Vec::new();
    for (index, expr) in call.values.iter().enumerate() {
        given.push(Given::parse(evaluator, called, expr).map_err(|error| {
            // A capture is only a name, so all that can be wrong with it is that it is no constant.
            let captured = call.holes.iter().find(|hole| index >= call.given && call.value_of(hole).0 == index);
            let Some(hole) = captured else { return error };
            let (source, this, twin) = (&hole.source, called.name, called.twin);
            call.value_error(hole, format!("`{source}` names a variable, which `{this}!` cannot read at compile time; name a `const` item, or use `{twin}`"))
        })?);
    }

    let (mut values, mut errors, mut len) = (Vec::new(), Vec::new(), 0);
    for (hole, &takes) in call.holes.iter().zip(&call.plan.takes) {
        let (index, fields) = call.value_of(hole);
        let expr = &call.values[index];
        let value = match fields.is_empty() {
            true => &given[index],
            false => {
                &Given::Item(Expr::new(quote!((#expr) #fields).into_iter().collect()), Why::Opaque)
            }
        };
        let mut leaves = Vec::new();
        if let Err(problem) = value.flatten(takes, format(call, hole, &given)?, &mut leaves) {
            errors.push(call.value_error(hole, format!("`{}` {problem}", hole.source)));
        }
        len += leaves.iter().filter_map(piece).map(Piece::len).sum::<usize>();
        if len > MAX_INPUT {
            return Err(call.value_error(hole, TOO_LONG));
        }
        values.push(leaves);
    }
    Error::all(errors).map(|()| values)
}

fn format<'a>(call: &Call, hole: &'a Hole, given: &[Given]) -> Result<Format<'a>> {
    let Mode::Formatted(spec) = &hole.mode else { return Ok(None) };
    let count = |count: &Option<Count>| {
        let index = match count {
            None => return Ok(None),
            Some(Count::Is(count)) => return Ok(Some(*count)),
            Some(Count::From(argument)) => call.count_index(argument),
        };
        match &given[index] {
            Given::Literal(Literal::Integer { digits, .. }) if digits.parse::<u16>().is_ok() => {
                Ok(digits.parse().ok())
            }
            _ => {
                Err(call.values[index]
                    .error("a width or precision is a literal number up to 65535"))
            }
        }
    };
    Ok(Some((spec, [count(&spec.width)?, count(&spec.precision)?])))
}

/// `None` for a value that is left to the compiler.
fn piece(leaf: &Leaf) -> Option<Piece<'_>> {
    Some(match leaf {
        Leaf::Absent => Piece::Absent,
        Leaf::Bool(yes) => Piece::Bool(*yes),
        Leaf::Text(Kind::Markup, markup) => Piece::Markup(markup),
        Leaf::Text(Kind::Url, url) => Piece::Url(url),
        Leaf::Text(_, text) => Piece::Text(text),
        Leaf::Bytes(bytes) => Piece::Bytes(bytes),
        Leaf::Item(..) => return None,
    })
}

fn literal(call: &Call, values: &[Vec<Leaf>]) -> Result<Literal> {
    let held: Vec<Vec<_>> = values
        .iter()
        .map(|leaves| leaves.iter().filter_map(piece).map(Held::new).collect())
        .collect();
    let held: Vec<_> = held.iter().map(Vec::as_slice).collect();
    // A runtime error holds no memory of its own, so the name has to outlive it.
    let name = |hole: usize| &*call.holes[hole].source.clone().leak();
    match render(&call.settings, &call.plan.steps(), &held, true, name) {
        Ok(text) => Ok(Literal::Text(text)),
        Err((hole, error)) => Err(call.value_error(&call.holes[hole], error)),
    }
}

fn deferred(
    evaluator: &Evaluator,
    call: &Call,
    values: &[Vec<Leaf>],
    span: Span,
) -> Result<TokenStream> {
    let steps = call.plan.steps();
    let actions = steps.iter().map(|step| step.0).filter(|action| action.has_value());
    let (mut holes, mut items) = (Vec::new(), Vec::new());
    for ((hole, leaves), action) in call.holes.iter().zip(values).zip(actions) {
        let held = leaves.iter().map(|leaf| held(call, hole, action, leaf, &mut items));
        let held = list(held.collect::<Result<Vec<_>>>()?);
        holes.push(quote!(&[#held]));
    }
    let sources: Vec<_> = call.holes.iter().map(|hole| &hole.source).collect();
    let plan = lex(&format!("steps: {{ use __litenc::plan::*; &{steps:?} }}, holes: &{sources:?}"));
    let (settings, borrowed, holes) = (&call.settings_code, emit::borrowed(&items), list(holes));
    let mentions_self = emit::mentions_self(&borrowed) || emit::mentions_self(settings);
    // The `const` block lets a value with a destructor be borrowed for `'static`. One serves all.
    let items = match items.is_empty() {
        true => TokenStream::new(),
        false => quote!(let __litenc_items = const { #borrowed };),
    };
    let value = quote!({
        #items
        __litenc::Template { settings: #settings, values: &[#holes], #plan }
    });
    Job { type_name: "Template", value, mentions_self, gives: Gives::Text, span }.run(evaluator)
}

/// A constant expression for one piece of a hole's value. An item is added to `items`.
#[cfg_attr(not(feature = "charsets"), allow(unused_variables))]
fn held(
    call: &Call,
    hole: &Hole,
    action: Action,
    leaf: &Leaf,
    items: &mut Vec<Expr>,
) -> Result<TokenStream> {
    if let Leaf::Item(expr, _, takes, in_list) = leaf {
        let (index, source) = (proc_macro::Literal::usize_unsuffixed(items.len()), &hole.source);
        items.push(expr.clone());
        let slot = lex(&format!("{source:?}, __litenc::Takes::{takes:?}, {in_list}"));
        let span = Span::call_site().located_at(expr.span());
        return Ok(
            quote!(span => __litenc::Item(__litenc_items.#index).must_be_str_char_bool_integer_html_or_trusted_url(#slot)),
        );
    }
    // No charset can run in `const`, so a literal in a query brings its bytes along.
    #[cfg(feature = "charsets")]
    if let (Leaf::Text(_, text), Some(charset)) = (leaf, call.options.charset())
        && let Action::Fill(Pair | PairValue | Encoded(Query)) = action
    {
        let bytes = charset.encode(text).map_err(|error| call.value_error(hole, error))?;
        let bytes = proc_macro::Literal::byte_string(&bytes);
        return Ok(quote!(__litenc::Held::transcoded(#text, #bytes)));
    }
    let piece = match piece(leaf).expect("it is no item") {
        Piece::Bytes(bytes) => format!("Bytes({})", proc_macro::Literal::byte_string(bytes)),
        piece => format!("{piece:?}"),
    };
    Ok(lex(&format!("__litenc::Held::new(__litenc::Piece::{piece})")))
}
