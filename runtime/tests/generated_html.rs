//! Generated HTML templates and values, read back by html5ever.
//!
//! Each template is filled twice: with harmless markers, which show where each hole stands, and
//! with hostile values. Both must parse to the same tree, but for the values.

use html5ever::tendril::TendrilSink;
use litenc_runtime::template::{Op, Piece, Plan, QueryCharset, Template};
use markup5ever_rcdom::{Handle, NodeData, RcDom};

const TAGS: &[&str] = &[
    "p", "div", "b", "pre", "listing", "TextArea", "title", "script", "style", "noscript", "xmp",
    "iframe", "table", "tbody", "tr", "td", "caption", "colgroup", "col", "template", "select",
    "option", "svg", "math", "foreignObject", "mi", "g", "html", "head", "body", "frameset",
    "plaintext",
];
const PARTS: &[&str] = &[
    "{}", "{}", "{}", "{}", "{}", "a", " ", "\n", "\r", "&", "&am", "&amp", "&#1", "&#10;", ";",
    "<", "</", ">", "/>", "\"", "'", "=", "<!--", "-->", "--!>", "<![CDATA[", "]]>", "<?", "<i ",
    "<i title=\"{}\">", "<i id='&{}{}a'>", "<q cite=\"{}\">", "<q cite='/a/{}?b={}&c#{}'>",
    "<q cite=\"{}/{}\">",
];
const VALUES: &[&str] = &[
    "a", " ", "\n", "\r", "\t", "<", ">", "\"", "'", "&", "amp;", "p;", ";", "0", "=", "/", "..",
    "\\", "é", "-->", "<script>", "</title>", "</textarea ", "javascript:", "java", "script:",
    "\u{FEFF}", "\x0C", "\u{85}",
];

fn pick<'a>(rng: &mut fastrand::Rng, list: &[&'a str]) -> &'a str {
    list[rng.usize(..list.len())]
}

fn template(rng: &mut fastrand::Rng) -> String {
    let mut source =
        String::from(if rng.u8(..5) == 0 { "<!doctype html>" } else { "<!doctype html><body>" });
    let mut open = Vec::new();
    for _ in 0..rng.usize(1..12) {
        match rng.u8(..10) {
            0..3 => {
                open.push(pick(rng, TAGS));
                source += &format!("<{}>", open[open.len() - 1]);
            }
            3 | 4 => source += &format!("</{}>", open.pop().unwrap_or_else(|| pick(rng, TAGS))),
            5 if rng.bool() => source += &format!("</{}>", pick(rng, TAGS)),
            _ => source += pick(rng, PARTS),
        }
    }
    open.iter().rev().fold(source, |source, tag| format!("{source}</{tag}>"))
}

/// The tree, one node or attribute to an entry. `restore` puts the values in for any markers.
fn read(page: &str, scripting: bool, restore: &dyn Fn(&str) -> String) -> Vec<String> {
    fn walk(node: &Handle, parent: &str, restore: &dyn Fn(&str) -> String, out: &mut Vec<String>) {
        let mut path = parent.to_owned();
        match &node.data {
            NodeData::Text { contents }
                if ["/script", "/style", "/xmp", "/iframe"]
                    .iter()
                    .any(|raw| parent.ends_with(raw)) =>
            {
                out.push(format!("{path} raw {}", contents.borrow()));
            }
            NodeData::Text { contents } => {
                let text = restore(&contents.borrow());
                out.extend((!text.is_empty()).then(|| format!("{path} text {text}")));
            }
            NodeData::Comment { contents } => out.push(format!("{path} comment {contents}")),
            NodeData::Element { name, attrs, template_contents, .. } => {
                path += &format!("/{}", name.local);
                out.push(path.clone());
                for attribute in attrs.borrow().iter() {
                    let value = if &*attribute.name.local == "cite" {
                        link(&attribute.value)
                    } else {
                        restore(&attribute.value)
                    };
                    out.push(format!("{path} {}={value}", attribute.name.local));
                }
                template_contents
                    .borrow()
                    .iter()
                    .for_each(|contents| walk(contents, &path, restore, out));
            }
            _ => {}
        }
        node.children.borrow().iter().for_each(|child| walk(child, &path, restore, out));
    }

    let mut options = html5ever::ParseOpts::default();
    // Otherwise html5ever drops a U+FEFF after each script, which browsers do not.
    options.tokenizer.discard_bom = false;
    options.tree_builder.scripting_enabled = scripting;
    let (dom, mut out) =
        (html5ever::parse_document(RcDom::default(), options).one(page), Vec::new());
    walk(&dom.document, "", restore, &mut out);
    out
}

/// The other test covers a URL's parts. Here it only has to be unable to run code.
fn link(url: &str) -> String {
    let scheme = url::Url::parse(url).map_or("https".into(), |url| url.scheme().to_owned());
    if scheme == "https" || url == "about:invalid#litenc" {
        "a safe link".into()
    } else {
        url.into()
    }
}

fn fill(plan: &Plan, values: &[String]) -> String {
    let mut holes: Vec<_> = values.iter().map(|value| (Piece::Text(value), "")).collect();
    for op in &plan.ops {
        if let Op::Markup(hole) = *op {
            holes[hole].0 = Piece::Markup("<!--markup-->");
        }
    }
    plan.render_html(&holes).into_string()
}

#[test]
fn whatever_compiles_reads_back_as_its_values() {
    let mut rng = fastrand::Rng::with_seed(10);
    let rounds = if cfg!(debug_assertions) { 20_000 } else { 1_000_000 };
    let mut checked = 0;
    for _ in 0..rounds {
        let source = template(&mut rng);
        let template = Template::parse(&source).unwrap();
        let Ok(plan) = Plan::html(&template, QueryCharset::Utf8) else { continue };
        if template.holes.is_empty() {
            continue;
        }
        // Text reopens a `<b>` or `<i>` that was cut off, which an empty value cannot do.
        let fewest = usize::from(source.contains("<b>") || source.contains("<i"));
        let markers: Vec<_> = (0..template.holes.len()).map(|hole| format!("zq{hole}qz")).collect();
        let values: Vec<String> = markers
            .iter()
            .map(|_| (0..rng.usize(fewest..4)).map(|_| pick(&mut rng, VALUES)).collect())
            .collect();
        let restore = |text: &str| {
            markers
                .iter()
                .zip(&values)
                .fold(text.to_owned(), |text, (marker, value)| text.replace(marker, value))
        };

        let (scripting, marked, page) = (rng.bool(), fill(&plan, &markers), fill(&plan, &values));
        assert_eq!(
            read(&page, scripting, &str::to_owned),
            read(&marked, scripting, &restore),
            "{source:?} with {values:?}"
        );

        // Both trees would agree, too, if the parser dropped the text.
        let tree = read(&marked, scripting, &str::to_owned);
        for op in &plan.ops {
            if let Op::Content(hole) = *op {
                assert!(
                    tree.iter().any(|node| node.contains(&markers[hole])),
                    "{source:?} lost hole {hole}"
                );
            }
        }
        checked += 1;
    }
    assert!(checked > rounds / 10, "only {checked} templates compiled");
}
