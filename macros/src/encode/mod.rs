//! The macros that take text and options.

mod call;
mod deferred;
mod literal;

use crate::error::Result;
use crate::evaluate::{Evaluator, Outcome};
use crate::parse::Macro;
use call::Call;
use proc_macro::{Span, TokenStream};

pub(crate) fn expand(
    evaluator: &mut Evaluator,
    called: &'static Macro,
    input: TokenStream,
    span: Span,
) -> Result<Outcome> {
    let call = Call::parse(evaluator, called, input, span)?;
    match call.known() {
        Ok(known) => known.evaluate(called.kind).map(Outcome::Literal),
        Err((culprit, why)) => {
            Ok(Outcome::Deferred(deferred::emit(evaluator, &call, culprit, why)?, why))
        }
    }
}
