//! The Bash game: one heap, and a move takes 1 to `most` stones. All functions take O(1).
//!
//! The rule is Bachet's, from *Problèmes plaisants et délectables*, 1612.
//!
//! ```
//! assert!(grundy::games::bash::outcome(23, 2).is_win());
//! ```

use super::Outcome;

/// The heap's Grundy value: its remainder by `most + 1`.
///
/// ```
/// assert_eq!(grundy::games::bash::grundy(10, 3), 2);
/// ```
#[inline]
pub fn grundy(heap: u64, most: u64) -> u64 {
    most.checked_add(1).map_or(heap, |round| heap % round)
}

/// The outcome when taking the last stone wins.
///
/// ```
/// assert!(!grundy::games::bash::outcome(8, 3).is_win());
/// ```
#[inline]
pub fn outcome(heap: u64, most: u64) -> Outcome {
    Outcome::from_grundy(grundy(heap, most))
}

/// How many stones to take when taking the last one wins; `None` in a lost position.
///
/// ```
/// assert_eq!(grundy::games::bash::winning_move(10, 3), Some(2));
/// ```
pub fn winning_move(heap: u64, most: u64) -> Option<u64> {
    Some(grundy(heap, most)).filter(|&count| count > 0)
}

/// The outcome when taking the last stone loses. A player who has no move has won.
///
/// ```
/// assert!(!grundy::games::bash::misere_outcome(9, 3).is_win());
/// ```
#[inline]
pub fn misere_outcome(heap: u64, most: u64) -> Outcome {
    if heap == 0 || most == 0 { Outcome::Win } else { outcome(heap - 1, most) }
}

/// How many stones to take when taking the last one loses; `None` if lost or there is no move.
///
/// ```
/// assert_eq!(grundy::games::bash::misere_winning_move(8, 3), Some(3));
/// ```
pub fn misere_winning_move(heap: u64, most: u64) -> Option<u64> {
    winning_move(heap.checked_sub(1)?, most)
}
