//! Refuses what plainly is no constant, where the compiler's own message would mislead.

use crate::error::{Error, Result};
use crate::parse::arguments::unraw;
use crate::parse::{Expr, Kind, Macro};
use crate::tokens::{is_punct, is_word};
use proc_macro::{Delimiter, TokenTree};

/// Looks at how the expression starts, and at the branches of an `if`. The compiler judges the rest.
pub(super) fn check_constant(expr: &Expr, of: &Macro) -> Result<()> {
    check_start(expr, of)?;
    // A name in a branch could also come from a pattern.
    let has_pattern = expr.0.iter().any(|token| is_word(token, &["let", "match"]));
    if has_pattern || !expr.0.first().is_some_and(|first| is_word(first, &["if"])) {
        return Ok(());
    }
    for token in &expr.0 {
        if let TokenTree::Group(branch) = token
            && branch.delimiter() == Delimiter::Brace
            && let value = Expr::new(branch.stream().into_iter().collect())
            && let [TokenTree::Ident(_)] = value.0[..]
        {
            check_start(&value, of)?;
        }
    }
    Ok(())
}

fn check_start(expr: &Expr, of: &Macro) -> Result<()> {
    let is_prefix = |token: &&TokenTree| {
        "&*-!".chars().any(|c| is_punct(token, c)) || is_word(token, &["if", "match"])
    };
    let start = expr.0.iter().take_while(is_prefix).count();
    let is_malformed = match &Expr::new(expr.0[start..].to_vec()).0[..] {
        [first, ..] if is_word(first, &["const", "let", "loop", "unsafe", "true", "false"]) => {
            false
        }
        [TokenTree::Ident(name), rest @ ..] if is_variable(&unraw(name), rest.first()) => {
            return Err(run_time_error(expr, of));
        }
        // A comma is missing between two values.
        [
            TokenTree::Ident(_) | TokenTree::Literal(_),
            second @ (TokenTree::Ident(_) | TokenTree::Literal(_)),
            ..,
        ] => !is_word(second, &["as"]),
        // The literals that have text were read before this check.
        [TokenTree::Literal(_)] => start == 0,
        rest => rest.is_empty(),
    };
    match is_malformed {
        true => Err(expr.error(of.usage("expected one literal or constant"))),
        false => Ok(()),
    }
}

/// A macro cannot look a name up, so it goes by convention: constants and types start in upper
/// case, and modules, functions and macros show in the token that follows.
fn is_variable(name: &str, next: Option<&TokenTree>) -> bool {
    let names_an_item = next.is_some_and(|token| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Parenthesis,
        _ => is_punct(token, ':') || is_punct(token, '!'),
    });
    !names_an_item && !name.trim_start_matches('_').starts_with(char::is_uppercase)
}

/// The error for a value that exists only at run time, which names what to call there.
pub(super) fn run_time_error(expr: &Expr, of: &Macro) -> Error {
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
