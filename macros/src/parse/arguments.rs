//! Cuts a macro's input into arguments, without parsing what is in them.

use crate::error::{Error, Result};
use crate::tokens::{ToTokens, is_punct};
use proc_macro::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use std::fmt::Display;

/// One expression, with the invisible groups that `macro_rules!` puts around it taken off.
#[derive(Clone)]
pub(crate) struct Expr(pub(crate) Vec<TokenTree>);

pub(crate) struct Argument {
    /// The name in `name = value`.
    pub(crate) name: Option<Ident>,
    pub(crate) value: Expr,
}

/// The tokens before and after the first `;`, which sets a template's options apart.
pub(crate) fn sections(tokens: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = tokens.into_iter();
    (tokens.by_ref().take_while(|token| !is_punct(token, ';')).collect(), tokens.collect())
}

/// Cuts at each comma, except those in generic arguments such as `Pair::<A, B>`. A trailing comma
/// is allowed.
pub(crate) fn split(tokens: TokenStream) -> Result<Vec<Argument>> {
    let (mut arguments, mut pending) = (Vec::new(), Vec::new());
    let mut open_angles = 0_usize;
    for token in tokens {
        let starts_generics = open_angles > 0
            || pending.last().is_none_or(|last| is_punct(last, ':') || is_punct(last, '='));
        if is_punct(&token, '<') && starts_generics {
            open_angles += 1;
        } else if is_punct(&token, '>') {
            open_angles = open_angles.saturating_sub(1);
        }
        if !is_punct(&token, ',') || open_angles > 0 {
            pending.push(token);
        } else if pending.is_empty() {
            return Err(Error::new(token.span(), "expected an argument before this comma"));
        } else {
            arguments.push(Argument::new(std::mem::take(&mut pending))?);
        }
    }
    if !pending.is_empty() {
        arguments.push(Argument::new(pending)?);
    }
    Ok(arguments)
}

/// The name without its `r#`.
pub(crate) fn unraw(name: &Ident) -> String {
    let name = name.to_string();
    name.strip_prefix("r#").unwrap_or(&name).to_owned()
}

impl Argument {
    fn new(tokens: Vec<TokenTree>) -> Result<Self> {
        let whole = Expr::new(tokens);
        if let [name, equals, value @ ..] = &whole.without_parentheses().0[..]
            && is_punct(equals, '=')
            && !value.first().is_some_and(|token| is_punct(token, '='))
            && let [TokenTree::Ident(name)] = &Expr::new(vec![name.clone()]).0[..]
        {
            if value.is_empty() {
                return Err(whole.error(format!("expected a value after `{name} =`")));
            }
            return Ok(Self { name: Some(name.clone()), value: Expr::new(value.to_vec()) });
        }
        Ok(Self { name: None, value: whole })
    }

    pub(crate) fn error(&self, message: impl Display) -> Error {
        match &self.name {
            Some(name) => Error::new(name.span(), message),
            None => self.value.error(message),
        }
    }
}

impl Expr {
    pub(crate) fn new(mut tokens: Vec<TokenTree>) -> Self {
        while let [TokenTree::Group(group)] = &tokens[..]
            && group.delimiter() == Delimiter::None
        {
            tokens = group.stream().into_iter().collect();
        }
        Self(tokens)
    }

    /// Takes off one pair of parentheses. rust-analyzer puts those around an `$argument:expr`, where
    /// the compiler puts an invisible group.
    pub(crate) fn without_parentheses(&self) -> Self {
        match &self.0[..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                Self::new(group.stream().into_iter().collect())
            }
            _ => self.clone(),
        }
    }

    pub(crate) fn span(&self) -> Span {
        self.0.first().map_or_else(Span::call_site, TokenTree::span)
    }

    /// An error that underlines the whole expression.
    pub(crate) fn error(&self, message: impl Display) -> Error {
        Error::spanning(&self.0, message)
    }

    /// The group with this delimiter, if the expression is only that or a reference to it.
    pub(crate) fn group(&self, delimiter: Delimiter) -> Option<Group> {
        let start = self.0.iter().take_while(|token| is_punct(token, '&')).count();
        match &Self::new(self.0[start..].to_vec()).0[..] {
            [TokenTree::Group(group)] if group.delimiter() == delimiter => Some(group.clone()),
            _ => None,
        }
    }

    /// The names in a path such as `::a::b`.
    pub(crate) fn path(&self) -> Option<Vec<String>> {
        let mut names = Vec::new();
        let mut expects_name = true;
        for token in &self.0 {
            match token {
                TokenTree::Ident(name) if expects_name => names.push(name.to_string()),
                _ if is_punct(token, ':') => {}
                _ => return None,
            }
            expects_name = is_punct(token, ':');
        }
        (!expects_name).then_some(names)
    }

    /// The path and the input of a macro call.
    pub(crate) fn macro_call(&self) -> Option<(Self, &Group)> {
        match &self.0[..] {
            [path @ .., bang, TokenTree::Group(input)] if is_punct(bang, '!') => {
                let path = Self::new(path.to_vec());
                path.path().map(|_| (path, input))
            }
            _ => None,
        }
    }
}

impl ToTokens for Expr {
    fn append_to(&self, tokens: &mut Vec<TokenTree>) {
        tokens.extend_from_slice(&self.0);
    }
}
