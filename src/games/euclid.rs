//! Euclid's game: subtract a multiple of the smaller number from the larger. Making a 0 wins.
//!
//! The theorem is from Cole and Davie, *A game based on the Euclidean algorithm and a winning
//! strategy for it*, 1969.
//!
//! Both functions take O(1), and are exact for all of `u64`.
//!
//! ```
//! assert!(grundy::games::euclid::outcome(34, 12).is_win());
//! ```

use super::Outcome;

/// The mover wins when the numbers are equal, or their ratio is above the golden ratio.
///
/// ```
/// assert!(!grundy::games::euclid::outcome(15, 24).is_win());
/// ```
pub fn outcome(a: u64, b: u64) -> Outcome {
    let low = u128::from(a.min(b));
    let high = u128::from(a.max(b));
    Outcome::win_if(low > 0 && (low == high || high * (high - low) > low * low))
}

/// The numbers after a winning move, in their order; `None` in a lost position.
///
/// ```
/// assert_eq!(grundy::games::euclid::winning_move(25, 7), Some((11, 7)));
/// ```
pub fn winning_move(a: u64, b: u64) -> Option<(u64, u64)> {
    let low = a.min(b);
    let high = a.max(b);
    let rest = high.checked_rem(low)?;
    let left = if outcome(low, rest).is_win() { rest + low } else { rest };
    (left < high).then_some(if a <= b { (low, left) } else { (left, low) })
}
