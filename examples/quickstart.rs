//! The three macros, their twins, and what bad input gives.

use litenc::{format_html, format_url, html_escape, url_decode, url_encode, utf8_bytes};

fn main() -> Result<(), litenc::Error> {
    println!("At compile time");
    println!("  url_encode!(\"秘密\")  {}", url_encode!("秘密"));
    println!("  html_escape!(\"<b>\")  {}", html_escape!("<b>"));
    println!("  utf8_bytes!('严')    {:02X?}", utf8_bytes!('严'));

    println!("At run time");
    let (secret, tag, character) = (String::from("秘密"), String::from("<b>"), '严');
    println!("  url_encode(secret)     {}", url_encode(&secret));
    println!("  html_escape(tag)       {}", html_escape(&tag));
    println!("  utf8_bytes(character)  {:02X?}", utf8_bytes(character));

    println!("Templates");
    println!("  {}", format_url!("https://example.com/wiki/{secret}?highlight={tag}")?);
    println!("  {}", format_html!(r#"<a href="/search?q={tag}">{tag}</a>"#));

    println!("Bad input");
    if let Err(error) = url_decode("%C3%D8") {
        println!("  {error}");
    }
    Ok(())
}
