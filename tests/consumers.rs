//! What only shows in a crate of its own: rebuilds, features, editions and limits.

#[path = "support/scratch.rs"]
mod scratch;

use scratch::{Crate, stdout};
use std::process::Command;

/// The errors of a build that must fail, one to a line.
fn errors(command: &mut Command) -> Vec<String> {
    let output = command.arg("--message-format=short").output().unwrap();
    assert!(!output.status.success());
    let stderr = String::from_utf8_lossy(&output.stderr);
    let errors = stderr.lines().filter(|line| !line.contains("could not compile"));
    errors.filter_map(|line| Some(line.split_once("error")?.1.split_once(": ")?.1.into())).collect()
}

#[test]
fn a_changed_file_or_variable_rebuilds_the_program() {
    let main = r#"fn main() {
        print!("{} ", litenc::html_unescape!(include_str!("text.txt")));
        print!("{}", litenc::url_encode!(env!("WORD"), charset = "GBK"));
    }"#;
    let program = Crate::program("rebuilds", main);
    let run = |word| stdout(program.cargo("run").env("WORD", word));
    program.write("src/text.txt", "\u{FEFF}&lt;\r\n");
    assert_eq!(run("中"), "\u{FEFF}<\r\n %D6%D0");
    program.write("src/text.txt", "&gt;");
    assert_eq!(run("中"), "> %D6%D0");
    assert_eq!(run("国"), "> %B9%FA");
}

#[test]
fn a_path_inside_a_macro_starts_where_the_standard_one_does() {
    let main = r#"#[macro_use] mod inner;
    fn main() {
        print!("{} {} ", own!(), include_str!("text.txt"));
        print!("{} {}", forwarded!("text.txt"), whole!(include_str!("text.txt")));
    }"#;
    let program = Crate::program("paths", main);
    let macros = r#"
        macro_rules! own { () => { litenc::url_encode!(include_str!("text.txt")) } }
        macro_rules! forwarded { ($path:expr) => { litenc::url_encode!(include_bytes!($path)) } }
        macro_rules! whole { ($text:expr) => { litenc::html_unescape!($text) } }"#;
    program.write("src/inner/mod.rs", macros);
    program.write("src/inner/text.txt", "wrong");
    program.write("src/text.txt", "right");
    assert_eq!(stdout(&mut program.cargo("run")), "right right right right");
}

#[test]
fn const_items_of_100_kb() {
    let main = r#"use litenc::*;
    const TEXT: &str = include_str!("text.txt");
    const QUOTES: &[u8] = &[b'"'; 102_400];
    const ESCAPES: &str = include_str!("escapes.txt");
    fn main() {
        assert!(url_encode!(TEXT) == url_encode(TEXT));
        assert!(url_decode!(ESCAPES) == url_decode(ESCAPES).unwrap());
        assert!(html_escape!(TEXT, style = DECIMAL) == html::DECIMAL.escape(TEXT));
        assert!(utf16_units!(TEXT).iter().copied().eq(TEXT.encode_utf16()));
        print!("{}", html_escape!(QUOTES).len());
    }"#;
    let program = Crate::program("large_const", main);
    program.write("src/text.txt", "a<é 严".repeat(12_800));
    program.write("src/escapes.txt", "%C3%A9%+".repeat(12_800));
    assert_eq!(stdout(&mut program.cargo("run")), "614400");
}

#[test]
fn input_that_cannot_be_read_or_is_past_a_limit() {
    let nested = |depth| format!("{}\"a\"{}", "concat!(".repeat(depth), ")".repeat(depth));
    let main = format!(
        r#"use litenc::*;
        fn main() {{
            url_encode!({});
            url_encode!({});
            url_encode!(include_bytes!("large.bin"));
            url_encode!(include_str!("latin1.txt"));
            url_encode!(include_str!("missing.txt"));
        }}"#,
        nested(64),
        nested(65)
    );
    let program = Crate::program("limits", &main);
    program.write("src/large.bin", vec![0; (16 << 20) + 1]);
    program.write("src/latin1.txt", b"caf\xE9");
    let errors = errors(&mut program.cargo("check"));
    let starts = [
        "the input is nested more than 64 deep",
        "the input is longer than 16 MiB",
        "0xE9 at byte 3 does not start a UTF-8 character",
        "cannot read `src",
    ];
    assert_eq!(errors.len(), starts.len(), "{errors:?}");
    assert!(errors.iter().zip(starts).all(|(error, start)| error.starts_with(start)), "{errors:?}");
}

/// A static library is linked, and so fails if anything in it needs an allocator.
#[test]
fn no_std_without_an_allocator() {
    let library = |features: &str, body: &str| {
        let manifest = format!(
            "edition = '2024'\n[lib]\ncrate-type = ['staticlib']\n[profile.dev]\npanic = 'abort'\n\
             [dependencies]\nlitenc = {{ path = LITENC, default-features = false, features = [{features}] }}"
        );
        let library = Crate::new("bare", &manifest);
        let handler = "#[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }";
        library.write("src/lib.rs", format!("#![no_std]\nuse litenc::*;\n{handler}\n{body}"));
        library.cargo("build")
    };
    let uses = r#"
        const WORD: &str = "a b";
        pub const LITERALS: [&str; 3] = [html_unescape!("&lt;"), url_encode!(WORD), const_url!("/{}", 1)];
        pub fn write(out: &mut dyn core::fmt::Write, text: &str) -> Option<()> {
            out.write_str(percent::FORM.decode_to_slice(text, &mut [0; 64]).ok()?).ok()?;
            write!(out, "{}{}", html::NAMED.display(text), html::TEXT.display(1)).ok()
        }"#;
    let gbk = r#"pub const GBK: &[u8] = charset_bytes!("中", charset = "GBK");"#;
    assert_eq!(stdout(&mut library("'macros'", uses)), "");
    assert_eq!(stdout(&mut library("'macros', 'charsets'", gbk)), "");
    assert!(
        errors(&mut library("'macros', 'alloc'", uses))[0].contains("no global memory allocator")
    );
    assert_eq!(
        errors(&mut library("'macros'", &format!("{gbk} pub fn f() {{ format_url!(\"/\"); }}"))),
        [
            "`charset` needs the `charsets` feature of litenc, which is turned off",
            "this macro needs the `alloc` feature of litenc, which is turned off",
        ]
    );
}

/// Reaches litenc only under another name, through another crate.
fn renamed_and_re_exported(edition: u32) -> Crate {
    let main = r#"#![forbid(unsafe_code)]
    #![deny(warnings, clippy::pedantic, unused_qualifications)]
    use middle::text::{const_html, format_html, format_url, html_escape, url_encode, utf16_units, utf8_bytes};
    const WORD: &str = "a b";
    fn main() {
        let (word, rows) = (WORD, [format_html!("<tr>")]);
        print!("{} {} ", url_encode!(html_escape!(WORD)), const_html!("{}", env!("CARGO_PKG_VERSION")));
        print!("{:?} {:?} {:?} ", utf8_bytes!(WORD), utf16_units!(WORD), utf16_units!("😀"));
        print!("{} ", format_url!("/{word}?n={:.1}&w={}", 0.5, Some(word); charset = "GBK").unwrap());
        print!("{}", format_html!("{word}<table>{rows}</table>"));
    }"#;
    let manifest = format!("edition = '{edition}'\n[dependencies]\nmiddle.path = 'middle'");
    let program = Crate::new(&format!("edition{edition}"), &manifest);
    let checkout = env!("CARGO_MANIFEST_DIR");
    let middle = format!(
        "[package]\nname = 'middle'\nedition = '2021'\n[dependencies]\ntext = {{ package = 'litenc', path = {checkout:?} }}"
    );
    program.write("middle/Cargo.toml", middle);
    program.write("middle/src/lib.rs", "pub use text;");
    program.write("src/main.rs", main);
    program
}

#[test]
fn renamed_and_re_exported_in_every_edition() {
    for edition in [2018, 2021, 2024] {
        assert_eq!(
            stdout(&mut renamed_and_re_exported(edition).cargo("run")),
            "a+b 0.0.0 [97, 32, 98] [97, 32, 98] [55357, 56832] /a%20b?n=0.5&w=a+b a b<table><tr></table>"
        );
    }
}

#[test]
#[ignore = "needs clippy"]
fn expansions_pass_pedantic_clippy() {
    for edition in [2018, 2021, 2024] {
        assert_eq!(stdout(&mut renamed_and_re_exported(edition).cargo("clippy")), "");
    }
}
