//! Parses a call, plans its template, and matches its arguments to the holes.

use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Options, Why};
use crate::parse::arguments::{self, Expr};
use crate::parse::{Kind, Language, Literal, Macro};
use crate::tokens::quote;
use litenc_analysis::{Argument, Count, Hole, MAX_MISTAKES, Mistake, Mode, Plan, Template};
use litenc_runtime::template::{HTML, Settings, URL};
use proc_macro::{Ident, Span, TokenStream, TokenTree};
use std::collections::HashMap;

pub(super) struct Call {
    pub(super) source: Source,
    pub(super) holes: Vec<Hole>,
    pub(super) plan: Plan,
    pub(super) options: Options,
    /// Without the `set`, if that is a constant of the user's.
    pub(super) settings: Settings,
    /// A constant expression for the settings.
    pub(super) settings_code: TokenStream,
    /// The arguments as given, then what the holes capture.
    pub(super) values: Vec<Expr>,
    /// How many of the values were given.
    pub(super) given: usize,
    /// Named arguments by their name, and captures by their name and fields.
    by_name: HashMap<String, usize>,
}

/// The template as it was written.
pub(super) struct Source {
    expr: Expr,
    text: String,
    file: Option<String>,
}

/// A call whose template is in a file that an editor could not locate.
pub(super) struct Unread {
    pub(super) arguments: Vec<Expr>,
    pub(super) message: String,
}

impl Call {
    pub(super) fn parse(
        evaluator: &mut Evaluator,
        called: &Macro,
        language: Language,
        input: TokenStream,
        span: Span,
    ) -> Result<Result<Self, Unread>> {
        let (arguments, options) = arguments::sections(input);
        let arguments = arguments::split(arguments)?;
        let Some((first, arguments)) =
            arguments.split_first().filter(|(first, _)| first.name.is_none())
        else {
            return Err(Error::new(span, called.usage("the template is missing")));
        };
        let values: Vec<_> = arguments.iter().map(|argument| argument.value.clone()).collect();
        let source = match Source::read(evaluator, called, &first.value)? {
            Ok(source) => source,
            Err(message) => return Ok(Err(Unread { arguments: values, message })),
        };
        let options = Options::parse(evaluator, called, &arguments::split(options)?)?;
        let (settings, settings_code) = settings(&evaluator.litenc, language, &options);

        let template = Template::parse(&source.text);
        let is_constant = matches!(called.kind, Kind::Const(_));
        let (plan, mut mistakes) = match litenc_analysis::plan(&template, settings, is_constant) {
            Ok(plan) => (plan, Vec::new()),
            Err(mistakes) => (Plan::default(), mistakes),
        };
        let (given, by_name) = (values.len(), names(arguments)?);
        let holes = Vec::new();
        let mut call =
            Self { source, holes, plan, options, settings, settings_code, values, given, by_name };
        let used = call.bind(&template.holes, &mut mistakes);

        // An argument may well be meant for a hole that could not be read.
        let unused =
            arguments.iter().zip(used).filter(|(_, used)| !used && template.is_well_formed());
        let unused = unused.map(|(argument, _)| {
            argument.error(match &argument.name {
                Some(name) if matches!(&*name.to_string(), "charset" | "set") => {
                    format!(
                        "no hole uses this argument; options follow a `;`, as in `; {name} = …`"
                    )
                }
                _ => "no hole uses this argument; remove it, or add a hole for it".into(),
            })
        });
        Error::all(call.source.errors(&mistakes).chain(unused))?;
        call.holes = template.holes;
        Ok(Ok(call))
    }

    /// Captures what holes name. Returns whether each given argument is used.
    fn bind(&mut self, holes: &[Hole], mistakes: &mut Vec<Mistake>) -> Vec<bool> {
        let mut used = vec![false; self.given];
        for hole in holes {
            for (argument, fields) in references(hole) {
                let problem = match (self.find(argument, fields), argument) {
                    (Some(index), _) => {
                        used.get_mut(index).into_iter().for_each(|used| *used = true);
                        continue;
                    }
                    (None, Argument::Index(_)) => {
                        "has no argument; pass one after the template".into()
                    }
                    (None, Argument::Name(name)) => match self.source.capture(name, fields) {
                        Ok(captured) => {
                            self.by_name.insert(key(name, fields), self.values.len());
                            self.values.push(captured);
                            continue;
                        }
                        Err(problem) => problem,
                    },
                };
                let message = format!("`{}` {problem}", hole.source);
                let at = mistakes.partition_point(|earlier| earlier.span.start <= hole.span.start);
                mistakes.insert(at, Mistake { span: hole.span.clone(), message });
            }
        }
        used
    }

    fn find(&self, argument: &Argument, fields: &[Argument]) -> Option<usize> {
        match argument {
            Argument::Index(index) => Some(*index).filter(|index| *index < self.given),
            Argument::Name(name) => {
                let given = self.by_name.get(&key(name, &[])).filter(|index| **index < self.given);
                given.or_else(|| self.by_name.get(&key(name, fields))).copied()
            }
        }
    }

    /// The index in `values` of a width or precision.
    pub(super) fn count_index(&self, argument: &Argument) -> usize {
        self.find(argument, &[]).expect("it is bound")
    }

    /// The index in `values` of a hole's value, and the fields to follow from there. A capture has
    /// its fields already, so that the rest of its struct is not borrowed.
    pub(super) fn value_of(&self, hole: &Hole) -> (usize, TokenStream) {
        let index = self.find(&hole.argument, &hole.fields).expect("it is bound");
        let fields = if index < self.given { &hole.fields[..] } else { &[] };
        (index, field_access(fields, self.source.expr.span()))
    }

    /// An error about a hole's value: at its argument if it was given, and else in the template.
    pub(super) fn value_error(&self, hole: &Hole, message: impl ToString) -> Error {
        let (index, message) = (self.value_of(hole).0, message.to_string());
        match index < self.given {
            true => self.values[index].error(message),
            false => self.source.error(&Mistake { span: hole.span.clone(), message }),
        }
    }
}

impl Source {
    /// The inner error is the message for a file that an editor could not locate.
    fn read(
        evaluator: &mut Evaluator,
        called: &Macro,
        expr: &Expr,
    ) -> Result<Result<Self, String>> {
        let input = evaluator.input(expr, called)?;
        let mut text = match input.value {
            Ok(Literal::Text(text)) => text,
            Ok(_) => return Err(expr.error(called.usage("the template must be a string"))),
            Err(why) => {
                let (input, way_out) = why.explain();
                let message = format!(
                    "the template is read while the macro expands, and this is {input}; {way_out}"
                );
                return if why == Why::NoSourceFile {
                    Ok(Err(message))
                } else {
                    Err(expr.error(message))
                };
            }
        };
        // An editor's byte order mark would be text in the middle of the page.
        if expr.without_parentheses().macro_call().is_some() && text.starts_with('\u{FEFF}') {
            text.remove(0);
        }
        let file = input.file.map(|file| file.display().to_string());
        Ok(Ok(Self { expr: expr.clone(), text, file }))
    }

    fn error(&self, mistake: &Mistake) -> Error {
        self.expr.error(mistake.show(&self.text, self.file.as_deref()))
    }

    fn errors(&self, mistakes: &[Mistake]) -> impl Iterator<Item = Error> {
        let more = (mistakes.len() > MAX_MISTAKES).then(|| {
            self.expr.error(format!("only the template's first {MAX_MISTAKES} mistakes are shown"))
        });
        mistakes.iter().take(MAX_MISTAKES).map(|mistake| self.error(mistake)).chain(more)
    }

    /// The variable of this name, as seen from where the template was written, and its fields.
    fn capture(&self, name: &str, fields: &[Argument]) -> Result<Expr, String> {
        // The pieces of a `concat!` can come from different macros, each with variables of its own.
        let called = self.expr.macro_call().and_then(|(path, _)| path.path()?.pop());
        if called.is_some_and(|name| name == "concat") {
            return Err(format!(
                "cannot capture a variable in a template from `concat!`; add `{name} = {name}`"
            ));
        }
        if is_reserved(name) && name != "self" {
            return Err(
                "cannot name a variable; pass the value as an argument, or write a brace as `{{`"
                    .into(),
            );
        }
        let span = self.expr.span();
        let (variable, fields) = (identifier(name, span), field_access(fields, span));
        Ok(Expr(quote!(#variable #fields).into_iter().collect()))
    }
}

fn settings(litenc: &TokenTree, language: Language, options: &Options) -> (Settings, TokenStream) {
    let (mut settings, mut code) = match language {
        Language::Url => (URL, quote!(#litenc::__private::template::URL)),
        Language::Html => (HTML, quote!(#litenc::__private::template::HTML)),
    };
    #[cfg(feature = "charsets")]
    if let Some(charset) = &options.charset {
        let charset_code = charset.code(litenc);
        settings = settings.with_charset(charset.value);
        code.extend(quote!(.with_charset(#charset_code)));
    }
    if options.has_set {
        let set_code = options.set.code(litenc);
        settings = options.set.value().map_or(settings, |set| settings.with_set(set));
        code.extend(quote!(.with_set(#set_code)));
    }
    (settings, code)
}

fn names(arguments: &[arguments::Argument]) -> Result<HashMap<String, usize>> {
    let mut by_name = HashMap::new();
    for (index, argument) in arguments.iter().enumerate() {
        match &argument.name {
            None if !by_name.is_empty() => {
                return Err(argument.error("arguments without a name come first"));
            }
            Some(name) if by_name.insert(arguments::unraw(name), index).is_some() => {
                return Err(argument.error(format!("`{name}` is given twice; remove one")));
            }
            _ => {}
        }
    }
    Ok(by_name)
}

/// The arguments, with their fields, that give a hole's value, width and precision.
fn references(hole: &Hole) -> impl Iterator<Item = (&Argument, &[Argument])> {
    let counts = match &hole.mode {
        Mode::Formatted(spec) => [&spec.width, &spec.precision],
        _ => [&None, &None],
    };
    let counts = counts.into_iter().filter_map(|count| match count {
        Some(Count::From(argument)) => Some((argument, &[][..])),
        _ => None,
    });
    [(&hole.argument, &hole.fields[..])].into_iter().chain(counts)
}

/// The compiler composes the accents in an argument's name, so a hole's name goes through it too.
fn key(name: &str, fields: &[Argument]) -> String {
    let name =
        if name.is_ascii() { name.into() } else { Ident::new(name, Span::call_site()).to_string() };
    if fields.is_empty() { name } else { format!("{name}{fields:?}") }
}

fn field_access(fields: &[Argument], span: Span) -> TokenStream {
    let access = |field: &Argument| {
        let mut field: TokenTree = match field {
            Argument::Name(name) => identifier(name, span).into(),
            Argument::Index(index) => proc_macro::Literal::usize_unsuffixed(*index).into(),
        };
        field.set_span(span);
        quote!(span => .#field)
    };
    fields.iter().map(access).collect()
}

/// A keyword such as `type` names a variable or a field too.
pub(super) fn identifier(name: &str, span: Span) -> Ident {
    if is_reserved(name) { Ident::new(name, span) } else { Ident::new_raw(name, span) }
}

/// Whether this is one of the words that not even `r#` makes an ordinary name.
pub(super) fn is_reserved(name: &str) -> bool {
    matches!(name, "_" | "self" | "Self" | "super" | "crate")
}
