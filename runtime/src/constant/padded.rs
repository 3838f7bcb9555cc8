//! What a job gives.

/// A job's result, in an array that is longer than it.
pub struct Padded<const N: usize, Unit> {
    pub(super) units: [Unit; N],
    /// The length of the result.
    pub len: usize,
}

impl<const N: usize, Unit: Copy> Padded<N, Unit> {
    /// The result alone, given its length.
    #[must_use]
    pub const fn trim<const LEN: usize>(&self) -> [Unit; LEN] {
        *self.units.first_chunk().expect("the result is within the array")
    }
}
