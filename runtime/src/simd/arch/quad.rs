//! The back end for NEON and for WebAssembly's simd128. A vector is four 128-bit registers.
//!
//! It is compiled only for targets that have those instructions throughout, so nothing is detected.

#![forbid(unsafe_code)]

#[cfg(target_arch = "aarch64")]
use super::neon::Register;
use super::shuffle::{self, Shuffle};
#[cfg(target_arch = "wasm32")]
use super::simd128::Register;
use crate::base::{cursor::Cursor, word};
use crate::simd::html::EscapeAscii;
use crate::simd::vector::{Cpu, LANES, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(in crate::simd) struct Quad([Register; 4]);

/// Evaluates `$operation` for each quarter of the named vectors.
macro_rules! quarters {
    ($($name:ident = $vector:expr),+ => $operation:expr) => {
        Quad([
            { $(let $name = $vector.0[0];)+ $operation },
            { $(let $name = $vector.0[1];)+ $operation },
            { $(let $name = $vector.0[2];)+ $operation },
            { $(let $name = $vector.0[3];)+ $operation },
        ])
    };
}

impl EscapeAscii for Simd128 {}

impl Cpu for Simd128 {
    type Vector = Quad;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_all(self, src: &[u8; LANES]) -> Quad {
        let quarter = |index: usize| Register::new(src.as_chunks().0[index]);
        Quad([quarter(0), quarter(1), quarter(2), quarter(3)])
    }

    /// There are no masked loads, and a copy into a padded array would cost a call to `memcpy`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_short(self, src: &[u8]) -> Quad {
        /// The sixteen entries from index `n` on move a register's lanes down by `n`.
        const MOVE_DOWN: &[u8; LANES] = &{
            let (mut lanes, mut lane) = ([u8::MAX; LANES], 0);
            while lane < 16 {
                (lanes[lane], lane) = (lane as u8, lane + 1);
            }
            lanes
        };

        if src.len() < 16 {
            let zeros = Register::new([0; 16]);
            return Quad([Register::from_words(word::load_two(src)), zeros, zeros, zeros]);
        }
        // As in `load_two`, the quarters overlap as far as they must, and the overlap is moved out.
        let quarter = {
            #[cfg_attr(not(unoptimized), inline(always))]
            |wanted: usize| {
                let (bytes, overlap) = piece(src, wanted);
                let lanes = MOVE_DOWN[overlap..].first_chunk().expect("48 at most");
                Register::new(*lanes).look_up(Register::new(bytes))
            }
        };
        Quad([Register::new(piece(src, 0).0), quarter(16), quarter(32), quarter(48)])
    }

    /// Leaves the overlap of [`Self::load_short`] where it is.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_unordered(self, src: &[u8]) -> Quad {
        let register = {
            #[cfg_attr(not(unoptimized), inline(always))]
            |wanted: usize| Register::new(piece(src, wanted).0)
        };
        let four = {
            #[cfg_attr(not(unoptimized), inline(always))]
            |wanted: usize| u64::from(u32::from_le_bytes(piece(src, wanted).0))
        };
        match src.len() {
            16.. => Quad([register(0), register(16), register(32), register(48)]),
            4.. => {
                Quad([Register::from_words([four(0) | four(4) << 32, four(8) | four(12) << 32]); 4])
            }
            _ => self.load_short(src),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn with_features<K, T>(self, class: &K, src: &[u8], work: impl FnOnce(&K, &[u8]) -> T) -> T {
        work(class, src)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn is_utf8(self, bytes: &[u8]) -> bool {
        // simdutf8 takes less than a block a byte at a time. Zeros at the end change no verdict.
        let padded;
        let bytes = if bytes.len() < LANES {
            padded = self.load_short(bytes).to_array();
            &padded
        } else {
            bytes
        };
        simdutf8::basic::from_utf8(bytes).is_ok()
    }
}

/// The `N` bytes from `wanted` on, or the last `N` if `src` ends sooner, and how far before `wanted`
/// they start.
#[cfg_attr(not(unoptimized), inline(always))]
fn piece<const N: usize>(src: &[u8], wanted: usize) -> ([u8; N], usize) {
    let end = src.len().min(wanted + N);
    (*src[..end].last_chunk().expect("`src` has `N` bytes"), wanted + N - end)
}

impl Vector for Quad {
    type Mask = Self;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn to_array(self) -> [u8; LANES] {
        let [a, b, c, d] = self.0;
        let quarters = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        *quarters.as_flattened().first_chunk().expect("four times sixteen")
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn splat(self, byte: u8) -> Self {
        Self([Register::new([byte; 16]); 4])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn look_up(self, table: &[u8; 16]) -> Self {
        quarters!(a = self => a.look_up(Register::new(*table)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn high_nibbles(self) -> Self {
        quarters!(a = self => a.high_nibbles())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn and(self, other: Self) -> Self {
        quarters!(a = self, b = other => a.and(b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(self, other: Self) -> Self {
        quarters!(a = self, b = other => a.add(b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn next(self) -> Self {
        let following = Self([self.0[1], self.0[2], self.0[3], Register::new([0; 16])]);
        quarters!(a = self, b = following => a.next(b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn equals(self, other: Self) -> Self {
        quarters!(a = self, b = other => a.equals(b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn disjoint(self, other: Self) -> Self {
        self.and(other).equals(self.splat(0))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        quarters!(m = mask, a = yes, b = no => m.select(a, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn bits(mask: Self) -> u64 {
        mask.non_ascii()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn non_ascii(self) -> u64 {
        Register::top_bits(self.0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn put_spread(self, partner: Self, escaped: u64, len: usize, out: &mut Cursor<'_>) {
        shuffle::put_spread(self, partner, escaped, len, out);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn put_packed(self, kept: u64, out: &mut Cursor<'_>) {
        shuffle::put_packed(self, kept, out);
    }
}

impl Shuffle for Quad {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn spread(self, [first, second]: [[u8; 8]; 2], pattern: &[u8; 32]) -> [u8; 32] {
        let bytes = Register::from_words([u64::from_le_bytes(first), u64::from_le_bytes(second)]);
        // Each entry gives zero in one of the two terms.
        let half = |index: usize| {
            let pattern = Register::new(pattern.as_chunks().0[index]);
            pattern.look_up(bytes).add(pattern.saturating_sub(Register::new([128; 16]))).to_array()
        };
        *[half(0), half(1)].as_flattened().first_chunk().expect("two times sixteen")
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn pack(self, bytes: [u8; 8], pattern: [u8; 8]) -> [u8; 8] {
        let register = |bytes| Register::from_words([u64::from_le_bytes(bytes); 2]);
        register(pattern).look_up(register(bytes)).to_array().as_chunks().0[0]
    }
}
