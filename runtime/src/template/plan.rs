//! What the analysis makes of a template.

use super::parse::{Hole, Template};
use super::url::Setting;
use super::{Next, QueryCharset, UrlPart, Value, Writer};
use crate::{Error, Html};
use alloc::{format, string::String, vec::Vec};

/// The calls to a [`Writer`] that fill a template.
#[derive(Debug)]
pub struct Plan {
    /// In order.
    pub ops: Vec<Op>,
    /// What the writer is to be started with.
    pub charset: QueryCharset,
}

/// A call to the [`Writer`] method of the same name. A `usize` is the index of a hole.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Op {
    Literal(String),
    Raw(usize, Next),
    Encoded(usize, UrlPart),
    BeginSegment,
    /// For the segment that has just begun.
    RefuseAsHost(usize),
    EndSegment(usize),
    EndSegments {
        hole: usize,
        ends_path: bool,
    },
    BeginPair,
    PairValues(usize, UrlPart),
    BeginUrl,
    Link(usize, Next),
    EndUrl,
    Escaped(usize),
    Content(usize),
    /// Calls `content`, for a value that must be `Html`.
    Markup(usize),
    BeginPreformatted,
    KeepFirstNewline,
}

impl Plan {
    /// Plans a URL.
    ///
    /// # Errors
    ///
    /// A message for the template's author.
    pub fn url(template: &Template, charset: QueryCharset) -> Result<Self, String> {
        let mut planner = Planner::new(template, charset);
        super::url::plan(&template.text, Setting::Alone, &mut planner)?;
        Ok(Self { ops: planner.ops, charset })
    }

    /// Plans markup.
    ///
    /// # Errors
    ///
    /// A message for the template's author.
    pub fn html(template: &Template, charset: QueryCharset) -> Result<Self, String> {
        let mut planner = Planner::new(template, charset);
        super::html::plan(&template.text, &mut planner)?;
        Ok(Self { ops: planner.ops, charset })
    }

    /// Fills a URL, with a value and a name for each hole.
    ///
    /// # Errors
    ///
    /// The first hole that could not be filled, and why.
    pub fn render_url(
        &self,
        holes: &[(impl Value, &'static str)],
    ) -> Result<String, (usize, Error)> {
        let mut out = String::new();
        let mut writer = Writer::new(&mut out, self.charset);
        let mut calls =
            self.ops.iter().map(|op| op.call(&mut writer, holes).filter(|_| writer.has_failed()));
        let culprit = calls.find_map(|hole| hole).unwrap_or(0);
        writer.finish().map(|()| out).map_err(|error| (culprit, error))
    }

    /// Fills markup, with a value and a name for each hole.
    pub fn render_html(&self, holes: &[(impl Value, &'static str)]) -> Html {
        let mut out = String::new();
        let mut writer = Writer::new(&mut out, self.charset);
        for op in &self.ops {
            op.call(&mut writer, holes);
        }
        Html::trusted(out)
    }
}

impl Op {
    /// The hole that this call is about.
    #[must_use]
    pub fn hole(&self) -> Option<usize> {
        match *self {
            Self::Raw(hole, _)
            | Self::Encoded(hole, _)
            | Self::PairValues(hole, _)
            | Self::Link(hole, _) => Some(hole),
            Self::RefuseAsHost(hole) | Self::EndSegment(hole) | Self::EndSegments { hole, .. } => {
                Some(hole)
            }
            Self::Escaped(hole) | Self::Content(hole) | Self::Markup(hole) => Some(hole),
            _ => None,
        }
    }

    fn call(&self, writer: &mut Writer<'_>, holes: &[(impl Value, &'static str)]) -> Option<usize> {
        let (value, name) = (|hole: usize| &holes[hole].0, |hole: usize| holes[hole].1);
        match *self {
            Self::Literal(ref text) => writer.literal(text),
            Self::Raw(hole, next) => writer.raw(value(hole), next, name(hole)),
            Self::Encoded(hole, part) => writer.encoded(value(hole), part, name(hole)),
            Self::BeginSegment => writer.begin_segment(),
            Self::RefuseAsHost(hole) => writer.refuse_as_host(name(hole)),
            Self::EndSegment(hole) => writer.end_segment(name(hole)),
            Self::EndSegments { hole, ends_path } => writer.end_segments(ends_path, name(hole)),
            Self::BeginPair => writer.begin_pair(),
            Self::PairValues(hole, part) => writer.pair_values(value(hole), part, name(hole)),
            Self::BeginUrl => writer.begin_url(),
            Self::Link(hole, next) => writer.link(value(hole), next, name(hole)),
            Self::EndUrl => writer.end_url(),
            Self::Escaped(hole) => writer.escaped(value(hole), name(hole)),
            Self::Content(hole) | Self::Markup(hole) => writer.content(value(hole), name(hole)),
            Self::BeginPreformatted => writer.begin_preformatted(),
            Self::KeepFirstNewline => writer.keep_first_newline(),
        }
        self.hole()
    }
}

/// A plan in the making. The analyses place the holes in the order in which they stand.
pub(super) struct Planner<'a> {
    pub(super) charset: QueryCharset,
    holes: &'a [Hole],
    placed: usize,
    ops: Vec<Op>,
}

impl<'a> Planner<'a> {
    fn new(template: &'a Template, charset: QueryCharset) -> Self {
        Self { charset, holes: &template.holes, placed: 0, ops: Vec::new() }
    }

    pub(super) fn push(&mut self, op: Op) {
        match (self.ops.last_mut(), op) {
            (_, Op::Literal(text)) if text.is_empty() => {}
            (Some(Op::Literal(before)), Op::Literal(text)) => before.push_str(&text),
            (_, op) => self.ops.push(op),
        }
    }

    pub(super) fn literal(&mut self, text: &str) {
        self.push(Op::Literal(text.into()));
    }

    /// The holes that are not placed yet.
    pub(super) fn waiting(&self) -> &'a [Hole] {
        &self.holes[self.placed..]
    }

    pub(super) fn next_hole(&self) -> usize {
        self.placed
    }

    pub(super) fn place(&mut self, op: impl FnOnce(usize) -> Op) {
        self.push(op(self.placed));
        self.placed += 1;
    }

    /// An error about the hole that comes after `skipped` waiting ones.
    pub(super) fn refuse<T>(&self, skipped: usize, complaint: &str) -> Result<T, String> {
        Err(format!("`{}` {complaint}", self.waiting()[skipped].source))
    }
}
