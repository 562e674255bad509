//! Nim: a move takes any number of stones from one heap. All functions take O(heaps).
//!
//! Both rules are from Bouton, *Nim, a game with a complete mathematical theory*, 1901.
//!
//! ```
//! assert!(!grundy::games::nim::outcome(&[45, 45]).is_win());
//! ```

use super::{Outcome, Take, sum};

/// The position's Grundy value: the XOR of its heaps.
///
/// ```
/// assert_eq!(grundy::games::nim::grundy(&[3, 6, 9]), 12);
/// ```
pub fn grundy(heaps: &[u64]) -> u64 {
    sum::grundy(heaps.iter().copied())
}

/// The outcome when taking the last stone wins.
///
/// ```
/// assert!(grundy::games::nim::outcome(&[3, 6, 9]).is_win());
/// ```
pub fn outcome(heaps: &[u64]) -> Outcome {
    Outcome::from_grundy(grundy(heaps))
}

/// The winning move on the first heap that has one; `None` in a lost position.
///
/// ```
/// use grundy::games::{Take, nim};
///
/// assert_eq!(nim::winning_move(&[3, 6, 9]), Some(Take { heap: 2, count: 4 }));
/// ```
pub fn winning_move(heaps: &[u64]) -> Option<Take> {
    let total = grundy(heaps);
    let heap = heaps.iter().position(|&size| size ^ total < size)?;
    Some(Take { heap, count: heaps[heap] - (heaps[heap] ^ total) })
}

/// The outcome when taking the last stone loses. A player who has no move has won.
///
/// ```
/// assert!(grundy::games::nim::misere_outcome(&[1, 1]).is_win());
/// ```
pub fn misere_outcome(heaps: &[u64]) -> Outcome {
    // With only single stones, play is forced, and whoever faces an odd number takes the last.
    if heaps.iter().all(|&size| size <= 1) {
        return Outcome::win_if(grundy(heaps) == 0);
    }
    Outcome::win_if(grundy(heaps) != 0)
}

/// A winning move when taking the last stone loses; `None` if lost or there is no move.
///
/// ```
/// use grundy::games::{Take, nim};
///
/// assert_eq!(nim::misere_winning_move(&[1, 5]), Some(Take { heap: 1, count: 5 }));
/// ```
pub fn misere_winning_move(heaps: &[u64]) -> Option<Take> {
    if heaps.iter().filter(|&&size| size > 1).count() > 1 {
        return winning_move(heaps);
    }
    // Leave an odd number of single stones.
    let (heap, &size) = heaps.iter().enumerate().max_by_key(|heap| heap.1)?;
    let left = grundy(heaps) ^ size ^ 1;
    (left < size).then(|| Take { heap, count: size - left })
}
