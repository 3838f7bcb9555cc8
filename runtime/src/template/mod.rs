//! URL and HTML templates. Only the macros and their expansions use this module.
//!
//! At compile time, [`Template::parse`] finds the holes, and [`Plan::url`] or [`Plan::html`] works
//! out where each one stands. A plan is a list of calls to a [`Writer`]: the `format_` macros turn
//! it into code, and the `const_` macros [run](Plan::render_url) it on the spot.

pub mod dispatch;
mod html;
mod parse;
mod plan;
mod scheme;
mod url;
mod value;
mod writer;

pub use parse::{Argument, Count, Hole, Mode, Spec, Template};
pub use plan::{Op, Plan};
pub use value::{Piece, Value};
pub use writer::{Next, QueryCharset, UrlPart, Writer, buffer};
