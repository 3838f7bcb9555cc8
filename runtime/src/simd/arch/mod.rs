//! One file for each instruction set, and two for CPUs that have none of those: `portable` where
//! the compiler has vector registers to use, and `words` where it has not.

#[cfg(avx_back_ends)]
pub(super) mod avx2;
#[cfg(avx_back_ends)]
pub(super) mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
pub(super) mod portable;
#[cfg(quad_back_end)]
pub(super) mod quad;
mod shuffle;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
pub(super) mod words;
#[cfg(avx_back_ends)]
pub(super) mod x86;

/// Whether the target has vector registers throughout. Every target with a vector back end has.
pub(super) const HAS_VECTORS: bool =
    cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

/// The size of a destination in which every kernel on this target takes at least one step.
pub(crate) const ENOUGH_ROOM: usize = if HAS_VECTORS { 640 } else { 64 };
