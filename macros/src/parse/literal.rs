//! The values that are known while a macro expands.

use super::arguments::Expr;
use crate::tokens::{ToTokens, is_punct, list, quote};
use litenc_runtime::constant::try_text;
use litrs::{IntegerType, Literal as Token};
use proc_macro::TokenTree;
use std::borrow::Cow;

pub(crate) enum Literal {
    Text(String),
    Bytes(Vec<u8>),
    Units(Vec<u16>),
    Char(char),
    Byte(u8),
    Bool(bool),
    /// `digits` is the number as `concat!` writes it. `suffix` is a type such as `u8`, or empty.
    Integer {
        digits: String,
        suffix: String,
    },
    Float {
        digits: String,
        suffix: String,
    },
}

impl Literal {
    /// `None` if the expression is not a literal of a type that has text or bytes.
    pub(crate) fn parse(expr: &Expr) -> Option<Self> {
        let sign = if is_punct(expr.0.first()?, '-') { "-" } else { "" };
        let literal = match &Expr::new(expr.0[sign.len()..].to_vec()).0[..] {
            [TokenTree::Literal(literal)] => Token::parse(literal.to_string()).ok()?,
            [TokenTree::Ident(name)] if sign.is_empty() => {
                return name.to_string().parse().ok().map(Self::Bool);
            }
            _ => return None,
        };
        let suffix = literal.suffix().to_owned();
        let is_float = suffix.is_empty() || suffix == "f32" || suffix == "f64";
        let float = |written: &str| Self::Float {
            digits: format!("{sign}{}", written.replace('_', "")),
            suffix: suffix.clone(),
        };
        Some(match literal {
            Token::Integer(number)
                if suffix.is_empty() || IntegerType::from_suffix(&suffix).is_some() =>
            {
                Self::Integer { digits: format!("{sign}{}", number.value::<u128>()?), suffix }
            }
            Token::Integer(number) if is_float => float(number.raw_main_part()),
            Token::Float(number) if is_float => float(number.number_part()),
            _ if !sign.is_empty() || !suffix.is_empty() => return None,
            Token::String(text) => Self::Text(text.value().into()),
            Token::ByteString(bytes) => Self::Bytes(bytes.value().into()),
            Token::Char(c) => Self::Char(c.value()),
            Token::Byte(byte) => Self::Byte(byte.value()),
            _ => return None,
        })
    }

    pub(crate) fn is_binary(&self) -> bool {
        matches!(self, Self::Bytes(_) | Self::Byte(_))
    }

    /// Text gives its UTF-8. 16-bit units give nothing, since no macro takes them as input.
    pub(crate) fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Text(text)
            | Self::Integer { digits: text, .. }
            | Self::Float { digits: text, .. } => text.as_bytes().into(),
            Self::Bytes(bytes) => bytes.into(),
            Self::Byte(byte) => vec![*byte].into(),
            Self::Char(c) => c.to_string().into_bytes().into(),
            Self::Bool(yes) => yes.to_string().into_bytes().into(),
            Self::Units(_) => Cow::default(),
        }
    }

    pub(crate) fn text(&self) -> Result<String, litenc_runtime::Error> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            _ => try_text(&self.bytes()).map(str::to_owned),
        }
    }
}

impl ToTokens for Literal {
    fn append_to(&self, tokens: &mut Vec<TokenTree>) {
        match self {
            Self::Units(units) if units.is_empty() => tokens.extend(quote!(&[0u16; 0])),
            Self::Units(units) => {
                let units = list(units);
                tokens.extend(quote!(&[#units]));
            }
            _ if self.is_binary() => {
                proc_macro::Literal::byte_string(&self.bytes()).append_to(tokens)
            }
            _ => String::from_utf8_lossy(&self.bytes()).append_to(tokens),
        }
    }
}
