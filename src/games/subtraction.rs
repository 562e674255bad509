use super::{Outcome, Period, sieve};
use std::fmt;

const TABLE_LIMIT: usize = 1 << 26;
/// Up to here, heaps are tabulated before any period is looked for.
const FIRST_TABLE: usize = 1 << 14;

/// A subtraction game: the number of stones that a move takes must be in a given set.
///
/// Values are tabulated on demand until a period is proved, in about O(moves) time and 4 bytes a heap.
/// Each value that occurs also takes a few bits for each stone of the largest move.
///
/// ```
/// let mut game = grundy::games::Subtraction::new(&[1, 3, 4]);
/// assert_eq!(game.grundy(5), Ok(3));
/// assert_eq!(game.grundy(10_u64.pow(18)), Ok(1));
/// ```
#[derive(Clone, Debug)]
pub struct Subtraction {
    moves: Vec<usize>,
    values: Vec<u32>,
    period: Option<Period>,
}

impl Subtraction {
    /// The game with these moves, in any order and with any repeats.
    ///
    /// # Panics
    /// If a move is 0, since play would never end.
    ///
    /// ```
    /// assert_eq!(grundy::games::Subtraction::new(&[5, 2, 5]).grundy(5), Ok(2));
    /// ```
    pub fn new(moves: &[u64]) -> Self {
        assert!(!moves.contains(&0), "a move must take at least one stone");
        let clamp = |&count: &u64| count.min(usize::MAX as u64) as usize;
        let mut moves: Vec<usize> = moves.iter().map(clamp).collect();
        moves.sort_unstable();
        moves.dedup();
        Subtraction { moves, values: Vec::new(), period: None }
    }

    /// The heap's Grundy value.
    ///
    /// # Errors
    /// If the heap has 2^26 stones or more, and no period shows below that.
    ///
    /// ```
    /// assert_eq!(grundy::games::Subtraction::new(&[1, 2, 3]).grundy(10), Ok(2));
    /// ```
    #[inline]
    pub fn grundy(&mut self, heap: u64) -> Result<u64, OutOfReach> {
        if heap < self.values.len() as u64 {
            return Ok(self.values[heap as usize].into());
        }
        self.grow(heap);
        let index = match self.period {
            Some(period) => period.reduce(heap),
            None if heap < TABLE_LIMIT as u64 => heap as usize,
            None => self.period(heap).ok_or(OutOfReach { limit: TABLE_LIMIT as u64 })?.reduce(heap),
        };
        Ok(self.values[index].into())
    }

    /// The period, if the heaps up to about `up_to` (and below 2^26) prove one.
    ///
    /// A value depends only on the values within one move of it, so once a window of that many
    /// recurs, everything after it does.
    ///
    /// ```
    /// let period = grundy::games::Subtraction::new(&[2, 5, 7]).period(1_000).unwrap();
    /// assert_eq!((period.start, period.length), (0, 22));
    /// ```
    pub fn period(&mut self, up_to: u64) -> Option<Period> {
        self.grow(up_to);
        self.prove();
        self.period
    }

    /// The fewest stones that win on a single heap; `None` if it is lost.
    ///
    /// # Errors
    /// As [`grundy`](Self::grundy).
    ///
    /// ```
    /// assert_eq!(grundy::games::Subtraction::new(&[1, 3, 4]).winning_move(5), Ok(Some(3)));
    /// ```
    pub fn winning_move(&mut self, heap: u64) -> Result<Option<u64>, OutOfReach> {
        for count in self.moves.clone().iter().map(|&count| count as u64) {
            if count <= heap && self.grundy(heap - count)? == 0 {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    /// The outcomes of single heaps from 0 to `up_to`. This is faster than their Grundy values:
    /// O(moves) for each lost heap alone.
    ///
    /// ```
    /// use grundy::games::{Outcome::*, Subtraction};
    ///
    /// assert_eq!(Subtraction::new(&[1, 3, 4]).outcomes(3), [Loss, Win, Loss, Win]);
    /// ```
    pub fn outcomes(&self, up_to: usize) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Loss; up_to + 1];
        for heap in 0..up_to {
            if !outcomes[heap].is_win() {
                for count in self.moves.iter().take_while(|&&count| count <= up_to - heap) {
                    outcomes[heap + count] = Outcome::Win;
                }
            }
        }
        outcomes
    }

    #[cold]
    fn grow(&mut self, up_to: u64) {
        let wanted = up_to.min(TABLE_LIMIT as u64 - 1) as usize + 1;
        while self.values.len() < wanted && !self.prove() {
            // Doubling keeps the work of starting again, and of looking for periods, linear.
            self.tabulate((2 * self.values.len()).max(wanted.min(FIRST_TABLE)).min(TABLE_LIMIT));
        }
    }

    fn prove(&mut self) -> bool {
        self.period =
            self.period.or_else(|| Period::of_last(&self.values, *self.moves.last().unwrap_or(&1)));
        self.period.is_some()
    }

    fn tabulate(&mut self, len: usize) {
        let usable = &self.moves[..self.moves.partition_point(|&count| count < len)];
        if usable.len() > 4 {
            self.values = sieve::tabulate(usable, len);
            return;
        }
        // A value is at most the number of moves. Stamping with the heap saves clearing.
        let mut seen_at = vec![usize::MAX; self.moves.len() + 1];
        let mut playable = 0;
        for heap in self.values.len()..len {
            playable += self.moves[playable..].iter().take_while(|&&count| count <= heap).count();
            for count in &self.moves[..playable] {
                seen_at[self.values[heap - count] as usize] = heap;
            }
            self.values.push(seen_at.iter().take_while(|&&stamp| stamp == heap).count() as u32);
        }
    }
}

/// A heap lies beyond the largest table that will be built, and no period is proved within it.
///
/// ```no_run
/// let error = grundy::games::Subtraction::new(&[1 << 40]).grundy(1 << 50).unwrap_err();
/// assert_eq!(error.limit, 1 << 26);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfReach {
    /// Heaps below this can be answered.
    pub limit: u64,
}

impl fmt::Display for OutOfReach {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "no period is proved, so heaps must be below {}", self.limit)
    }
}

impl std::error::Error for OutOfReach {}
