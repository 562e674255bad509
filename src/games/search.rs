use super::{Cycle, Grid, Outcome, Table, mex, sum};
use std::collections::HashMap;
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
/// It visits each reachable position once, so all calls together take O(positions + moves). It
/// keeps its own stack, so only memory limits the length of a game.
/// Every method fails with [`Cycle`] if play from its position can repeat.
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
    misere_values: HashMap<G::Position, Option<u64>>,
    lengths: HashMap<G::Position, Option<u64>>,
}

#[derive(Clone, Copy)]
enum Play {
    Normal,
    Misere,
    Simultaneous,
}

impl Play {
    /// A position's number, from those of its options.
    fn combine(self, options: &[u64]) -> u64 {
        let options = options.iter().copied();
        match self {
            Play::Misere if options.len() == 0 => 1,
            Play::Normal | Play::Misere => mex(options),
            Play::Simultaneous => {
                let longest_win = options.clone().filter(|length| length % 2 == 0).max();
                longest_win.or_else(|| options.min()).map_or(0, |length| length + 1)
            }
        }
    }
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
        Search {
            game,
            values: HashMap::new(),
            misere_values: HashMap::new(),
            lengths: HashMap::new(),
        }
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
        self.value(position, Play::Normal)
    }

    fn value(&mut self, position: &G::Position, play: Play) -> Result<u64, Cycle> {
        let values = match play {
            Play::Normal => &mut self.values,
            Play::Misere => &mut self.misere_values,
            Play::Simultaneous => &mut self.lengths,
        };
        let mut path: Vec<Visit<G::Position>> = Vec::new();
        let mut found = Vec::new();
        let mut next = position.clone();
        loop {
            match values.get(&next) {
                Some(&Some(value)) => found.push(value),
                Some(None) => {
                    for visit in path {
                        values.remove(&visit.position);
                    }
                    return Err(Cycle);
                }
                None => {
                    values.insert(next.clone(), None);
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
                let value = play.combine(&found[visit.first_value..]);
                found.truncate(visit.first_value);
                values.insert(visit.position, Some(value));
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

    /// The misère Grundy value: 1 with no move, else the mex. It is 0 exactly when the position is
    /// lost, but unlike a normal value it says little about sums.
    ///
    /// ```
    /// # use grundy::games::{Game, Outcome, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).misere_grundy(&1), Ok(0));
    /// ```
    pub fn misere_grundy(&mut self, position: &G::Position) -> Result<u64, Cycle> {
        self.value(position, Play::Misere)
    }

    /// The position's outcome when the last move loses.
    ///
    /// ```
    /// # use grundy::games::{Game, Outcome, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).misere_outcome(&0), Ok(Outcome::Win));
    /// ```
    pub fn misere_outcome(&mut self, position: &G::Position) -> Result<Outcome, Cycle> {
        self.misere_grundy(position).map(Outcome::from_grundy)
    }

    /// The position after a winning move when the last move loses; `None` if lost or there is none.
    ///
    /// ```
    /// # use grundy::games::{Game, Outcome, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert_eq!(Search::new(Nim).misere_winning_move(&7), Ok(Some(1)));
    /// ```
    pub fn misere_winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, Cycle> {
        self.misere_grundy(position)?;
        Ok(self
            .game
            .moves(position)
            .into_iter()
            .find(|option| self.misere_values.get(option) == Some(&Some(0))))
    }

    /// The values of these positions, numbered from 0, to print with the pattern in them.
    ///
    /// ```
    /// # use grundy::games::{Game, Outcome, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// assert!(Search::new(Nim).table(0..30).unwrap().to_string().contains("g(n + 1) = g(n) + 1"));
    /// ```
    pub fn table(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Table, Cycle> {
        positions
            .into_iter()
            .map(|position| self.grundy(&position))
            .collect::<Result<_, _>>()
            .map(Table::new)
    }

    /// The values of `position(row, column)` for both from 0 to `up_to`, to print.
    ///
    /// ```
    /// # use grundy::games::{Game, Outcome, Search};
    /// # struct Nim;
    /// # impl Game for Nim { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { (0..n).collect() } }
    /// let grid = Search::new(Nim).grid(3, |row, column| (row * column) as u8).unwrap();
    /// assert!(grid.to_string().contains("9"));
    /// ```
    pub fn grid(
        &mut self,
        up_to: usize,
        position: impl Fn(usize, usize) -> G::Position,
    ) -> Result<Grid, Cycle> {
        let row = |row| (0..=up_to).map(|column| self.grundy(&position(row, column))).collect();
        (0..=up_to).map(row).collect::<Result<_, _>>().map(Grid::new)
    }

    /// How many moves the game lasts if the winner drags it out and the loser hurries. It is odd
    /// exactly when the position is won.
    ///
    /// ```
    /// # use grundy::games::{Search, from_fn};
    /// let one_or_two = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
    /// assert_eq!(Search::new(one_or_two).suspense(&7), Ok(5));
    /// ```
    pub fn suspense(&mut self, position: &G::Position) -> Result<u64, Cycle> {
        self.value(position, Play::Simultaneous)
    }

    /// The outcome when a turn moves in every part that has a move. The part with the most
    /// [`suspense`](Self::suspense) decides it (Conway, *On Numbers and Games*, chapter 14).
    ///
    /// ```
    /// # use grundy::games::{Search, from_fn};
    /// let one_or_two = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
    /// assert!(!Search::new(one_or_two).simultaneous_outcome(&[7, 9]).unwrap().is_win());
    /// ```
    pub fn simultaneous_outcome(&mut self, parts: &[G::Position]) -> Result<Outcome, Cycle> {
        let mut longest = 0;
        for part in parts {
            longest = longest.max(self.suspense(part)?);
        }
        Ok(Outcome::win_if(longest % 2 == 1))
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
