//! What `games` computes, written again from the definitions, so that a kit shares no code with a solver.

use std::collections::BTreeSet;

/// Whether every binary digit is set in an even number of the values, which is how Bouton
/// described the lost positions of Nim.
///
/// ```
/// assert!(grundy::kit::is_balanced(&[1, 2, 3]));
/// ```
pub fn is_balanced(values: &[u64]) -> bool {
    (0..64).all(|digit| values.iter().filter(|&value| (value >> digit) % 2 == 1).count() % 2 == 0)
}

/// The least number, from 0, that is not among the values.
///
/// ```
/// assert_eq!(grundy::kit::least_missing([1, 0, 3]), 2);
/// ```
pub fn least_missing(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: BTreeSet<u64> = values.into_iter().collect();
    let mut least = 0;
    while values.contains(&least) {
        least += 1;
    }
    least
}
