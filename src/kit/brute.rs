use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

/// A brute force that knows only the rules: a position is won if some move leaves a lost one.
///
/// It recurses, so it suits short games.
///
/// ```
/// let mut one_or_two = grundy::kit::Brute::new(|&n: &u64| (n.saturating_sub(2)..n).collect());
/// assert!(!one_or_two.wins(&9));
/// ```
pub struct Brute<P, F> {
    moves: F,
    known: HashMap<P, bool>,
}

impl<P: Clone + Eq + Hash, F: Fn(&P) -> Vec<P>> Brute<P, F> {
    /// The game in which `moves` gives the positions that one move can reach.
    ///
    /// ```
    /// let mut nim = grundy::kit::Brute::new(|&heap: &u8| (0..heap).collect());
    /// assert!(nim.wins(&5));
    /// ```
    pub fn new(moves: F) -> Self {
        Brute { moves, known: HashMap::new() }
    }

    /// Whether the player to move wins. A player who has no move loses.
    ///
    /// ```
    /// assert!(!grundy::kit::Brute::new(|_: &u8| vec![]).wins(&0));
    /// ```
    pub fn wins(&mut self, position: &P) -> bool {
        if let Some(&wins) = self.known.get(position) {
            return wins;
        }
        let wins = (self.moves)(position).iter().any(|after| !self.wins(after));
        self.known.insert(position.clone(), wins);
        wins
    }
}

/// The second method's answer, confirmed by the brute force wherever that reaches.
///
/// # Panics
/// If the two differ.
///
/// ```
/// assert_eq!(grundy::kit::agreed(Some(4), 4), 4);
/// assert_eq!(grundy::kit::agreed(None, 1_000_000), 1_000_000);
/// ```
#[track_caller]
pub fn agreed<T: PartialEq + Debug>(brute_force: Option<T>, second_method: T) -> T {
    if let Some(answer) = brute_force {
        assert_eq!(answer, second_method, "the brute force and the second method disagree");
    }
    second_method
}

/// The positions after a move in one of the heaps. `options` gives what a move can turn a heap
/// into: one heap, none, or several. Each position comes sorted, so that equal ones look equal.
///
/// ```
/// let after = grundy::kit::moves_in_one(&[5, 2], |heap| [[heap - 1]]);
/// assert_eq!(after, [[2, 4], [1, 5]]);
/// ```
pub fn moves_in_one<Options: IntoIterator>(
    heaps: &[u64],
    options: impl Fn(u64) -> Options,
) -> Vec<Vec<u64>>
where
    Options::Item: IntoIterator<Item = u64>,
{
    let mut positions = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        for option in options(heap) {
            let mut after = heaps.to_vec();
            after.splice(index..=index, option);
            after.sort_unstable();
            positions.push(after);
        }
    }
    positions
}

/// Whether a brute force can afford these heaps: no more than 20,000 ways to shrink them, and a
/// few hundred moves to the end.
///
/// ```
/// assert!(grundy::kit::is_small(&[9, 9, 9]));
/// assert!(!grundy::kit::is_small(&[99, 99, 99]));
/// ```
pub fn is_small(heaps: &[u64]) -> bool {
    let positions =
        heaps.iter().try_fold(1_u64, |count, &heap| count.checked_mul(heap.checked_add(1)?));
    positions.map_or(false, |count| count <= 20_000) && heaps.iter().sum::<u64>() <= 300
}
