//! Fibonacci Nim: one heap, and a move takes at most twice what the move before it took.
//!
//! The theorem is from Whinihan, *Fibonacci Nim*, 1963.
//!
//! A position is the heap and `most`, the most that may be taken now. The game opens with
//! `most = heap - 1`. All functions take O(log heap).
//!
//! ```
//! assert!(!grundy::games::fibonacci_nim::outcome(13, 12).is_win());
//! ```

use super::Outcome;

/// The outcome when taking the last stone wins.
///
/// ```
/// assert!(grundy::games::fibonacci_nim::outcome(12, 11).is_win());
/// ```
pub fn outcome(heap: u64, most: u64) -> Outcome {
    Outcome::win_if(winning_move(heap, most).is_some())
}

/// The fewest stones that win: the least term of the heap's Zeckendorf sum, if that is allowed.
///
/// ```
/// assert_eq!(grundy::games::fibonacci_nim::winning_move(8 + 3 + 1, 11), Some(1));
/// ```
pub fn winning_move(heap: u64, most: u64) -> Option<u64> {
    let mut smaller = 1;
    let mut term = 1;
    while heap.checked_sub(term)? >= smaller {
        (smaller, term) = (term, smaller + term);
    }
    let mut left = heap;
    while left != term {
        if term < left {
            left -= term;
        }
        (smaller, term) = (term - smaller, smaller);
    }
    Some(term).filter(|&count| count <= most)
}
