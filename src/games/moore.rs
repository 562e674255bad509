//! Moore's Nim: a move takes any numbers of stones from 1 to `most` heaps at once.
//!
//! The theorem is from Moore, *A generalization of the game called Nim*, 1910.
//!
//! All functions take O(heaps), times the 64 binary digits.
//!
//! ```
//! assert!(!grundy::games::moore::outcome(&[5, 5, 5], 2).is_win());
//! ```

use super::Outcome;

/// The position is lost when each binary digit is set in a multiple of `most + 1` heaps.
///
/// ```
/// assert!(grundy::games::moore::outcome(&[5, 5], 2).is_win());
/// ```
pub fn outcome(heaps: &[u64], most: usize) -> Outcome {
    Outcome::win_if(winning_move(heaps, most).is_some())
}

/// The heaps after a winning move; `None` in a lost position.
///
/// ```
/// assert_eq!(grundy::games::moore::winning_move(&[3, 5, 9], 2), Some(vec![3, 3, 3]));
/// ```
pub fn winning_move(heaps: &[u64], most: usize) -> Option<Vec<u64>> {
    let round = most.min(heaps.len()) + 1;
    // Once a heap has lost a high digit, its lower ones are free to choose.
    let mut after = heaps.to_vec();
    let mut lowered = Vec::<usize>::new();
    for bit in (0..64).rev().map(|digit| 1 << digit) {
        let holders: Vec<usize> = (0..after.len()).filter(|&heap| after[heap] & bit != 0).collect();
        let excess = holders.len() % round;
        let missing = (round - holders.len() % round) % round;
        if missing <= lowered.len() {
            for &heap in &lowered[..missing] {
                after[heap] |= bit;
            }
        } else {
            for &heap in &holders[..excess] {
                after[heap] &= !(bit | (bit - 1));
                lowered.push(heap);
            }
        }
    }
    (!lowered.is_empty()).then_some(after)
}
