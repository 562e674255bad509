//! Staircase Nim: a move shifts any number of stones from one stair to the one below.
//!
//! The rule is Sprague's; see Ferguson, *Game Theory*, part I, section 2.6.
//!
//! `stairs[0]` is the lowest stair. Stones that leave it reach the ground and are out of play.
//! All functions take O(stairs).
//!
//! ```
//! assert!(!grundy::games::staircase::outcome(&[2, 7, 2]).is_win());
//! ```

use super::{Outcome, Take, nim, sum};

/// The position's Grundy value: the XOR of every other stair, from the lowest.
///
/// ```
/// assert_eq!(grundy::games::staircase::grundy(&[1, 9, 4]), 5);
/// ```
pub fn grundy(stairs: &[u64]) -> u64 {
    sum::grundy(stairs.iter().copied().step_by(2))
}

/// The outcome when the last move wins.
///
/// ```
/// assert!(grundy::games::staircase::outcome(&[2, 1]).is_win());
/// ```
pub fn outcome(stairs: &[u64]) -> Outcome {
    Outcome::from_grundy(grundy(stairs))
}

/// The stair to shift stones down from, and how many; `None` in a lost position.
///
/// ```
/// use grundy::games::{Take, staircase};
///
/// assert_eq!(staircase::winning_move(&[1, 9, 4]), Some(Take { heap: 2, count: 3 }));
/// ```
pub fn winning_move(stairs: &[u64]) -> Option<Take> {
    let heaps: Vec<u64> = stairs.iter().copied().step_by(2).collect();
    nim::winning_move(&heaps).map(|take| Take { heap: 2 * take.heap, ..take })
}
