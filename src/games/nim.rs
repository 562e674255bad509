//! Nim: a move takes any number of stones from one heap. All functions take O(heaps).
//!
//! ```
//! assert!(!grundy::games::nim::outcome(&[45, 45]).is_win());
//! ```

use super::{Outcome, Take, sum};

/// The position's Grundy value: the XOR of its heaps.
///
/// ```
/// assert_eq!(grundy::games::nim::grundy(&[3, 6, 9]), 12);
/// ```
pub fn grundy(heaps: &[u64]) -> u64 {
    sum::grundy(heaps.iter().copied())
}

/// The outcome when taking the last stone wins.
///
/// ```
/// assert!(grundy::games::nim::outcome(&[3, 6, 9]).is_win());
/// ```
pub fn outcome(heaps: &[u64]) -> Outcome {
    Outcome::from_grundy(grundy(heaps))
}

/// The winning move on the first heap that has one; `None` in a lost position.
///
/// ```
/// use grundy::games::{Take, nim};
///
/// assert_eq!(nim::winning_move(&[3, 6, 9]), Some(Take { heap: 2, count: 4 }));
/// ```
pub fn winning_move(heaps: &[u64]) -> Option<Take> {
    let total = grundy(heaps);
    let heap = heaps.iter().position(|&size| size ^ total < size)?;
    Some(Take { heap, count: heaps[heap] - (heaps[heap] ^ total) })
}
