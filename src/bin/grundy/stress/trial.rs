//! What both ways of shrinking learn from trying an input.

pub struct Attempt {
    pub still_fails: bool,
    /// In ordinary tries.
    pub cost: usize,
}

/// A try of a long input costs one more for each of these.
pub const BYTES_A_TRY: usize = 20_000;
