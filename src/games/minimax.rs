use std::collections::HashMap;
use std::hash::Hash;

/// Beyond any score.
const FAR: i64 = 1 << 62;

/// Solves a game that is played for a score, by alpha-beta search with a table of positions
/// (Knuth and Moore, *An analysis of alpha-beta pruning*, 1975).
///
/// The closure gives each move as the points that it gains for the mover, and the position after
/// it. Play ends where there is no move. For a plain win, let the winning move gain 1 and end the
/// game. List likely moves first, since that makes the search much faster.
///
/// It recurses once for each move of a game, so play must end. Scores must stay within ±2^61.
///
/// ```
/// use grundy::games::Minimax;
///
/// // Take a number from either end.
/// let numbers = [4, 5, 1, 3];
/// let mut search = Minimax::new(|&(from, to): &(usize, usize)| {
///     if from == to {
///         return vec![];
///     }
///     vec![(numbers[from], (from + 1, to)), (numbers[to - 1], (from, to - 1))]
/// });
/// assert_eq!(search.score(&(0, 4)), 8 - 5);
/// assert_eq!(search.best_move(&(0, 4)), Some((0, 3)));
/// ```
pub struct Minimax<P, F> {
    moves: F,
    /// The least and the most that each position's score can be.
    bounds: HashMap<P, (i64, i64)>,
}

impl<P, F, Moves> Minimax<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P) -> Moves,
    Moves: IntoIterator<Item = (i64, P)>,
{
    /// A search that knows nothing yet.
    pub fn new(moves: F) -> Self {
        Minimax { moves, bounds: HashMap::new() }
    }

    /// The mover's points from here on, less the other player's, when both play their best.
    pub fn score(&mut self, position: &P) -> i64 {
        self.search(position, -FAR, FAR)
    }

    /// Whether that score is at least `wanted`. This is often far quicker than finding it.
    pub fn scores_at_least(&mut self, position: &P, wanted: i64) -> bool {
        let wanted = wanted.clamp(-FAR, FAR);
        self.search(position, wanted - 1, wanted) >= wanted
    }

    /// The position after the first move that gets the best score; `None` if there is no move.
    pub fn best_move(&mut self, position: &P) -> Option<P> {
        let best = self.score(position);
        for (gain, after) in (self.moves)(position) {
            if !self.scores_at_least(&after, gain - best + 1) {
                return Some(after);
            }
        }
        None
    }

    /// The score if it lies strictly between `low` and `high`; else a bound on it, on that side.
    fn search(&mut self, position: &P, low: i64, high: i64) -> i64 {
        let (mut least, mut most) = self.bounds.get(position).copied().unwrap_or((-FAR, FAR));
        if least >= high || least == most {
            return least;
        }
        if most <= low {
            return most;
        }
        let low = low.max(least);
        let high = high.min(most);
        let mut best = None;
        for (gain, after) in (self.moves)(position) {
            let to_beat = best.map_or(low, |best| low.max(best));
            best = best.max(Some(gain - self.search(&after, gain - high, gain - to_beat)));
            if best >= Some(high) {
                break;
            }
        }
        let best = match best {
            Some(best) => best,
            None => return 0,
        };
        if best > low {
            least = best;
        }
        if best < high {
            most = best;
        }
        self.bounds.insert(position.clone(), (least, most));
        best
    }
}
