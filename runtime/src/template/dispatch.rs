//! Lets one hole take strings, numbers, lists and any other `Display`.
//!
//! No trait can cover both `Option<T>` and every `Display`. So an expansion calls
//! `(&&&&Arg(&value, place)).litenc_value()`, and method look-up drops one `&` at a time until it
//! finds an implementation whose bounds hold.

pub use super::value::{Content, Markup, One, Repeated};
use super::value::{Fits, List, Piece, Value};
use core::fmt::Display;

/// A value and the kind of place where it stands.
pub struct Arg<'a, T, Place>(pub &'a T, pub Place);

/// First choice: a type that is written without `core::fmt`.
pub trait Known<'a, T> {
    /// The value to write.
    fn litenc_value(&self) -> &'a T;
}

impl<'a, T: Fits<Place>, Place> Known<'a, T> for &&&Arg<'a, T, Place> {
    #[inline(always)]
    fn litenc_value(&self) -> &'a T {
        self.0
    }
}

/// Second choice: a list or `Option` of any `Display`.
pub trait Listed<'a, Item> {
    /// The value to write.
    fn litenc_value(&self) -> Shown<'a, Item>;
}

impl<'a, T: List<Place, Item: Display>, Place> Listed<'a, T::Item> for &&Arg<'a, T, Place> {
    fn litenc_value(&self) -> Shown<'a, T::Item> {
        Shown(self.0.items())
    }
}

/// Third choice: one more level, as in `Option<Vec<T>>`.
pub trait Nested<'a, Item> {
    /// The value to write.
    fn litenc_value(&self) -> ShownLists<'a, Item>;
}

impl<'a, T: List<Repeated, Item: List<Repeated, Item: Display>>> Nested<'a, T::Item>
    for &Arg<'a, T, Repeated>
{
    fn litenc_value(&self) -> ShownLists<'a, T::Item> {
        ShownLists(self.0.items())
    }
}

/// Last choice. The bound is on the method and not on its result, so that a type that fails it gets
/// [`Showable`]'s message and no other.
pub trait Other<'a, T> {
    /// The value to write.
    fn litenc_value(&self) -> Piece<'a>
    where
        T: Showable;
}

impl<'a, T, Place> Other<'a, T> for Arg<'a, T, Place> {
    fn litenc_value(&self) -> Piece<'a>
    where
        T: Showable,
    {
        Piece::Shown(self.0.shown())
    }
}

impl Value for Piece<'_> {
    #[inline(always)]
    fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
        sink(*self);
    }
}

/// Any `Display`.
#[diagnostic::on_unimplemented(
    message = "this value cannot fill this hole, because it does not implement `Display`",
    label = "the hole for this value takes one piece of text",
    note = "an `Option` or a list fits only as a query's whole value, as in `?tag={{tags}}`",
    note = "text between tags also takes an `Option`, and a list of `Html` values"
)]
pub trait Showable {
    /// The value as a `Display`.
    fn shown(&self) -> &dyn Display;
}

#[diagnostic::do_not_recommend]
impl<T: Display> Showable for T {
    fn shown(&self) -> &dyn Display {
        self
    }
}

/// For a place that takes nothing but `Html`. Here too, only the call has the bound.
#[inline(always)]
pub fn markup<T: Markup>(value: &T) -> Checked<'_, T> {
    Checked(value, |value, sink| value.pieces(sink))
}

/// A value, and how to get its pieces.
pub struct Checked<'a, T>(&'a T, fn(&T, Sink<'_>));

type Sink<'a> = &'a mut dyn FnMut(Piece<'_>);

impl<T> Value for Checked<'_, T> {
    #[inline(always)]
    fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
        self.1(self.0, &mut sink);
    }
}

/// Items that are written through `Display`.
pub struct Shown<'a, T>(&'a [T]);

impl<T: Display> Value for Shown<'_, T> {
    #[inline(always)]
    fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
        self.0.iter().for_each(|item| sink(Piece::Shown(item)));
    }
}

/// Lists of such items.
pub struct ShownLists<'a, T>(&'a [T]);

impl<T: List<Repeated, Item: Display>> Value for ShownLists<'_, T> {
    fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
        self.0.iter().for_each(|list| Shown(list.items()).pieces(&mut sink));
    }
}
