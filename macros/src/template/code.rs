//! `format_url!`, `format_html!` and `write_html!`: a plan as code.
//!
//! ```text
//! match (&name,) {
//!     (argument,) => {
//!         struct name {}
//!         let value = (&&&&Arg(&argument, AnyContent)).litenc_value::<name>();
//!         let mut filling = fill_html(page, &mut state(&HTML), 28);
//!         filling.content("<b>", value);
//!         filling.finish("</b>");
//!     }
//! }
//! ```

use super::call::{Call, Unread, identifier, is_reserved};
use super::spec;
use crate::emit::{self, borrowed};
use crate::error::{Error, Result};
use crate::evaluate::Evaluator;
use crate::parse::arguments;
use crate::parse::{Language, Macro};
use crate::tokens::{is_punct, lex, list, quote};
use litenc_analysis::{Argument, Count, Hole, Mode};
use litenc_runtime::template::{Action, Cue, NUMBER_ROOM, Place, Step, Takes, UrlPart};
use proc_macro::{Ident, Span, TokenStream, TokenTree};
use std::collections::HashSet;

pub(crate) fn expand_format(
    evaluator: &mut Evaluator,
    called: &Macro,
    language: Language,
    input: TokenStream,
) -> Result<TokenStream> {
    let mut input = input.into_iter();
    let page = (called.name == "write_html").then(|| page(&mut input, called)).transpose()?;
    let call = Call::parse(evaluator, called, language, input.collect(), Span::call_site())?;
    let litenc = &evaluator.litenc;
    let call = match call {
        Ok(call) => call,
        Err(unread) => return Ok(stand_in(litenc, language, page, &unread)),
    };
    let steps = call.plan.steps();
    if let (Language::Html, None, [(Action::Write, markup)]) = (language, &page, &steps[..]) {
        return Ok(quote!(#litenc::Html::trusted_static(#markup)));
    }

    let (exprs, arguments) = (borrowed(&call.values), list((0..call.values.len()).map(argument)));
    let settings = &call.settings_code;
    let settings = match call.options.has_set || call.options.charset.is_some() {
        true => quote!(const { &#settings }),
        false => quote!(&#settings),
    };
    let mut seen = HashSet::new();
    let names = call.holes.iter().map(hole_name).filter(|name| seen.insert(name.clone()));
    let names = names.map(|name| identifier(&name, Span::call_site()));
    let names: TokenStream = names.map(|name| quote!(struct #name {})).collect();
    let values: TokenStream = (0..call.holes.len()).map(|hole| bind_value(&call, hole)).collect();
    let body = body(&call, &steps, language, page.is_some());
    let filled = quote!({
        use #litenc::__private::template::*;
        #names
        #values
        #body
    });
    // A `match` keeps a temporary such as a lock's guard alive, where a `let` would not.
    let filled = match page {
        Some(page) => quote!(match (#page).must_be_html() { __litenc_page => #filled }),
        None => filled,
    };
    // The `match` evaluates each argument once. The `let` drops their temporaries, such as a lock's
    // guard, here and not at the end of the caller's statement. Nothing that the user wrote is
    // inside `filled`, where the imports could hide it.
    Ok(quote!({
        let __litenc_result = match #exprs {
            (#arguments) => {
                let __litenc_settings = #settings;
                #filled
            }
        };
        __litenc_result
    }))
}

/// Takes the first argument of `write_html!`, which its `macro_rules!` has made one token.
fn page(input: &mut impl Iterator<Item = TokenTree>, called: &Macro) -> Result<TokenTree> {
    match (input.next(), input.next()) {
        (Some(page), Some(comma)) if is_punct(&comma, ',') && !is_template(&page) => Ok(page),
        _ => {
            Err(Error::new(Span::call_site(), called.usage("expected a page, and then a template")))
        }
    }
}

fn is_template(token: &TokenTree) -> bool {
    matches!(arguments::Expr::new(vec![token.clone()]).0[..], [TokenTree::Literal(_)])
}

fn stand_in(
    litenc: &TokenTree,
    language: Language,
    page: Option<TokenTree>,
    unread: &Unread,
) -> TokenStream {
    let result = match (language, &page) {
        (_, Some(_)) => quote!(()),
        (Language::Html, None) => quote!(#litenc::Html),
        (Language::Url, None) => quote!(#litenc::__private::template::UrlResult),
    };
    let page = page.map(|page| quote!((#page).must_be_html();)).unwrap_or_default();
    let arguments = borrowed(&unread.arguments);
    let result = emit::stand_in(result, &unread.message);
    quote!({
        let _ = #arguments;
        #page
        #result
    })
}

fn argument(index: usize) -> Ident {
    Ident::new(&format!("__litenc_argument_{index}"), Span::call_site())
}

/// What the compiler's messages call a hole: `p_name` for `{p.name}`, and `argument_0` for `{}`.
fn hole_name(hole: &Hole) -> String {
    let parts = [&hole.argument].into_iter().chain(&hole.fields).map(|part| match part {
        Argument::Name(name) => name.clone(),
        Argument::Index(index) => index.to_string(),
    });
    let name = parts.collect::<Vec<_>>().join("_");
    match &hole.argument {
        Argument::Index(_) => format!("argument_{name}"),
        _ if is_reserved(&name) => format!("{name}_"),
        _ => name,
    }
}

/// Binds a hole's value as a type that fits its place.
fn bind_value(call: &Call, index: usize) -> TokenStream {
    let (hole, takes) = (&call.holes[index], call.plan.takes[index]);
    let (value_index, fields) = call.value_of(hole);
    // A type that does not fit is then reported on the argument.
    let span = Span::call_site().located_at(call.values[value_index].span());
    let mut source = argument(value_index);
    source.set_span(span);
    let value = Ident::new(&format!("__litenc_value_{index}"), span);
    let name = identifier(&hole_name(hole), span);
    let mut code = TokenStream::new();
    if !fields.is_empty() {
        code.extend(quote!(span => let #value = &#source #fields;));
        source = value.clone();
    }

    let fitted = |source: &Ident, takes: Takes| {
        let class = Ident::new(&format!("{takes:?}"), span);
        match takes.is_open() {
            true => quote!(span => (&&&&Arg(&#source, #class)).litenc_value::<#name>()),
            false => quote!(span => #class.only::<#name, _>(&#source)),
        }
    };
    let Mode::Formatted(spec) = &hole.mode else {
        let fitted = fitted(&source, takes);
        return quote!(#code let #value = #fitted;);
    };

    let counts = [("width", &spec.width), ("precision", &spec.precision)];
    let counts = list(counts.into_iter().filter_map(|(name, count)| {
        let Some(Count::From(from)) = count else { return None };
        let (name, from) = (lex(name), argument(call.count_index(from)));
        Some(quote!(#name = *#from))
    }));
    let format = spec::format_string(spec);
    // A place for numbers checks the value's own type, since a spec makes text of it.
    if !takes.is_open() {
        let check = fitted(&source, takes);
        code.extend(quote!(#check;));
    }
    let formatted = quote!(span => let #value = ::core::format_args!(#format, *#source, #counts););
    let fitted = fitted(&value, Takes::OneValue);
    quote!(#code #formatted let #value = #fitted;)
}

/// The calls that fill the template. They hold none of the user's tokens, so they are written as
/// text: the compiler's own lexer is far quicker than an unoptimised macro that builds tokens.
fn body(call: &Call, steps: &[Step<'_>], language: Language, has_page: bool) -> TokenStream {
    let (mut calls, mut before, mut hole) = (String::new(), "", 0);
    for &step in steps {
        if let (Action::Write, text) = step {
            before = text;
            continue;
        }
        let (method, arguments) = method_call(step, hole, call);
        calls += &format!("__litenc_filling.{method}({before:?}, {arguments});");
        (before, hole) = ("", hole + usize::from(step.0.has_value()));
    }
    // A hole needs room for a number, and for a separator or a closing quote.
    let room = steps.iter().map(|step| step.1.len()).sum::<usize>()
        + hole * (NUMBER_ROOM + "?&amp;".len());
    let sizes: String = (0..hole).map(|hole| format!("size(__litenc_value_{hole}),")).collect();
    let start = match has_page {
        true => "let mut __litenc_filling = fill_html(__litenc_page".into(),
        false => format!(
            "let mut __litenc_text = capacity({room}, &[{sizes}]); \
             let mut __litenc_filling = fill_string(&mut __litenc_text"
        ),
    };
    let end = match (language, has_page) {
        (Language::Html, true) => format!("finish({before:?})"),
        (Language::Html, false) => format!("finish({before:?}); new_html(__litenc_text)"),
        (Language::Url, _) => {
            let holes: Vec<_> = call.holes.iter().map(|hole| &hole.source).collect();
            format!("finish_url({before:?}, &{holes:?}).map(|()| __litenc_text)")
        }
    };
    let code = format!(
        "let mut __litenc_state = state(__litenc_settings); \
         {start}, &mut __litenc_state, {room}); {calls} __litenc_filling.{end}"
    );
    lex(&code)
}

/// The method of `Filling` for a step, and its arguments after the first. `fill` and `cue` can do
/// any step, so a new kind needs no arm here.
fn method_call(step: Step<'_>, hole: usize, call: &Call) -> (&'static str, String) {
    let (value, text) = (format!("__litenc_value_{hole}"), step.1);
    let with_step = || format!("&{step:?}, {hole}, {value}");
    let separator = call.settings.separator();
    match step.0 {
        // The author's set may escape even digits or `-`.
        Action::Fill(Place::Pair | Place::Encoded(UrlPart::Query)) if call.options.has_set => {
            ("fill", with_step())
        }
        Action::Fill(Place::Content) => ("content", value),
        Action::Fill(Place::Escaped) => ("escaped", value),
        Action::Fill(Place::Flag) => ("flag", format!("{text:?}, {value}")),
        Action::Fill(Place::Segment | Place::Encoded(_) | Place::Css) => ("plain", with_step()),
        Action::Fill(Place::Pair) => ("pair", format!("{text:?}, {separator:?}, {hole}, {value}")),
        Action::FillAttribute(Place::Escaped) => {
            ("attribute", format!("{text:?}, {:?}, {value}", &text[text.len() - 1..]))
        }
        Action::FillAttribute(place @ Place::WholeLink(_)) => {
            let (step, quote) = ((Action::Fill(place), ""), &text[text.len() - 1..]);
            ("whole", format!("{:?}, &{step:?}, {hole}, {value}", [text, quote]))
        }
        Action::Do(Cue::BeginUrl(written)) => ("begin_url", written.to_string()),
        Action::Do(Cue::EndUrl) => ("end_url", String::new()),
        Action::Do(cue) => ("cue", format!("{cue:?}, {text:?}")),
        _ => ("fill", with_step()),
    }
}
