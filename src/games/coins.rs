//! Turning coins: a move turns some coins over, and the last of them must go from heads to tails.
//!
//! A position's Grundy value is the XOR of the values of its heads, each taken alone (Berlekamp,
//! Conway and Guy, *Winning Ways*, chapter 14). Places count from 1, and place 0 has the value 0.
//! For other rules, give [`SplitSearch`](super::SplitSearch) the other coins that each move turns,
//! in any number of dimensions.
//!
//! ```
//! use grundy::games::{SplitSearch, coins, sum};
//!
//! assert!(!sum::outcome([1, 2, 3, 4].map(coins::mock_turtles)).is_win());
//!
//! // Turn a coin and one of the two before it.
//! let mut pairs = SplitSearch::new(|&place: &u64| (place.max(3) - 2..place).map(|other| [other]));
//! assert_eq!(pairs.grundy(&6), Ok(2));
//! ```

use super::nimber;

/// Turning Turtles, where a move turns one or two coins: the place itself. Takes O(1).
///
/// ```
/// assert_eq!(grundy::games::coins::turtles(5), 5);
/// ```
pub fn turtles(place: u64) -> u64 {
    place
}

/// Mock Turtles, where a move turns one to three coins: the numbers with an odd count of one bits,
/// in order. Takes O(1).
///
/// # Panics
/// If the place is above 2^63.
///
/// ```
/// assert_eq!([1, 2, 3, 4].map(grundy::games::coins::mock_turtles), [1, 2, 4, 7]);
/// ```
pub fn mock_turtles(place: u64) -> u64 {
    assert!(place <= 1 << 63, "the Grundy value does not fit a u64");
    match place.checked_sub(1) {
        Some(before) => 2 * before + u64::from(before.count_ones() % 2 == 0),
        None => 0,
    }
}

/// Ruler, where a move turns any run of neighbours: the place's lowest one bit. Takes O(1).
///
/// ```
/// assert_eq!(grundy::games::coins::ruler(12), 4);
/// ```
pub fn ruler(place: u64) -> u64 {
    place & place.wrapping_neg()
}

/// A coin on a grid, where a move turns the crossings of the rows of a move in one game and the
/// columns of a move in another. By the tartan theorem it is the nim product of the values of its
/// row and its column. For many coins, use a [`Multiplier`](nimber::Multiplier).
///
/// ```
/// use grundy::games::coins::{ruler, tartan};
///
/// // Turn any rectangle.
/// assert_eq!(tartan(ruler(4), ruler(12)), 6);
/// ```
pub fn tartan(row_value: u64, column_value: u64) -> u64 {
    nimber::product(row_value, column_value)
}
