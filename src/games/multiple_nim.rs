//! k-multiple Nim: one heap, and a move takes at most `factor` times what the move before it took.
//!
//! The theorem is from Schwenk, *Take-away games*, 1970.
//!
//! A position is the heap and `most`, the most that may be taken now. With a factor of 2 it is
//! [Fibonacci Nim](super::fibonacci_nim). Both functions take O(factor · log heap) time and memory.
//!
//! ```
//! assert!(!grundy::games::multiple_nim::outcome(16, 15, 1).is_win());
//! ```

use super::Outcome;

/// The outcome when taking the last stone wins.
///
/// # Panics
/// If `factor` is 0.
///
/// ```
/// assert!(grundy::games::multiple_nim::outcome(19, 18, 3).is_win());
/// ```
pub fn outcome(heap: u64, most: u64, factor: u64) -> Outcome {
    Outcome::win_if(winning_move(heap, most, factor).is_some())
}

/// The fewest stones that win, if that many are allowed.
///
/// # Panics
/// If `factor` is 0.
///
/// ```
/// assert_eq!(grundy::games::multiple_nim::winning_move(19, 18, 3), Some(4));
/// ```
pub fn winning_move(heap: u64, most: u64, factor: u64) -> Option<u64> {
    assert!(factor > 0, "the factor must be at least 1");
    // The heaps that are lost unless they may be taken whole.
    let mut terms = vec![1_u64];
    let mut step = 0;
    let mut last = 1;
    while terms[step].saturating_mul(factor) < last || heap.checked_sub(last)? >= terms[step] {
        if terms[step].saturating_mul(factor) < last {
            step += 1;
        } else {
            last += terms[step];
            terms.push(last);
        }
    }
    // The least term of the heap's greedy sum.
    let mut left = heap;
    while left != last {
        left -= last;
        last = terms[terms.partition_point(|&term| term <= left) - 1];
    }
    Some(last).filter(|&count| count <= most)
}
