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

/// Last choice. The bound is on the method, so that a type that fails it gets [`Showable`]'s message.
pub trait Other<'a, T> {
    /// The value to write.
    fn litenc_value(&self) -> Shown<'a, T>
    where
        T: Showable;
}

impl<'a, T, Place> Other<'a, T> for Arg<'a, T, Place> {
    fn litenc_value(&self) -> Shown<'a, T> {
        Shown(core::slice::from_ref(self.0))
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

/// For a place that takes nothing but `Html`.
#[inline(always)]
pub fn markup<T: Markup>(value: &T) -> &T {
    value
}

/// Items that are written through `Display`.
pub struct Shown<'a, T>(&'a [T]);

impl<T: Showable> Value for Shown<'_, T> {
    #[inline(always)]
    fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
        self.0.iter().for_each(|item| sink(Piece::Shown(item.shown())));
    }
}

/// Lists of such items.
pub struct ShownLists<'a, T>(&'a [T]);

impl<T: List<Repeated, Item: Display>> Value for ShownLists<'_, T> {
    fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
        self.0.iter().for_each(|list| Shown(list.items()).pieces(&mut sink));
    }
}
