//! What `format_html!`, `write_html!` and `format_url!` expand to: one call for each hole.
//!
//! [`Filling::fill`] and [`Filling::cue`] can do every step, through the writer. The other methods
//! are shortcuts for the steps that a page is mostly made of. Once the compiler knows a value's
//! type, each shrinks to a few stores or to one call, which keeps templates quick to compile too.
//!
//! Each method first writes `before`, the template's own text since the last call.

use super::piece::Piece;
use super::step::{Action, Cue, Place, Step, UrlPart};
use super::value::{Scalar, Value};
use super::writer::{Growing, State, Writer};
use crate::base::error::{self, Cause, Error};
use crate::html::markup::Html;
use crate::output::page::{NUMBER_ROOM, Page};
use crate::output::{SLACK, stream};
use alloc::string::String;
use core::fmt::Display;

/// A template that is being filled.
pub struct Filling<'a> {
    page: Page<'a>,
    /// Borrowed, because calls take its address. As a field it would drag `page` out of registers.
    state: &'a mut State<'static>,
}

/// What `format_url!` gives.
pub type UrlResult = Result<String, Error>;

/// What `format_html!` gives.
#[inline]
#[must_use]
pub fn new_html(filled: String) -> Html {
    Html::trusted(filled)
}

/// Starts a template at the end of `html`. `room` is the length of its own text, plus
/// [`NUMBER_ROOM`] for each hole.
#[inline]
pub fn fill_html<'a>(
    html: &'a mut Html,
    state: &'a mut State<'static>,
    room: usize,
) -> Filling<'a> {
    Filling { page: Page::in_cow(html.text_mut(), room), state }
}

/// Starts a template in a string from [`capacity`].
#[inline]
pub fn fill_string<'a>(
    text: &'a mut String,
    state: &'a mut State<'static>,
    room: usize,
) -> Filling<'a> {
    Filling { page: Page::new(text, room), state }
}

/// The length of a value's text, as far as it is known without formatting.
#[inline]
pub fn size(value: impl Value) -> usize {
    let mut size = 0_usize;
    value.scalars(|scalar| {
        if let Scalar::Ready(piece) = scalar {
            size = size.saturating_add(piece.len());
        }
    });
    size
}

/// An empty string for a template, given its `room` and the [`size`] of each value.
#[inline]
#[must_use]
pub fn capacity(room: usize, sizes: &[usize]) -> String {
    let values = sizes.iter().fold(0_usize, |sum, len| sum.saturating_add(*len));
    // Short values may grow manyfold, and long ones seldom do.
    let growth = values.min(1024) + (SLACK - 2 * NUMBER_ROOM);
    String::with_capacity(values.saturating_add(room + growth))
}

impl Filling<'_> {
    /// Does any step that has a value. `hole` is the index of its hole.
    #[inline]
    pub fn fill(&mut self, before: &str, step: &Step<'_>, hole: usize, value: impl Value) {
        self.page.literal(before);
        value.scalars(|scalar| self.write(step, hole, scalar));
    }

    /// Does any step that has none.
    #[inline]
    pub fn cue(&mut self, before: &str, cue: Cue, text: &str) {
        self.page.literal(before);
        let state = &mut *self.state;
        self.page.edit(move |out| Writer { out: Growing(out), state }.cue(cue, text));
    }

    /// [`Self::fill`] for a place where an integer needs neither encoding nor a check.
    #[inline]
    pub fn plain(&mut self, before: &str, step: &Step<'_>, hole: usize, value: impl Value) {
        self.page.literal(before);
        value.scalars(|scalar| self.integer_or(scalar, step, hole));
    }

    /// Fills a `Pair`. `separator` is how the template's language writes `&`.
    #[inline]
    pub fn pair<V: Value>(
        &mut self,
        before: &str,
        name: &str,
        separator: &str,
        hole: usize,
        value: V,
    ) {
        // Room is reserved for only one of each.
        if V::IS_LIST {
            return self.fill(before, &(Action::Fill(Place::Pair), name), hole, value);
        }
        self.page.literal(before);
        value.scalars(|scalar| {
            if !matches!(scalar, Scalar::Ready(Piece::Absent)) {
                let is_first = self.state.add_pair();
                self.page.literal_if(is_first, "?");
                self.page.literal_if(!is_first, separator);
                self.page.literal(name);
                self.integer_or(scalar, &(Action::Fill(Place::Encoded(UrlPart::Query)), ""), hole);
            }
        });
    }

    /// Fills an attribute whose value is all in `step`'s place, such as a link.
    #[inline]
    pub fn whole(
        &mut self,
        before: &str,
        [opening, quote]: [&str; 2],
        step: &Step<'_>,
        hole: usize,
        value: impl Value,
    ) {
        self.page.literal(before);
        value.scalars(|scalar| {
            if !matches!(scalar, Scalar::Ready(Piece::Absent)) {
                self.page.literal(opening);
                self.write(step, hole, scalar);
                self.page.literal(quote);
            }
        });
    }

    /// Fills `Content`.
    #[inline]
    pub fn content(&mut self, before: &str, value: impl Value) {
        self.page.literal(before);
        value.scalars(|scalar| match scalar {
            Scalar::Ready(Piece::Markup(markup)) => self.page.edit(|out| out.push_str(markup)),
            _ => self.escape(scalar),
        });
    }

    /// Fills `Escaped`.
    #[inline]
    pub fn escaped(&mut self, before: &str, value: impl Value) {
        self.page.literal(before);
        value.scalars(|scalar| self.escape(scalar));
    }

    /// Fills an attribute that is `Escaped`.
    #[inline]
    pub fn attribute(&mut self, before: &str, opening: &str, quote: &str, value: impl Value) {
        self.page.literal(before);
        value.scalars(|scalar| {
            if !matches!(scalar, Scalar::Ready(Piece::Absent)) {
                self.page.literal(opening);
                self.escape(scalar);
                self.page.literal(quote);
            }
        });
    }

    /// Fills a `Flag`, without a branch that a column of checkboxes would keep mispredicting.
    #[inline]
    pub fn flag(&mut self, before: &str, name: &str, value: impl Value) {
        self.page.literal(before);
        value.scalars(|scalar| {
            self.page.literal_if(matches!(scalar, Scalar::Ready(Piece::Bool(true))), name);
        });
    }

    /// Does the cue `BeginUrl`.
    #[inline]
    pub fn begin_url(&mut self, before: &str, written: usize) {
        self.page.literal(before);
        self.state.begin_url(self.page.len() - written);
    }

    /// Does the cue `EndUrl`, which has work to do only after a fault.
    #[inline]
    pub fn end_url(&mut self, before: &str) {
        self.page.literal(before);
        if self.state.has_failed() {
            self.cue("", Cue::EndUrl, "");
        }
    }

    /// Ends an HTML template.
    #[inline]
    pub fn finish(&mut self, before: &str) {
        self.page.literal(before);
        self.page.commit();
    }

    /// Ends a URL template, given each hole as it was written.
    ///
    /// # Errors
    ///
    /// The first value that could not be written.
    #[inline]
    pub fn finish_url(&mut self, before: &str, holes: &[&'static str]) -> Result<(), Error> {
        self.finish(before);
        match self.state.fault() {
            None => Ok(()),
            Some((hole, fault)) => Err(fault.within(error::Origin::Hole(holes[hole])).into()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn integer_or(&mut self, scalar: Scalar<'_>, step: &Step<'_>, hole: usize) {
        match scalar {
            Scalar::Signed(number) => self.page.signed(number),
            Scalar::Unsigned(number) => self.page.unsigned(number),
            _ => self.write(step, hole, scalar),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn escape(&mut self, scalar: Scalar<'_>) {
        let start = self.page.start();
        match scalar {
            Scalar::Ready(Piece::Absent) => {}
            Scalar::Ready(piece) => self.page.escape(piece.text()),
            Scalar::Shown(value) => self.page.edit(|out| escape_shown(value, out, start)),
            Scalar::Signed(number) => self.page.signed(number),
            Scalar::Unsigned(number) => self.page.unsigned(number),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, step: &Step<'_>, hole: usize, scalar: Scalar<'_>) {
        let (state, start) = (&mut *self.state, self.page.start());
        match scalar {
            Scalar::Ready(Piece::Text(text)) => {
                self.page.edit(move |out| write_text(step, hole, text, out, state))
            }
            _ => self.page.edit(move |out| write(step, hole, scalar, out, state, start)),
        }
    }
}

/// [`write`] for the commonest value. The text stays in registers, and the commonest places of a URL
/// are reached in one jump. On short values the general way takes as long as the encoding itself.
fn write_text(
    step: &Step<'_>,
    hole: usize,
    text: &str,
    out: &mut String,
    state: &mut State<'static>,
) {
    state.enter_hole(hole);
    let mut writer = Writer { out: Growing(out), state };
    match step.0 {
        Action::Fill(Place::Segment) => writer.segment(Piece::Text(text)),
        Action::Fill(Place::Encoded(UrlPart::Query)) => writer.query_value(Piece::Text(text)),
        Action::Fill(Place::WholeLink(schemes)) => writer.whole_link(Piece::Text(text), schemes),
        _ => writer.step(step, Piece::Text(text)),
    }
}

fn write(
    step: &Step<'_>,
    hole: usize,
    scalar: Scalar<'_>,
    out: &mut String,
    state: &mut State<'static>,
    start: usize,
) {
    state.enter_hole(hole);
    match scalar {
        Scalar::Ready(piece) => Writer { out: Growing(out), state }.step(step, piece),
        Scalar::Signed(number) => write_shown(step, &number, out, state, start),
        Scalar::Unsigned(number) => write_shown(step, &number, out, state, start),
        Scalar::Shown(value) => write_shown(step, value, out, state, start),
    }
}

/// The writer has to see a value whole, so the text is gathered first: on the stack while it is short.
#[inline(never)]
fn write_shown(
    step: &Step<'_>,
    value: &dyn Display,
    out: &mut String,
    state: &mut State<'static>,
    start: usize,
) {
    let (mut short, mut short_len, mut long) = ([0; 128], 0, String::new());
    let mut guard = PanicGuard { out, len: start };
    let shown = stream::displayed(&value, |text| {
        match short.get_mut(short_len..short_len + text.len()).filter(|_| long.is_empty()) {
            Some(free) => {
                free.copy_from_slice(text.as_bytes());
                short_len += text.len();
            }
            None => long.push_str(text),
        }
        Ok(())
    });
    if shown.is_err() {
        match step.0 {
            Action::Fill(place) | Action::FillAttribute(place) if place.is_in_url() => {
                state.note(Cause::Format.anywhere())
            }
            _ => display_failed(),
        }
    }
    let mut text = core::str::from_utf8(&short[..short_len]).expect("each piece was text");
    if !long.is_empty() {
        long.insert_str(0, text);
        text = &long;
    }
    Writer { out: Growing(guard.out), state }.step(step, Piece::Text(text));
    guard.keep();
}

fn escape_shown(value: &dyn Display, out: &mut String, start: usize) {
    let mut guard = PanicGuard { out, len: start };
    let shown = stream::displayed(&value, |text| {
        Growing(guard.out).escape(text);
        Ok(())
    });
    if shown.is_err() {
        display_failed();
    }
    guard.keep();
}

/// As in `format!`: writing to a `String` cannot fail, so the `Display` has a bug.
#[cold]
fn display_failed() -> ! {
    panic!("the `Display` implementation of a template's value returned an error")
}

/// Takes the template's output off the page again if a value's `Display` panics.
struct PanicGuard<'a> {
    out: &'a mut String,
    len: usize,
}

impl PanicGuard<'_> {
    fn keep(&mut self) {
        self.len = self.out.len();
    }
}

impl Drop for PanicGuard<'_> {
    fn drop(&mut self) {
        self.out.truncate(self.len);
    }
}
