/// What perfect play brings the player who is about to move.
///
/// ```
/// use grundy::games::{Outcome, bash};
///
/// assert_eq!(bash::outcome(4, 3), Outcome::Loss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// An N-position: the next player wins.
    Win,
    /// A P-position: the previous player wins.
    Loss,
}

impl Outcome {
    /// A position is lost exactly when its Grundy value is 0.
    ///
    /// ```
    /// use grundy::games::Outcome;
    ///
    /// assert_eq!(Outcome::from_grundy(2), Outcome::Win);
    /// ```
    #[inline]
    pub fn from_grundy(value: u64) -> Self {
        Self::win_if(value != 0)
    }

    /// Whether the player to move wins.
    ///
    /// ```
    /// assert!(!grundy::games::Outcome::Loss.is_win());
    /// ```
    #[inline]
    pub fn is_win(self) -> bool {
        self == Outcome::Win
    }

    #[inline]
    pub(super) fn win_if(wins: bool) -> Self {
        if wins { Outcome::Win } else { Outcome::Loss }
    }
}

/// A move that takes stones from one of several heaps.
///
/// ```
/// use grundy::games::{Take, nim};
///
/// let mut heaps = [1, 6];
/// let Take { heap, count } = nim::winning_move(&heaps).unwrap();
/// heaps[heap] -= count;
/// assert_eq!(heaps, [1, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    /// The heap's index.
    pub heap: usize,
    /// How many stones leave it.
    pub count: u64,
}

/// A move that leaves two parts of one of several heaps.
///
/// ```
/// use grundy::games::{Split, lasker};
///
/// assert_eq!(lasker::winning_move(&[1, 2, 3]), Some(Split { heap: 2, parts: [2, 1] }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Split {
    /// The heap's index.
    pub heap: usize,
    /// What is left of it, the larger part first. Either may be 0.
    pub parts: [u64; 2],
}
