//! The expansion of a call that only the compiler can evaluate: a job for the runtime's `const fn`s.

use super::call::Call;
use crate::emit::{self, Gives, Job};
use crate::error::Result;
use crate::evaluate::{Evaluator, Why};
use crate::parse::{Expr, Kind};
use crate::tokens::{list, quote};
use proc_macro::TokenStream;

/// `culprit` is the first argument that is not known, and `why` is the reason.
pub(super) fn emit(
    evaluator: &Evaluator,
    call: &Call,
    culprit: &Expr,
    why: Why,
) -> Result<TokenStream> {
    if call.options.charset.is_some() {
        return refuse_charset(call, culprit, why);
    }

    let (litenc, options) = (&evaluator.litenc, &call.options);
    let inputs: Vec<_> = call.inputs.iter().map(emit::input).collect();
    let (codec, nul) = (options.set.code(litenc), options.nul);
    let (value, gives) = match (call.called.kind, &inputs[..]) {
        (Kind::UrlEncode, [input]) => (quote!(Job::Encode(#codec, #input)), Gives::Text),
        (Kind::UrlDecode, [input]) if options.lossy => {
            (quote!(Job::DecodeLossy(#codec, #input)), Gives::Text)
        }
        (Kind::UrlDecode, [input]) => (quote!(Job::Decode(#codec, #input)), Gives::Text),
        (Kind::HtmlEscape, [input]) => {
            let escaper = options.escaper.code(litenc);
            (quote!(Job::Escape(#escaper, #input)), Gives::Text)
        }
        (Kind::HtmlUnescape, [input]) => {
            let unescaper = options.unescaper.code(litenc);
            (quote!(Job::Unescape(#unescaper, #input)), Gives::Text)
        }
        (Kind::Utf8Bytes, [input]) => (quote!(Job::Utf8(#input, #nul)), Gives::Bytes),
        (Kind::Utf16Units, [input]) => (quote!(Utf16(#input, #nul)), Gives::Units),
        (_, [_]) => {
            let pairs = &call.inputs[0].expr;
            // `split_at` turns an array, or a reference to one, into a slice.
            (quote!(Job::Pairs(#codec, (const { &(#pairs) }).split_at(0).1)), Gives::Text)
        }
        (_, fields) => {
            let pairs = list(fields.as_chunks().0.iter().map(
                |[name, value]| quote!(((const { &#name }).text(), (const { &#value }).text())),
            ));
            (quote!(Job::Pairs(#codec, const { &[#pairs] })), Gives::Text)
        }
    };
    let type_name = if matches!(gives, Gives::Units) { "Utf16" } else { "Job" };
    let (value, mentions_self) = (quote!(__litenc::#value), emit::mentions_self(&value));
    Job { type_name, value, mentions_self, gives, span: culprit.span() }.run(evaluator)
}

/// Charsets come from encoding_rs, which has no `const fn`s.
fn refuse_charset(call: &Call, culprit: &Expr, why: Why) -> Result<TokenStream> {
    let twin = match call.called.kind {
        Kind::UrlEncode => "percent::CharsetCodec::encode",
        Kind::UrlDecode => "percent::CharsetCodec::decode",
        Kind::FormEncode => "percent::CharsetCodec::encode_pairs",
        _ => "Charset::encode",
    };
    let (input, way_out) = match call.inputs.iter().all(|input| input.value.is_ok()) {
        true => ("a `const` codec of your own", "adjust a named set with `keep` and `also_escape`"),
        false => why.explain(),
    };
    let message = format!(
        "a charset cannot run in `const`, and this is {input}; {way_out}, or call `{twin}` at run time"
    );
    match (why, call.called.kind) {
        (Why::NoSourceFile, Kind::CharsetBytes) => Ok(emit::stand_in(quote!(&[u8]), &message)),
        (Why::NoSourceFile, _) => Ok(emit::stand_in(quote!(&str), &message)),
        _ => Err(culprit.error(message)),
    }
}
