//! The fast kernels, and the choice of a back end to run them on.
//!
//! Each algorithm is written once, in safe code. Those that only find bytes and copy the rest are
//! written over [`scan::Scanner`], which every CPU has. The others need a [`vector::Vector`]. The
//! files in [`arch`] supply those two, and [`dispatch`] picks among them.
//!
//! An algorithm becomes vector code only when it is inlined into a function that enables the back
//! end's features, and that goes for its closures too: one missing attribute makes percent-encoding
//! over ten times slower. So inlining is forced, but only where the optimiser runs. Without it, every
//! inlined copy keeps stack slots of its own, which add up to tens of kilobytes.
//!
//! `build.rs` tells the two cases apart. `debug_assertions` would not do, since many debug builds
//! optimise their dependencies. The drivers do go by that, as they are compiled in the user's crate.
//! `build.rs` also says which back ends the target has.

// Targets without a vector back end use only a part of this module.
#![cfg_attr(not(avx_back_ends), allow(dead_code))]

mod arch;
mod blocks;
mod charset;
#[cfg(all(feature = "alloc", any(test, fuzzing)))]
pub(crate) mod cross_check;
mod dispatch;
mod html;
mod percent;
mod replace;
mod scan;
mod vector;

pub(crate) use arch::ENOUGH_ROOM;
pub(crate) use dispatch::Backend;
