//! The expansion for input that only the compiler can evaluate: the runtime's `const fn` kernels.

use crate::catalog::Kind;
use crate::encode::Call;
use crate::input::{Input, Why};
use litenc_runtime::html;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

pub(crate) fn expand(litenc: &TokenTree, call: &Call) -> syn::Result<TokenStream> {
    let (culprit, why) = call.first_deferred();
    if let Some((what, twin)) = obstacle(call) {
        let (input, way_out) = why.explain();
        let message = format!(
            "{what} cannot run in `const`, and this is {input}; {way_out}, or call `{twin}` at run time"
        );
        return match why {
            Why::NoSourceFile => Ok(fails_when_evaluated(call, &message)),
            _ => Err(culprit.error(message)),
        };
    }

    // A fault in the input is then reported there.
    let span = Span::call_site().located_at(culprit.span());
    let constant = quote!(#litenc::__private::constant);
    let bytes = |input: &Input| {
        let value = match input {
            Input::Known(_, literal) => literal.to_token_stream(),
            Input::Deferred(expr, _) => expr.to_token_stream(),
        };
        // An item of its own, so that the bytes of a char or number live long enough.
        quote_spanned!(span=> {
            const __LITENC_INPUT: &#constant::Input =
                &#constant::Item(&(#value)).must_be_str_bytes_char_bool_or_integer();
            __LITENC_INPUT.bytes()
        })
    };
    let text = |input: &Input| {
        let bytes = bytes(input);
        quote_spanned!(span=> #constant::text(#bytes))
    };

    let (input, options) = (&call.inputs[0], &call.options);
    let (set, adjustments) = &options.codec_code;
    let set = set.split("::").map(|name| format_ident!("{name}"));
    let codec = quote!(#litenc::percent #(::#set)* #adjustments);
    let (style, nul) = (format_ident!("{}", options.escaper.0), options.nul);
    let job = match (call.called.kind, text(input)) {
        (Kind::UrlEncode, _) => {
            let bytes = bytes(input);
            quote!(Job::Encode(#codec, #bytes))
        }
        (Kind::FormEncode, _) if call.inputs.len() == 1 => {
            let pairs = input.expr();
            // Turns an array, or a reference to one, into a slice.
            quote!(Job::Pairs(#codec, (#pairs).split_at(0).1))
        }
        (Kind::FormEncode, _) => {
            let pairs = call.inputs.chunks(2).map(|pair| pair.iter().map(text).collect::<Vec<_>>());
            let pairs = pairs.map(|fields| quote!((#(#fields),*)));
            quote!(Job::Pairs(#codec, &[#(#pairs),*]))
        }
        (Kind::UrlDecode, text) => quote!(Job::Decode(#codec, #text)),
        (Kind::HtmlEscape, text) => quote!(Job::Escape(#litenc::html::#style, #text)),
        (Kind::Utf16Units, text) => quote!(Utf16(#text, #nul)),
        (_, text) => quote!(Job::Utf8(#text, #nul)),
    };
    let primitive = quote!(::core::primitive);
    let (job_type, unit) = match call.called.kind {
        Kind::Utf16Units => (quote!(Utf16), quote!(#primitive::u16)),
        _ => (quote!(Job), quote!(#primitive::u8)),
    };
    let (result_type, result) = match call.called.kind {
        Kind::Utf16Units | Kind::Utf8Bytes => {
            (quote!(&[#unit; __LITENC_LEN]), quote!(&__LITENC_ARRAY))
        }
        _ => (quote!(&#primitive::str), quote!(#constant::text(&__LITENC_ARRAY))),
    };
    let allow = quote!(#[allow(long_running_const_eval)]);
    Ok(quote_spanned!(span=> {
        #allow const __LITENC_JOB: #constant::#job_type<'static> = #constant::#job;
        #allow const __LITENC_PADDED: &([#unit; __LITENC_JOB.max_len()], #primitive::usize) = &__LITENC_JOB.run();
        const __LITENC_LEN: #primitive::usize = __LITENC_PADDED.1;
        const __LITENC_ARRAY: [#unit; __LITENC_LEN] = #constant::trim(&__LITENC_PADDED.0);
        #allow const __LITENC_RESULT: #result_type = #result;
        __LITENC_RESULT
    }))
}

/// What in this call needs a `phf` map or `encoding_rs`, and the function that does the same.
fn obstacle(call: &Call) -> Option<(&'static str, &'static str)> {
    let options = &call.options;
    Some(match (call.called.kind, options.charset.is_some()) {
        (Kind::CharsetBytes, _) => ("a charset", "Charset::encode"),
        (Kind::UrlEncode, true) => ("a charset", "percent::CharsetCodec::encode"),
        (Kind::UrlDecode, true) => ("a charset", "percent::CharsetCodec::decode"),
        (Kind::FormEncode, true) => ("a charset", "percent::CharsetCodec::encode_pairs"),
        (Kind::UrlDecode, _) if options.lossy => ("lossy decoding", "percent::Codec::decode_lossy"),
        (Kind::HtmlUnescape, _) => ("the look-up of names", "litenc::html_unescape"),
        (Kind::HtmlEscape, _) if options.escaper.1 == html::NAMED => {
            ("the look-up of names", "html::NAMED.escape")
        }
        _ => return None,
    })
}

/// An editor that hides the source path only checks types, so it sees no error in correct code. A
/// compiler that did the same would report this one.
fn fails_when_evaluated(call: &Call, message: &str) -> TokenStream {
    let result_type = match call.called.kind {
        Kind::CharsetBytes => quote!(&[u8]),
        _ => quote!(&str),
    };
    quote!({
        const __LITENC_RESULT: #result_type = ::core::panic!("{}", #message);
        __LITENC_RESULT
    })
}
