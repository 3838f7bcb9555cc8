//! HTML escaping and unescaping: vectors find and copy, and the scalar rules replace.

use super::vector::{Cpu, LANES, Vector, first_lane_where, last_of_each_run};
use crate::html::references::References;
use crate::html::{Escaper, Unescaper, scalar::Replace};
use crate::output::{Cursor, Destination, Progress};

pub(super) trait Find: Replace {
    /// The lanes at which a replacement may start. None lies inside another's input, or is zero.
    fn candidates<V: Vector>(&self, bytes: V) -> u64;
}

impl Find for References {
    #[inline(always)]
    fn candidates<V: Vector>(&self, bytes: V) -> u64 {
        V::bits(bytes.low_nibbles().look_up(&self.bytes).equals(bytes))
    }
}

impl Find for Escaper {
    #[inline(always)]
    fn candidates<V: Vector>(&self, bytes: V) -> u64 {
        let listed = self.references.candidates(bytes);
        if self.is_ascii_only() {
            return listed;
        }
        // Doubling moves bit 6 to the top, and the first byte of a character has both.
        listed | bytes.and(bytes.add(bytes)).non_ascii()
    }
}

impl Find for Unescaper {
    #[inline(always)]
    fn candidates<V: Vector>(&self, bytes: V) -> u64 {
        last_of_each_run(bytes.find(b'&'))
    }
}

#[inline(always)]
pub(super) fn changes<C: Cpu>(cpu: C, rules: &impl Find, src: &[u8]) -> bool {
    let found = cpu.scan(
        src,
        #[inline(always)]
        |bytes, offset, _| {
            first_lane_where(rules.candidates(bytes), |lane| rules.replaces(&src[offset + lane..]))
        },
    );
    found.is_some()
}

#[inline(always)]
pub(super) fn replace<C: Cpu, R: Find>(
    cpu: C,
    rules: &R,
    src: &[u8],
    dst: &mut Destination,
) -> Progress {
    let mut out = Cursor::new(dst);
    // Runs ahead of the vectors when a replacement's input crosses into the next one.
    let mut read = 0;
    cpu.scan(
        src,
        #[inline(always)]
        |bytes, offset, len| {
            let mut candidates = rules.candidates(bytes);
            if candidates == 0 && read == offset && out.room() >= LANES {
                out.put(bytes.to_array(), len);
                read += len;
                return None;
            }
            while candidates != 0 {
                if out.room() < LANES + R::ROOM {
                    return Some(());
                }
                let at = offset + candidates.trailing_zeros() as usize;
                out.put(cpu.load(&src[read..]).to_array(), at - read);
                read = at + rules.replace(&src[at..], &mut out);
                candidates &= candidates - 1;
            }
            if out.room() < LANES {
                return Some(());
            }
            let plain = (offset + len).saturating_sub(read);
            out.put(cpu.load(&src[read..]).to_array(), plain);
            read += plain;
            None
        },
    );
    out.finish(read)
}
