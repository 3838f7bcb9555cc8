//! What a hole's value is made of, and the types that need no `Display` to say so.

use crate::Html;
use alloc::{borrow::Cow, borrow::ToOwned, boxed::Box, rc::Rc, string::String, vec::Vec};
use core::fmt::Display;

/// One value, or one item of a list.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Piece<'a> {
    Text(&'a str),
    Markup(&'a str),
    Bytes(&'a [u8]),
    Signed(i64),
    Unsigned(u64),
    Shown(&'a dyn Display),
}

/// Any number of pieces.
#[diagnostic::on_unimplemented(
    message = "the type of this value was not known yet when the template needed it",
    note = "write the type where the value is declared; it turned out to be `{Self}`"
)]
pub trait Value {
    /// Calls `sink` with each piece.
    fn pieces(&self, sink: impl FnMut(Piece<'_>));

    /// The list as binary data, which only a list of `u8` is. Deciding this here, and not by a
    /// trait bound, keeps `[1, 2]` from being inferred as bytes.
    #[inline]
    fn as_bytes(_list: &[Self]) -> Option<&[u8]>
    where
        Self: Sized,
    {
        None
    }

    /// The length of the text, as far as it is known without formatting.
    #[inline]
    fn size_hint(&self) -> usize {
        let mut size = 0_usize;
        self.pieces(|piece| match piece {
            Piece::Text(text) | Piece::Markup(text) => size = size.saturating_add(text.len()),
            Piece::Bytes(bytes) => size = size.saturating_add(bytes.len()),
            _ => {}
        });
        size
    }
}

/// A place that takes exactly one piece.
pub struct One;
/// A query's whole value, which takes any number.
pub struct Repeated;
/// Text between tags, which takes an optional piece, or any number of `Html` ones.
pub struct Content;

/// A [`Value`] that may stand in a place.
#[diagnostic::on_unimplemented(
    message = "the type of this value was not known yet when the template needed it",
    note = "write the type where the value is declared; it turned out to be `{Self}`"
)]
pub trait Fits<Place>: Value {}

/// A [`Value`] whose pieces are all `Html`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Html`, and a browser would move plain text away from this place",
    label = "a hole here is between table cells, or outside `<body>`",
    note = "put the hole inside an element such as `<td>`, or pass an `Html` value or a list of them"
)]
pub trait Markup: Value {}

/// A container whose items may each stand in a place.
pub trait List<Place> {
    /// What it holds.
    type Item;
    /// All that it holds.
    fn items(&self) -> &[Self::Item];
}

macro_rules! scalars {
    ($($($type:ty),+ => |$value:ident| $piece:expr;)*) => {$($(
        impl Value for $type {
            #[inline(always)]
            #[allow(clippy::unnecessary_cast, reason = "it is needed for the other types")]
            fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
                let $value = self;
                sink($piece);
            }
        }

        impl<Place> Fits<Place> for $type {}
    )+)*};
}

scalars! {
    str, String => |text| Piece::Text(text);
    Html => |html| Piece::Markup(html.as_str());
    char => |c| Piece::Text(c.encode_utf8(&mut [0; 4]));
    bool, f32, f64, i128, u128 => |value| Piece::Shown(value);
    i8, i16, i32, i64, isize => |number| Piece::Signed(*number as i64);
    u16, u32, u64, usize => |number| Piece::Unsigned(*number as u64);
}

impl Markup for Html {}

impl Value for u8 {
    #[inline(always)]
    fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
        sink(Piece::Unsigned(u64::from(*self)));
    }

    #[inline]
    fn as_bytes(list: &[u8]) -> Option<&[u8]> {
        Some(list)
    }
}

impl<Place> Fits<Place> for u8 {}

impl<T: Value> Value for Option<T> {
    #[inline(always)]
    fn pieces(&self, sink: impl FnMut(Piece<'_>)) {
        if let Some(value) = self {
            value.pieces(sink);
        }
    }
}

impl<T: Fits<Repeated>> Fits<Repeated> for Option<T> {}
impl<T: Fits<Content>> Fits<Content> for Option<T> {}
impl<T: Markup> Markup for Option<T> {}

impl<T> List<Repeated> for Option<T> {
    type Item = T;
    fn items(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> List<Content> for Option<T> {
    type Item = T;
    fn items(&self) -> &[T] {
        self.as_slice()
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<T: Value, $($generics)*> Value for $type {
            #[inline(always)]
            fn pieces(&self, mut sink: impl FnMut(Piece<'_>)) {
                match T::as_bytes(self) {
                    Some(bytes) => sink(Piece::Bytes(bytes)),
                    None => self.iter().for_each(|item| item.pieces(&mut sink)),
                }
            }
        }

        impl<T: Fits<Repeated>, $($generics)*> Fits<Repeated> for $type {}
        impl<T: Markup, $($generics)*> Fits<Content> for $type {}
        impl<T: Markup, $($generics)*> Markup for $type {}

        impl<T, $($generics)*> List<Repeated> for $type {
            type Item = T;
            fn items(&self) -> &[T] {
                self
            }
        }
    )*};
}

lists! {
    [] [T];
    [] Vec<T>;
    [const N: usize] [T; N];
}

macro_rules! pointers {
    ($($type:ty $(where T: $bound:path)?;)*) => {$(
        impl<T: Value + ?Sized $(+ $bound)?> Value for $type {
            #[inline(always)]
            fn pieces(&self, sink: impl FnMut(Piece<'_>)) {
                T::pieces(self, sink);
            }
        }

        impl<Place, T: Fits<Place> + ?Sized $(+ $bound)?> Fits<Place> for $type {}
        #[diagnostic::do_not_recommend]
        impl<T: Markup + ?Sized $(+ $bound)?> Markup for $type {}

        impl<Place, T: List<Place> + ?Sized $(+ $bound)?> List<Place> for $type {
            type Item = T::Item;
            fn items(&self) -> &[T::Item] {
                T::items(self)
            }
        }
    )*};
}

pointers! {
    &T;
    &mut T;
    Box<T>;
    Rc<T>;
    Cow<'_, T> where T: ToOwned;
}

#[cfg(target_has_atomic = "ptr")]
pointers! {
    alloc::sync::Arc<T>;
}
