//! Carries out a template's steps. The analysis has chosen each one, so little is left to decide.

mod markup;
mod out;
mod steps;
mod url;

use super::piece::Held;
use super::scheme::Scheme;
use super::settings::Settings;
use super::step::{Action, Cue, Place, Step};
use crate::base::error::{Cause, Fault};
use crate::output::array::Array;
use out::Fixed;
#[cfg(feature = "alloc")]
pub(super) use out::Growing;
#[cfg(feature = "alloc")]
pub use out::tidy_query;
#[cfg(feature = "alloc")]
use {crate::base::error::Error, alloc::string::String};

/// The longest result of a constant template. A value can be repeated, so the limit on the input
/// does not bound it.
const MAX_RESULT: usize = 128_usize.saturating_mul(1024).saturating_mul(1024);
const TOO_LONG: Cause =
    Cause::BadHole("could make the result longer than 128 MiB; build it at run time instead");

/// What a writer remembers from one step to the next.
pub struct State<'a> {
    settings: &'a Settings,
    /// The current URL's first fault, and the index of the hole to blame.
    fault: Option<(usize, Fault)>,
    /// Whether a fault is an error even in HTML, and not only a link that is replaced.
    is_constant: bool,
    /// The hole that was filled last.
    hole: usize,
    url_start: usize,
    scheme: Scheme,
    has_pairs: bool,
    /// Where the current pair's `?` or `&` is.
    before_pair: usize,
    /// Where the current segment, pair or preformatted text starts.
    part_start: usize,
    /// Where the current pair's name ends, once it has a value.
    name_end: Option<usize>,
}

/// The state at the start of a template.
#[inline]
#[must_use]
pub const fn state(settings: &Settings) -> State<'_> {
    State {
        settings,
        fault: None,
        is_constant: false,
        hole: 0,
        url_start: 0,
        scheme: Scheme::Relative,
        has_pairs: false,
        before_pair: 0,
        part_start: 0,
        name_end: None,
    }
}

impl State<'_> {
    #[inline]
    pub(super) const fn begin_url(&mut self, start: usize) {
        (self.url_start, self.scheme, self.has_pairs) = (start, Scheme::Relative, false);
    }

    #[inline]
    pub(super) const fn enter_hole(&mut self, hole: usize) {
        self.hole = hole;
    }

    /// Returns whether the new pair is the query's first.
    #[inline]
    pub(super) const fn add_pair(&mut self) -> bool {
        !core::mem::replace(&mut self.has_pairs, true)
    }

    #[cold]
    pub(super) const fn note(&mut self, fault: Fault) {
        if !self.has_failed() {
            self.fault = Some((self.hole, fault));
        }
    }

    #[inline]
    pub(super) const fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    #[inline]
    #[cfg(feature = "alloc")]
    pub(super) const fn fault(&self) -> Option<(usize, Fault)> {
        self.fault
    }
}

pub(super) struct Writer<'a, 'b, Out> {
    pub(super) out: Out,
    pub(super) state: &'a mut State<'b>,
}

/// Gives the writer these methods twice: as `const fn`s over an array, and as plain ones over a
/// `String`, with the vector kernels. A trait would do, but it cannot be called in `const`.
macro_rules! for_both_outputs {
    (impl Writer {$(
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident $parameters:tt $(-> $result:ty)? $body:block
    )*}) => {
        impl super::Writer<'_, '_, super::out::Fixed<'_>> {
            $($(#[$attribute])* $visibility const fn $name $parameters $(-> $result)? $body)*
        }

        #[cfg(feature = "alloc")]
        impl super::Writer<'_, '_, super::out::Growing<'_>> {
            $($(#[$attribute])* $visibility fn $name $parameters $(-> $result)? $body)*
        }
    };
}
use for_both_outputs;

/// Fills a template on the heap, given the pieces of each hole. With `is_constant`, a link that
/// cannot be built is an error, and is not replaced.
///
/// # Errors
///
/// The index of the first hole that could not be filled, and why. `name` gives that hole's source.
#[cfg(feature = "alloc")]
pub fn render(
    settings: &Settings,
    steps: &[Step<'_>],
    holes: &[&[Held<'_>]],
    is_constant: bool,
    name: impl FnOnce(usize) -> &'static str,
) -> Result<String, (usize, Error)> {
    let (mut text, state) = (String::new(), &mut State { is_constant, ..state(settings) });
    Writer { out: Growing(&mut text), state }.run(steps, holes);
    match state.fault {
        None => Ok(text),
        Some((hole, fault)) => {
            Err((hole, fault.within(crate::base::error::Origin::Hole(name(hole))).into()))
        }
    }
}

/// [`render`] in `const`, into a buffer of [`max_len`] bytes and an [`Array`]'s slack. Returns the
/// length of the result.
pub(crate) const fn render_const(
    settings: &Settings,
    steps: &[Step<'_>],
    holes: &[&[Held<'_>]],
    buffer: &mut [u8],
) -> Result<usize, (usize, Fault)> {
    let state = &mut State { is_constant: true, ..state(settings) };
    let mut writer = Writer { out: Fixed(Array::new(buffer)), state };
    writer.run(steps, holes);
    match writer.state.fault {
        None => Ok(writer.out.len()),
        Some(fault) => Err(fault),
    }
}

/// A length that the result is within. Fails like [`render_const`] if that is past the limit.
pub(crate) const fn max_len(
    mut steps: &[Step<'_>],
    holes: &[&[Held<'_>]],
) -> Result<usize, (usize, Fault)> {
    /// `"` becomes `&quot;`, and a newline in a mail `%0D%0A`.
    const GROWTH: usize = 6;
    /// A separator, a closing quote or a newline that a step adds.
    const ADDED: usize = 8;

    let (mut len, mut pair_start, mut hole) = (0, 0, 0);
    while let [(action, text), later @ ..] = steps {
        let repeated = match action {
            Action::Fill(Place::PairValue) => len - pair_start + ADDED,
            _ => text.len() + ADDED,
        };
        match action {
            Action::Do(Cue::BeginPair) => (pair_start, len) = (len, len + ADDED),
            Action::Write | Action::Do(_) => len += repeated,
            Action::Fill(_) | Action::FillAttribute(_) => {
                let mut pieces = holes[hole];
                while let [held, rest @ ..] = pieces {
                    (len, pieces) = (len + repeated + GROWTH * held.max_len(), rest);
                    if len > MAX_RESULT {
                        return Err((hole, TOO_LONG.anywhere()));
                    }
                }
                hole += 1;
            }
        }
        steps = later;
    }
    Ok(len)
}
