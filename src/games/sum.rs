//! Sums of games: the parts lie side by side, and a move is made in one of them.
//!
//! Each part acts as a Nim heap the size of its Grundy value (Sprague, 1935; Grundy, 1939). Both
//! functions take O(parts).
//!
//! ```
//! use grundy::games::{bash, sum};
//!
//! assert!(!sum::outcome([bash::grundy(10, 3), bash::grundy(7, 4)]).is_win());
//! ```

use super::Outcome;

/// The sum's Grundy value, given its parts' values: their XOR.
///
/// ```
/// assert_eq!(grundy::games::sum::grundy([1, 4, 7]), 2);
/// ```
pub fn grundy(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |total, value| total ^ value)
}

/// The sum's outcome, given its parts' Grundy values.
///
/// ```
/// assert!(grundy::games::sum::outcome([1, 4, 7]).is_win());
/// ```
pub fn outcome(values: impl IntoIterator<Item = u64>) -> Outcome {
    Outcome::from_grundy(grundy(values))
}
