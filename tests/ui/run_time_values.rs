use litenc::*;

struct Page;

impl Page {
    const TITLE: &str = "a";

    fn title() -> &'static str {
        html_escape!(Self::TITLE)
    }
}

fn main() {
    let name = String::new();
    url_encode!(name);
    html_escape!(&name.trim());
    utf8_bytes!(format!("{name}"));
    url_encode!(format_url!("/"));
}
