use super::{Cycle, Outcome, Table, mex};
use std::collections::HashMap;
use std::hash::Hash;

/// Solves an impartial game in which a move may break a position into independent parts.
///
/// The closure gives, for each move, the parts that it leaves. By the Sprague-Grundy theorem only
/// single parts need values, so a game that splits heaps takes O(n²) time, not exponential time.
/// Nothing recurses. Every method fails with [`Cycle`] if a position can lead to itself.
///
/// ```
/// use grundy::games::SplitSearch;
///
/// // Place a domino on a strip, which leaves a strip on each side.
/// let mut strips = SplitSearch::new(|&n: &u32| (2..=n).map(move |end| [end - 2, n - end]));
/// assert_eq!(strips.grundy(&6), Ok(3));
/// ```
pub struct SplitSearch<P, F> {
    moves: F,
    /// `None` marks a position on the path being searched.
    values: HashMap<P, Option<u64>>,
}

/// A position on the path being searched.
struct Visit<P, Moves, Parts> {
    position: P,
    moves: Moves,
    /// What is left to add up of the move in hand, and the XOR so far.
    parts: Option<Parts>,
    total: u64,
    reached: Vec<u64>,
}

impl<P, F, Moves, Parts> SplitSearch<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P) -> Moves,
    Moves: IntoIterator<Item = Parts>,
    Parts: IntoIterator<Item = P>,
{
    /// A search that knows nothing yet.
    pub fn new(moves: F) -> Self {
        SplitSearch { moves, values: HashMap::new() }
    }

    /// The position's Grundy value. All calls together take O(1) for each part of each move.
    pub fn grundy(&mut self, position: &P) -> Result<u64, Cycle> {
        if let Some(&Some(value)) = self.values.get(position) {
            return Ok(value);
        }
        let mut path = Vec::new();
        let mut visit = self.enter(position.clone());
        loop {
            if let Some(part) = visit.parts.as_mut().and_then(Iterator::next) {
                match self.values.get(&part) {
                    Some(&Some(value)) => visit.total ^= value,
                    Some(None) => {
                        self.values.retain(|_, value| value.is_some());
                        return Err(Cycle);
                    }
                    None => path.push(std::mem::replace(&mut visit, self.enter(part))),
                }
                continue;
            }
            if visit.parts.is_some() {
                visit.reached.push(std::mem::take(&mut visit.total));
            }
            visit.parts = visit.moves.next().map(IntoIterator::into_iter);
            if visit.parts.is_none() {
                let value = mex(visit.reached);
                self.values.insert(visit.position, Some(value));
                visit = match path.pop() {
                    Some(earlier) => earlier,
                    None => return Ok(value),
                };
                visit.total ^= value;
            }
        }
    }

    fn enter(&mut self, position: P) -> Visit<P, Moves::IntoIter, Parts::IntoIter> {
        self.values.insert(position.clone(), None);
        let moves = (self.moves)(&position).into_iter();
        Visit { position, moves, parts: None, total: 0, reached: Vec::new() }
    }

    /// The Grundy value of several positions played side by side.
    pub fn sum_grundy(&mut self, parts: &[P]) -> Result<u64, Cycle> {
        let mut total = 0;
        for part in parts {
            total ^= self.grundy(part)?;
        }
        Ok(total)
    }

    /// The position's outcome when the last move wins.
    pub fn outcome(&mut self, position: &P) -> Result<Outcome, Cycle> {
        self.grundy(position).map(Outcome::from_grundy)
    }

    /// A winning move in a sum: the part's index, and what the move leaves of it.
    ///
    /// ```
    /// # let mut strips = grundy::games::SplitSearch::new(|&n: &u32| (2..=n).map(move |end| [end - 2, n - end]));
    /// assert_eq!(strips.sum_winning_move(&[1, 6]), Ok(Some((1, vec![2, 2]))));
    /// ```
    pub fn sum_winning_move(&mut self, parts: &[P]) -> Result<Option<(usize, Vec<P>)>, Cycle> {
        let total = self.sum_grundy(parts)?;
        for (index, part) in parts.iter().enumerate() {
            let wanted = self.grundy(part)? ^ total;
            for option in (self.moves)(part) {
                let left: Vec<P> = option.into_iter().collect();
                if self.sum_grundy(&left)? == wanted {
                    return Ok(Some((index, left)));
                }
            }
        }
        Ok(None)
    }

    /// The values of these positions, numbered from 0, to print or to pipe into `grundy game guess`.
    pub fn table(&mut self, positions: impl IntoIterator<Item = P>) -> Result<Table, Cycle> {
        let mut values = Vec::new();
        for position in positions {
            values.push(self.grundy(&position)?);
        }
        Ok(Table::new(values))
    }
}
