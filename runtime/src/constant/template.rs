//! `const_url!` and `const_html!`, where a value is left to the compiler.

use super::{
    item::{Item, within_limit},
    padded::Padded,
};
use crate::base::error::{Cause, Fault, Origin};
use crate::html::{markup::Html, trusted_url::TrustedUrl};
use crate::output::SLACK;
use crate::template::{self, Held, Kind, Piece, Settings, Step, Takes};

/// The job of a constant template.
pub struct Template {
    /// Its language and options.
    pub settings: Settings,
    /// Its plan.
    pub steps: &'static [Step<'static>],
    /// The pieces of each hole's value.
    pub values: &'static [&'static [Held<'static>]],
    /// Each hole as it was written.
    pub holes: &'static [&'static str],
}

impl Template {
    /// The length of an array in which the job can run.
    #[must_use]
    #[track_caller]
    pub const fn max_len(&self) -> usize {
        match template::max_len(self.steps, self.values) {
            Ok(len) => len + SLACK,
            Err((hole, fault)) => fail(fault, self.holes[hole]),
        }
    }

    /// The result, where `N` is [`max_len`](Self::max_len).
    #[must_use]
    #[track_caller]
    pub const fn run<const N: usize>(&self) -> Padded<N, u8> {
        let mut units = [0; N];
        match template::render_const(&self.settings, self.steps, self.values, &mut units) {
            Ok(len) => Padded { units, len },
            Err((hole, fault)) => fail(fault, self.holes[hole]),
        }
    }
}

/// Where a constant stands. An expansion passes the fields one by one, which compiles faster.
#[derive(Clone, Copy)]
struct Slot {
    /// The hole as it was written.
    hole: &'static str,
    takes: Takes,
    in_list: bool,
}

impl Slot {
    #[track_caller]
    const fn check(self, kind: Kind, is_optional: bool) {
        let takes = if is_optional { self.takes.inside().0 } else { self.takes };
        if !takes.accepts(kind) {
            fail(Cause::BadHole(self.takes.complaint()).anywhere(), self.hole);
        }
    }

    /// Only the whole list could say whether it is bytes, and its items are read one at a time.
    #[track_caller]
    const fn check_byte(self) {
        if self.in_list {
            let why = "is a list with a `u8` item; pass bytes as one constant, or numbers as `u16`";
            fail(Cause::BadHole(why).anywhere(), self.hole);
        }
    }

    #[track_caller]
    const fn check_bytes(self) {
        if !matches!(self.takes, Takes::QueryValues) {
            fail(Cause::BadHole(self.takes.complaint()).anywhere(), self.hole);
        }
    }
}

#[track_caller]
const fn fail(fault: Fault, hole: &'static str) -> ! {
    fault.within(Origin::Hole(hole)).panic()
}

/// Gives each type, and an `Option` of it, a method that holds its value for a template. `i32` takes
/// `self` by value, for the reason given at its other method. So does `&str`, since the compiler then
/// finds the usual method in half the time.
macro_rules! values {
    ($($kind:ident: $($type:ty $([const $len:ident])?),+ => |$this:ty, $value:ident, $slot:ident| $held:expr;)*) => {$($(
        impl$(<const $len: usize>)? Item<&'static $type> {
            /// The constant's value.
            #[must_use]
            #[track_caller]
            pub const fn must_be_str_char_bool_integer_html_or_trusted_url(
                self: $this, hole: &'static str, takes: Takes, in_list: bool,
            ) -> Held<'static> {
                let $slot = Slot { hole, takes, in_list };
                $slot.check(Kind::$kind, false);
                let $value = self.0;
                $held
            }
        }

        impl$(<const $len: usize>)? Item<&'static Option<$type>> {
            /// The constant's value.
            #[must_use]
            #[track_caller]
            pub const fn must_be_str_char_bool_integer_html_or_trusted_url(
                self: $this, hole: &'static str, takes: Takes, in_list: bool,
            ) -> Held<'static> {
                let $slot = Slot { hole, takes, in_list };
                $slot.check(Kind::$kind, true);
                let Some($value) = self.0 else { return Held::new(Piece::Absent) };
                $held
            }
        }
    )+)*};
}

macro_rules! read {
    ($value:ident) => {
        Item($value).must_be_str_bytes_char_bool_or_integer().held()
    };
}

values! {
    Text: &'static str => |Self, text, slot| Held::new(Piece::Text(within_limit(text)));
    Text: &'static &'static str, char => |&Self, text, slot| read!(text);
    Text: &'static [u8], [u8; N] [const N], &'static [u8; N] [const N] => |&Self, bytes, slot| {
        slot.check_bytes();
        read!(bytes)
    };
    Integer: u16, u32, u64, u128, usize, i8, i16, i64, i128, isize => |&Self, number, slot| read!(number);
    Integer: i32 => |Self, number, slot| read!(number);
    Integer: u8 => |&Self, number, slot| {
        slot.check_byte();
        read!(number)
    };
    Bool: bool => |&Self, yes, slot| Held::new(Piece::Bool(*yes));
    Markup: Html, &'static Html => |&Self, html, slot| Held::new(Piece::Markup(html.as_str()));
    Url: TrustedUrl, &'static TrustedUrl => |&Self, url, slot| Held::new(Piece::Url(url.as_str()));
}
