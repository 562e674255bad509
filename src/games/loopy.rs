//! Games in which play can return to a position, so that some are drawn.
//!
//! The method is retrograde analysis, as in Smith, *Graphs and composite games*, 1966.
//!
//! ```
//! use grundy::games::Game;
//! use grundy::games::loopy::{Fate, Graph};
//!
//! /// Room 0 has no way out, and room 2 leads only to itself.
//! struct Hall;
//!
//! impl Game for Hall {
//!     type Position = u8;
//!
//!     fn moves(&self, room: &u8) -> Vec<u8> {
//!         [vec![], vec![2, 0], vec![2]][usize::from(*room)].clone()
//!     }
//! }
//!
//! let graph = Graph::new(&Hall, [1]);
//! assert_eq!([0, 1, 2].map(|room| graph.fate(&room).unwrap()), [Fate::Loss, Fate::Win, Fate::Draw]);
//! ```

use super::Game;
use std::collections::HashMap;
use std::hash::Hash;

/// What perfect play brings the player who is about to move.
///
/// ```
/// use grundy::games::loopy::{Fate, fates};
///
/// assert_eq!(fates(vec![1], |position| [position]), [Fate::Draw]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// The mover can force a win.
    Win,
    /// The other player can.
    Loss,
    /// Neither can, so play goes on for ever.
    Draw,
}

/// The fates of positions 0, 1, 2, ..., given how many moves each has, and the positions that
/// have a move to each. It takes O(moves) time, and stores none of them.
///
/// ```
/// use grundy::games::loopy::{Fate, fates};
///
/// assert_eq!(fates(vec![0, 1, 1], |position| position + 1..3.min(position + 2))[2], Fate::Loss);
/// ```
pub fn fates<I: IntoIterator<Item = usize>>(
    move_counts: Vec<usize>,
    predecessors: impl FnMut(usize) -> I,
) -> Vec<Fate> {
    work_backwards(move_counts, predecessors).0
}

/// Also gives, for each settled position, the option that settled it.
fn work_backwards<I: IntoIterator<Item = usize>>(
    mut open_moves: Vec<usize>,
    mut predecessors: impl FnMut(usize) -> I,
) -> (Vec<Fate>, Vec<Option<usize>>) {
    let mut settled: Vec<usize> = (0..open_moves.len()).filter(|&it| open_moves[it] == 0).collect();
    let mut fates: Vec<Fate> =
        open_moves.iter().map(|&count| if count == 0 { Fate::Loss } else { Fate::Draw }).collect();
    let mut best = vec![None; fates.len()];
    let mut visited = 0;
    while let Some(&option) = settled.get(visited) {
        let is_lost = fates[option] == Fate::Loss;
        for position in predecessors(option) {
            if open_moves[position] > 0 {
                open_moves[position] = if is_lost { 0 } else { open_moves[position] - 1 };
                if open_moves[position] == 0 {
                    fates[position] = if is_lost { Fate::Win } else { Fate::Loss };
                    best[position] = Some(option);
                    settled.push(position);
                }
            }
        }
        visited += 1;
    }
    (fates, best)
}

/// Every position of a [`Game`] that some starts lead to, solved.
///
/// ```
/// # use grundy::games::{Game, loopy::{Fate, Graph}};
/// # struct Hall;
/// # impl Game for Hall { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { [vec![], vec![2, 0], vec![2]][n as usize].clone() } }
/// assert_eq!(Graph::new(&Hall, [2]).fate(&0), None);
/// ```
pub struct Graph<P> {
    positions: Vec<P>,
    indices: HashMap<P, usize>,
    fates: Vec<Fate>,
    best: Vec<Option<usize>>,
}

impl<P: Clone + Eq + Hash> Graph<P> {
    /// Explores and solves them, in O(moves). There must be finitely many.
    ///
    /// ```
    /// # use grundy::games::{Game, loopy::{Fate, Graph}};
    /// # struct Hall;
    /// # impl Game for Hall { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { [vec![], vec![2, 0], vec![2]][n as usize].clone() } }
    /// assert_eq!(Graph::new(&Hall, 0..3).fate(&0), Some(Fate::Loss));
    /// ```
    pub fn new(game: &impl Game<Position = P>, starts: impl IntoIterator<Item = P>) -> Self {
        let mut graph = Graph {
            positions: Vec::new(),
            indices: HashMap::new(),
            fates: Vec::new(),
            best: Vec::new(),
        };
        for start in starts {
            graph.index(start);
        }
        let mut options: Vec<Vec<usize>> = Vec::new();
        while let Some(position) = graph.positions.get(options.len()) {
            options
                .push(game.moves(position).into_iter().map(|option| graph.index(option)).collect());
        }
        let mut predecessors = vec![Vec::new(); options.len()];
        for (position, options) in options.iter().enumerate() {
            for &option in options {
                predecessors[option].push(position);
            }
        }
        let counts = options.iter().map(Vec::len).collect();
        let (fates, mut best) =
            work_backwards(counts, |position| predecessors[position].iter().copied());
        for (best, options) in best.iter_mut().zip(options) {
            *best =
                best.or_else(|| options.into_iter().find(|&option| fates[option] == Fate::Draw));
        }
        Graph { fates, best, ..graph }
    }

    /// `None` if no start leads to the position.
    ///
    /// ```
    /// # use grundy::games::{Game, loopy::{Fate, Graph}};
    /// # struct Hall;
    /// # impl Game for Hall { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { [vec![], vec![2, 0], vec![2]][n as usize].clone() } }
    /// assert_eq!(Graph::new(&Hall, [1]).fate(&1), Some(Fate::Win));
    /// ```
    pub fn fate(&self, position: &P) -> Option<Fate> {
        self.indices.get(position).map(|&index| self.fates[index])
    }

    /// The position after the quickest win, a draw, or the slowest loss; `None` with no move.
    ///
    /// ```
    /// # use grundy::games::{Game, loopy::{Fate, Graph}};
    /// # struct Hall;
    /// # impl Game for Hall { type Position = u8; fn moves(&self, &n: &u8) -> Vec<u8> { [vec![], vec![2, 0], vec![2]][n as usize].clone() } }
    /// assert_eq!(Graph::new(&Hall, [1]).best_move(&1), Some(&0));
    /// ```
    pub fn best_move(&self, position: &P) -> Option<&P> {
        Some(&self.positions[self.best[*self.indices.get(position)?]?])
    }

    fn index(&mut self, position: P) -> usize {
        let positions = &mut self.positions;
        *self.indices.entry(position).or_insert_with_key(|position| {
            positions.push(position.clone());
            positions.len() - 1
        })
    }
}
