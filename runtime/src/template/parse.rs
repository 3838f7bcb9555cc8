//! The template syntax, which is that of `format!` plus `:raw` and `:path`.

use alloc::{borrow::ToOwned, format, string::String, vec::Vec};

/// What stands for each hole in a template's text. HTML cannot carry it, so it is free.
pub(super) const HOLE: char = '\0';

/// A template whose holes have been found.
#[derive(Debug)]
pub struct Template {
    pub(super) text: String,
    /// In the order in which they stand.
    pub holes: Vec<Hole>,
}

/// A place for a value.
#[derive(Debug)]
pub struct Hole {
    /// As it was written, braces included.
    pub source: String,
    /// Where its value comes from.
    pub argument: Argument,
    /// What follows its colon.
    pub mode: Mode,
}

/// A reference to one of the macro's arguments.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// By position.
    Index(usize),
    /// By name, or a captured variable.
    Name(String),
}

/// How a hole takes its value.
#[derive(Debug, PartialEq)]
pub enum Mode {
    /// As it is.
    Plain,
    /// `:raw`
    Raw,
    /// `:path`
    Path,
    /// After formatting.
    Formatted(Spec),
}

/// The parts of a format spec, as `core::fmt` documents them.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Spec {
    /// The fill character, and `<`, `^` or `>`.
    pub alignment: Option<(char, char)>,
    pub plus: bool,
    pub alternate: bool,
    pub zero: bool,
    pub width: Option<Count>,
    pub precision: Option<Count>,
    /// Such as `x` or `?`; empty for `Display`.
    pub kind: String,
}

/// A width or precision.
#[derive(Debug, PartialEq)]
pub enum Count {
    /// Written in the spec.
    Is(u16),
    /// Taken from an argument.
    From(Argument),
}

impl Template {
    /// Finds the holes.
    ///
    /// # Errors
    ///
    /// A message for the template's author.
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: source, next_index: 0 };
        let (mut text, mut holes) = (String::new(), Vec::new());
        while let Some(found) = parser.rest.find(['{', '}', HOLE]) {
            let (literal, from_brace) = parser.rest.split_at(found);
            text.push_str(literal);
            parser.rest = from_brace;
            let at = source.len() - from_brace.len();
            if parser.eat("{{") || parser.eat("}}") {
                text.push_str(&from_brace[..1]);
            } else if parser.eat("{") {
                let (argument, mode) = parser.hole().ok_or_else(|| {
                    format!(
                        "the `{{` at byte {at} starts no hole such as `{{}}`, `{{name}}` or \
                         `{{name:.2}}`; write a brace as `{{{{`"
                    )
                })?;
                let source = source[at..source.len() - parser.rest.len()].to_owned();
                holes.push(Hole { source, argument, mode });
                text.push(HOLE);
            } else if parser.eat("}") {
                return Err(format!("the `}}` at byte {at} ends no hole; write a brace as `}}}}`"));
            } else {
                return Err(format!("the template has a NUL at byte {at}; in a URL, write `%00`"));
            }
        }
        text.push_str(parser.rest);
        Ok(Self { text, holes })
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
    /// The argument that the next `{}` takes.
    next_index: usize,
}

impl<'a> Parser<'a> {
    fn hole(&mut self) -> Option<(Argument, Mode)> {
        let argument = self.argument();
        self.take_while(char::is_whitespace);
        let mode = if self.eat(":") { self.mode()? } else { Mode::Plain };
        self.take_while(char::is_whitespace);
        // After the spec, because `.*` takes its argument first.
        let argument = argument.unwrap_or_else(|| self.next_argument());
        self.eat("}").then_some((argument, mode))
    }

    fn mode(&mut self) -> Option<Mode> {
        let mut spec = Spec { alignment: self.alignment(), ..Spec::default() };
        spec.plus = self.eat("+");
        spec.alternate = self.eat("#");
        spec.zero = !self.rest.starts_with("0$") && self.eat("0");
        spec.width = self.count();
        if self.eat(".") {
            let star = self.eat("*");
            spec.precision =
                Some(if star { Count::From(self.next_argument()) } else { self.count()? });
        }
        let kind = self.take_while(|c| c.is_ascii_alphabetic() || c == '?');
        match kind {
            "" if spec == Spec::default() => Some(Mode::Plain),
            "raw" if spec == Spec::default() => Some(Mode::Raw),
            "path" if spec == Spec::default() => Some(Mode::Path),
            "" | "?" | "x?" | "X?" | "x" | "X" | "o" | "b" | "e" | "E" | "p" => {
                Some(Mode::Formatted(Spec { kind: kind.to_owned(), ..spec }))
            }
            _ => None,
        }
    }

    fn alignment(&mut self) -> Option<(char, char)> {
        let mut chars = self.rest.chars();
        let (fill, side, len) = match (chars.next()?, chars.next()) {
            (fill, Some(side @ ('<' | '^' | '>'))) => (fill, side, fill.len_utf8() + 1),
            (side @ ('<' | '^' | '>'), _) => (' ', side, 1),
            _ => return None,
        };
        // In `<p>{x:}</p>` the brace ends the hole; it is no fill character.
        if fill == '}' {
            return None;
        }
        self.rest = &self.rest[len..];
        Some((fill, side))
    }

    fn count(&mut self) -> Option<Count> {
        let mut ahead = *self;
        let count = match ahead.argument()? {
            argument if ahead.eat("$") => Count::From(argument),
            Argument::Index(number) => Count::Is(number.try_into().ok()?),
            Argument::Name(_) => return None,
        };
        *self = ahead;
        Some(count)
    }

    fn argument(&mut self) -> Option<Argument> {
        let mut ahead = *self;
        let argument = match ahead.take_while(|c| c.is_ascii_digit()) {
            "" => match ahead.take_while(|c| c.is_alphanumeric() || c == '_') {
                "" => return None,
                name => Argument::Name(name.to_owned()),
            },
            digits => Argument::Index(digits.parse().ok()?),
        };
        *self = ahead;
        Some(argument)
    }

    fn next_argument(&mut self) -> Argument {
        self.next_index += 1;
        Argument::Index(self.next_index - 1)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start_matches(belongs);
        let taken = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        taken
    }
}
