use super::{Outcome, mex, sum};
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

/// The rules of an impartial game: its positions, and where a move may lead.
///
/// ```
/// use grundy::games::{Game, Search};
///
/// /// Take one stone, or half of them rounded up.
/// struct Halving;
///
/// impl Game for Halving {
///     type Position = u32;
///
///     fn moves(&self, &heap: &u32) -> Vec<u32> {
///         if heap == 0 { vec![] } else { vec![heap - 1, heap / 2] }
///     }
/// }
///
/// assert_eq!(Search::new(Halving).grundy(&3), Ok(2));
/// ```
pub trait Game {
    /// Everything that decides how play can go on.
    type Position: Clone + Eq + Hash;

    /// The positions that one move can reach.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Position>;
}

/// Solves a [`Game`] by memoised search.
///
/// It visits each reachable position once and keeps its own stack, so only memory limits the
/// length of a game. Every method fails with [`Cycle`] if play from its position can repeat.
///
/// ```
/// use grundy::games::{Game, Search};
///
/// struct TakeOne;
///
/// impl Game for TakeOne {
///     type Position = u32;
///
///     fn moves(&self, heap: &u32) -> Vec<u32> {
///         heap.checked_sub(1).into_iter().collect()
///     }
/// }
///
/// assert_eq!(Search::new(TakeOne).grundy(&100_001), Ok(1));
/// ```
pub struct Search<G: Game> {
    game: G,
    // `None` marks a position on the path being searched.
    values: HashMap<G::Position, Option<u64>>,
}

/// A position on the path being searched.
struct Visit<P> {
    position: P,
    unvisited: Vec<P>,
    // Where its options' values start on the shared stack.
    first_value: usize,
}

impl<G: Game> Search<G> {
    /// A search that knows nothing yet.
    ///
    /// ```
    /// # use grundy::games::{Game, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// let mut search = Search::new(Nim);
    /// assert_eq!(search.grundy(&0), Ok(0));
    /// ```
    pub fn new(game: G) -> Self {
        Search { game, values: HashMap::new() }
    }

    /// The position's Grundy value.
    ///
    /// ```
    /// # use grundy::games::{Game, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).grundy(&7), Ok(7));
    /// ```
    pub fn grundy(&mut self, position: &G::Position) -> Result<u64, Cycle> {
        let mut path: Vec<Visit<G::Position>> = Vec::new();
        let mut found = Vec::new();
        let mut next = position.clone();
        loop {
            match self.values.get(&next) {
                Some(&Some(value)) => found.push(value),
                Some(None) => {
                    for visit in path {
                        self.values.remove(&visit.position);
                    }
                    return Err(Cycle);
                }
                None => {
                    self.values.insert(next.clone(), None);
                    let unvisited = self.game.moves(&next);
                    path.push(Visit { position: next, unvisited, first_value: found.len() });
                }
            }
            next = loop {
                let mut visit = match path.pop() {
                    Some(visit) => visit,
                    None => return Ok(found[0]),
                };
                if let Some(option) = visit.unvisited.pop() {
                    path.push(visit);
                    break option;
                }
                let value = mex(found.drain(visit.first_value..));
                self.values.insert(visit.position, Some(value));
                found.push(value);
            };
        }
    }

    /// The position's outcome when the last move wins.
    ///
    /// ```
    /// # use grundy::games::{Game, Outcome, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).outcome(&0), Ok(Outcome::Loss));
    /// ```
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Cycle> {
        self.grundy(position).map(Outcome::from_grundy)
    }

    /// The position after a winning move; `None` in a lost position.
    ///
    /// ```
    /// # use grundy::games::{Game, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).winning_move(&7), Ok(Some(0)));
    /// ```
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Position>, Cycle> {
        Ok(self.sum_winning_move(std::slice::from_ref(position))?.map(|(_, after)| after))
    }

    /// The Grundy value of several positions played side by side.
    ///
    /// ```
    /// # use grundy::games::{Game, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).sum_grundy(&[3, 5]), Ok(6));
    /// ```
    pub fn sum_grundy(&mut self, parts: &[G::Position]) -> Result<u64, Cycle> {
        let values: Result<Vec<u64>, Cycle> = parts.iter().map(|part| self.grundy(part)).collect();
        values.map(sum::grundy)
    }

    /// A winning move in a sum: the part's index, and its position afterwards.
    ///
    /// ```
    /// # use grundy::games::{Game, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).sum_winning_move(&[3, 5]), Ok(Some((1, 3))));
    /// ```
    pub fn sum_winning_move(
        &mut self,
        parts: &[G::Position],
    ) -> Result<Option<(usize, G::Position)>, Cycle> {
        let total = self.sum_grundy(parts)?;
        for (index, part) in parts.iter().enumerate() {
            let wanted = self.grundy(part)? ^ total;
            for option in self.game.moves(part) {
                if self.grundy(&option)? == wanted {
                    return Ok(Some((index, option)));
                }
            }
        }
        Ok(None)
    }
}

/// Play can return to a position, so there is no Grundy value.
///
/// ```
/// use grundy::games::{Cycle, Game, Search};
///
/// struct Seesaw;
///
/// impl Game for Seesaw {
///     type Position = bool;
///
///     fn moves(&self, &side: &bool) -> Vec<bool> {
///         vec![!side]
///     }
/// }
///
/// assert_eq!(Search::new(Seesaw).grundy(&true), Err(Cycle));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle;

impl fmt::Display for Cycle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("play can return to a position, so there is no Grundy value")
    }
}

impl std::error::Error for Cycle {}
