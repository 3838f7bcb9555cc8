//! Works out where each hole of an HTML template stands, as a browser's parser would.
//!
//! Where that would take more than the tokenizer and an outline of the tree, the template is refused.

mod attributes;
mod outline;
mod tokens;

use super::parse::{HOLE, Mode};
use super::plan::{Op, Planner};
use super::url;
use crate::html::{ATTRIBUTE, TEXT, Unescaper, escaper::MINIMAL_AND_CR};
use alloc::{format, string::String};
use attributes::Role;
use outline::{Content, Outline};
use tokens::{Tag, Token, Tokens};

const BUILD_BY_HAND: &str = "move it out, or encode it yourself (`html_escape`, `format_url!`) and pass the element as `Html::trusted`";

pub(super) fn plan(text: &str, planner: &mut Planner<'_>) -> Result<(), String> {
    if let Some(raw) = planner.waiting().iter().position(|hole| hole.mode == Mode::Raw) {
        return planner.refuse(raw, "is `:raw`, which HTML templates lack; pass an `Html` value");
    }
    Markup { planner, tokens: Tokens::new(text), outline: Outline::default() }.plan()
}

struct Markup<'a, 'b> {
    planner: &'a mut Planner<'b>,
    tokens: Tokens<'a>,
    outline: Outline,
}

impl Markup<'_, '_> {
    fn plan(&mut self) -> Result<(), String> {
        let mut drops_newline = false;
        while let Some((source, token)) = self.tokens.next(self.outline.foreign_root().is_some()) {
            if let Some(root) = self.outline.foreign_root() {
                let complaint = format!(
                    "is inside `<{root}>`, where its place cannot be known for sure; \
                     {BUILD_BY_HAND}"
                );
                self.refuse_holes(source, &complaint)?;
            }
            let follows_pre = core::mem::take(&mut drops_newline);
            match token {
                Token::Text => {
                    let op = if self.outline.takes_text(source) { Op::Content } else { Op::Markup };
                    self.text(source, op, follows_pre)?;
                }
                Token::Comment | Token::Doctype => {
                    self.refuse_holes(
                        source,
                        "is in a comment or doctype, where escaping does not work; move it out",
                    )?;
                    if matches!(token, Token::Doctype) {
                        self.outline.leave_body();
                    }
                    self.planner.literal(source);
                }
                Token::Tag(tag) => {
                    self.tag(source, &tag)?;
                    drops_newline = !tag.is_end && matches!(&*tag.name, "pre" | "listing");
                    let content = self.outline.enter(&tag)?;
                    self.special_content(&tag.name, content)?;
                }
                Token::Refused { at, complaint } => {
                    return self.planner.refuse(source[..at].matches(HOLE).count(), complaint);
                }
                Token::Unfinished(place) => return Err(unfinished(place)),
            }
        }
        self.outline.foreign_root().map_or(Ok(()), |root| Err(unfinished(&format!("`<{root}>`"))))
    }

    /// The content of an element in which tags are not tags.
    fn special_content(&mut self, name: &str, content: Content) -> Result<(), String> {
        if content == Content::Markup {
            return Ok(());
        }
        let (source, is_closed) = self.tokens.until_end_tag(name);
        if content == Content::Raw {
            let way_out = match name {
                "script" | "style" => "put the value in a `data-` attribute and read it from there",
                _ => BUILD_BY_HAND,
            };
            self.refuse_holes(
                source,
                &format!("is inside `<{name}>`, where escaping does not work; {way_out}"),
            )?;
        }
        if !is_closed {
            return Err(unfinished(&format!("`<{name}>`")));
        }
        let is_ambiguous = match name {
            // After these two, `</script>` may not end the script.
            "script" => source
                .split_once("<!--")
                .is_some_and(|(_, rest)| rest.to_ascii_lowercase().contains("<script")),
            // Without scripting, this is markup, and has to end in the same place.
            "noscript" => {
                let no_holes = super::Template { text: source.into(), holes: alloc::vec![] };
                source.to_ascii_lowercase().contains("<noscript")
                    || super::Plan::html(&no_holes, self.planner.charset).is_err()
            }
            _ => false,
        };
        if is_ambiguous {
            return Err(outline::unsure(&format!("where this `<{name}>` ends")));
        }
        if content == Content::Raw {
            self.planner.literal(source);
            return Ok(());
        }
        for (before, (at, _)) in source.match_indices(HOLE).enumerate() {
            let stem = source[..at].trim_end_matches(|c: char| c.is_ascii_alphabetic());
            if stem.ends_with("</") || source[..at].ends_with('<') {
                return self
                    .planner
                    .refuse(before, "could finish an end tag; write the `<` before it as `&lt;`");
            }
        }
        self.text(source, Op::Escaped, name == "textarea")
    }

    fn text(
        &mut self,
        source: &str,
        op: fn(usize) -> Op,
        drops_newline: bool,
    ) -> Result<(), String> {
        let guards_newline = drops_newline && source.starts_with(HOLE);
        if guards_newline {
            self.planner.push(Op::BeginPreformatted);
        }
        // A template's end is a seam like a hole: another template may put a value after it.
        self.literals_and_holes(source, TEXT, op, self.tokens.is_done())?;
        if guards_newline {
            self.planner.push(Op::KeepFirstNewline);
        }
        Ok(())
    }

    fn tag(&mut self, source: &str, tag: &Tag<'_>) -> Result<(), String> {
        let mut written = 0;
        for (index, attribute) in tag.attributes.iter().enumerate() {
            if !attribute.value.contains(HOLE) {
                continue;
            }
            self.planner.literal(&source[written..attribute.value_start]);
            written = attribute.value_start + attribute.value.len();
            match attributes::role(tag, index) {
                Role::Text => {
                    self.literals_and_holes(attribute.value, ATTRIBUTE, Op::Escaped, false)?
                }
                Role::Url(setting) => {
                    self.planner.push(Op::BeginUrl);
                    url::plan(&ATTRIBUTE.unescape(attribute.value), setting, self.planner)?;
                    self.planner.push(Op::EndUrl);
                }
                Role::Refused(why) => {
                    return self.planner.refuse(0, &format!("is in `{}`, {why}", attribute.name));
                }
            }
        }
        self.planner.literal(&source[written..]);
        Ok(())
    }

    fn literals_and_holes(
        &mut self,
        source: &str,
        unescaper: Unescaper,
        op: fn(usize) -> Op,
        ends_at_seam: bool,
    ) -> Result<(), String> {
        let mut literals = source.split(HOLE).peekable();
        while let Some(literal) = literals.next() {
            let Some(next) = literals.peek() else {
                self.planner.literal(&if ends_at_seam {
                    sealed(literal, unescaper)
                } else {
                    literal.into()
                });
                break;
            };
            let open = open_reference(literal);
            if open.starts_with("&#") || (!open.is_empty() && next.starts_with(';')) {
                return self.planner.refuse(
                    0,
                    "is inside a character reference; pass the character itself, or write `&amp;`",
                );
            }
            if self.planner.waiting()[0].mode == Mode::Path {
                return self.planner.refuse(0, "is not in a URL attribute; remove `:path`");
            }
            self.planner.literal(&sealed(literal, unescaper));
            self.planner.place(op);
        }
        Ok(())
    }

    fn refuse_holes(&self, source: &str, complaint: &str) -> Result<(), String> {
        if source.contains(HOLE) { self.planner.refuse(0, complaint) } else { Ok(()) }
    }
}

fn unfinished(place: &str) -> String {
    format!("the template ends inside {place}; close it, since what follows is taken to be text")
}

/// The end of `literal`, if more letters or digits could make it another reference.
fn open_reference(literal: &str) -> &str {
    let stem = literal.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    stem.strip_suffix('&').map_or("", |before| &literal[before.len()..])
}

/// The same text, with an end that nothing can add to: no open reference, and no CR to take an LF.
fn sealed(literal: &str, unescaper: Unescaper) -> String {
    if let Some(line) = literal.strip_suffix('\r') {
        return format!("{line}\r\n");
    }
    let open = open_reference(literal);
    let closed = MINIMAL_AND_CR.escape(&unescaper.unescape(open)).into_owned();
    format!("{}{closed}", &literal[..literal.len() - open.len()])
}
