//! Wythoff's game: take any number of stones from one of two heaps, or equally many from both.
//!
//! The theorem is from Wythoff, *A modification of the game of Nim*, 1907.
//!
//! The lost positions are (⌊dφ⌋, ⌊dφ⌋ + d). Everything here is exact for all of `u64`.
//!
//! ```
//! assert!(!grundy::games::wythoff::outcome(165_580_140, 267_914_295).is_win());
//! ```

use super::Outcome;

/// The outcome when taking the last stone wins, in O(1).
///
/// ```
/// assert!(grundy::games::wythoff::outcome(8, 4).is_win());
/// ```
#[inline]
pub fn outcome(a: u64, b: u64) -> Outcome {
    let low = u128::from(a.min(b));
    let high = u128::from(a.max(b));
    // x <= gap * phi exactly when x^2 <= gap * (x + gap). That must hold for low, not low + 1.
    let gap = high - low;
    let square = low * low;
    Outcome::win_if((gap * high < square) | (gap * high + gap > square + 2 * low))
}

/// The heaps after a winning move, in their order; `None` in a lost position. Takes O(log heap).
///
/// A move on both heaps is preferred.
///
/// ```
/// assert_eq!(grundy::games::wythoff::winning_move(13, 10), Some((7, 4)));
/// ```
pub fn winning_move(a: u64, b: u64) -> Option<(u64, u64)> {
    let low = a.min(b);
    let high = a.max(b);
    let after = match losing_pair(high - low) {
        Some(pair) if pair.0 == low => return None,
        Some(pair) if pair.0 < low => pair,
        // The gap is too wide for `low`, so its partner lies below `high`.
        _ => (low, partner(low)?),
    };
    Some(if a <= b { after } else { (after.1, after.0) })
}

/// The lost position whose heaps differ by `gap`, smaller heap first; `None` past `u64`.
///
/// ```
/// assert_eq!(grundy::games::wythoff::losing_pair(4), Some((6, 10)));
/// ```
pub fn losing_pair(gap: u64) -> Option<(u64, u64)> {
    let low = gap.checked_add(over_phi(gap))?;
    Some((low, low.checked_add(gap)?))
}

/// The one heap that makes a lost position with `heap`; `None` past `u64`.
///
/// ```
/// assert_eq!(grundy::games::wythoff::partner(6), Some(10));
/// assert_eq!(grundy::games::wythoff::partner(10), Some(6));
/// ```
pub fn partner(heap: u64) -> Option<u64> {
    // A larger heap's partner is just below heap / phi; a smaller one's, just above heap * phi.
    let below = over_phi(heap);
    if outcome(heap, below).is_win() { heap.checked_add(below + 1) } else { Some(below) }
}

/// ⌊n / φ⌋: the largest x with x² ≤ n(n − x), found bit by bit.
fn over_phi(n: u64) -> u64 {
    let fits = |x: u64| x <= n && u128::from(x).pow(2) <= u128::from(n) * u128::from(n - x);
    let mut x = 0;
    for bit in (0..64 - n.leading_zeros()).rev() {
        if fits(x | (1 << bit)) {
            x |= 1 << bit;
        }
    }
    x
}
