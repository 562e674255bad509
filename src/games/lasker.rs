//! Lasker's Nim: a move takes any number of stones from a heap, or splits a heap in two.
//!
//! The game is from Lasker, *Brettspiele der Völker*, 1931; its values are Sprague's, 1935.
//!
//! Heaps must be below `u64::MAX`, whose value is 2^64. All functions take O(heaps).
//!
//! ```
//! assert!(grundy::games::lasker::outcome(&[1, 2, 3]).is_win());
//! ```

use super::{Outcome, Split, sum};

/// One heap's Grundy value: its size, but with 3 and 4, 7 and 8, and so on exchanged.
///
/// # Panics
/// If the heap is `u64::MAX`.
///
/// ```
/// assert_eq!([3, 4, 5].map(grundy::games::lasker::grundy), [4, 3, 5]);
/// ```
#[inline]
pub fn grundy(heap: u64) -> u64 {
    assert!(heap < u64::MAX, "the Grundy value does not fit a u64");
    heap + u64::from(heap % 4 == 3) - u64::from(heap % 4 == 0 && heap > 0)
}

/// The outcome when taking the last stone wins.
///
/// ```
/// assert!(!grundy::games::lasker::outcome(&[1, 2, 4]).is_win());
/// ```
pub fn outcome(heaps: &[u64]) -> Outcome {
    sum::outcome(heaps.iter().copied().map(grundy))
}

/// The winning move on the first heap that can lower its value to win; `None` in a lost position.
///
/// ```
/// assert_eq!(grundy::games::lasker::winning_move(&[2, 5]).unwrap().parts, [2, 0]);
/// ```
pub fn winning_move(heaps: &[u64]) -> Option<Split> {
    let total = sum::grundy(heaps.iter().copied().map(grundy));
    let heap = heaps.iter().position(|&size| grundy(size) ^ total < grundy(size))?;
    // The exchange undoes itself, so this is the one heap with the wanted value.
    let size = heaps[heap];
    let left = grundy(grundy(heaps[heap]) ^ total);
    Some(Split { heap, parts: if left < size { [left, 0] } else { [size - 1, 1] } })
}
