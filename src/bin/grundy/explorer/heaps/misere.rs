//! Misère play: in closed form for Nim and the Bash game, and by search for small positions.

use super::{Explorer, Position, Rules, Solution};
use anyhow::{Result, ensure};
use grundy::games::{Game, Outcome, Search, Take, nim};
use std::cell::Cell;

const MOST_MOVES: usize = 5_000_000;

/// A game that runs out of moves once the search has looked at too many.
struct Bounded<'a> {
    rules: &'a Rules,
    moves_left: &'a Cell<usize>,
}

impl Bounded<'_> {
    /// The same for positions that differ only in order and in empty heaps.
    fn canonical(&self, mut position: Position) -> Position {
        if !matches!(self.rules, Rules::Staircase | Rules::Fibonacci) {
            position
                .heaps
                .retain(|&heap| heap > 0 || matches!(self.rules, Rules::Wythoff | Rules::Euclid));
            position.heaps.sort_unstable();
        }
        position
    }
}

impl Game for Bounded<'_> {
    type Position = Position;

    fn moves(&self, position: &Position) -> Vec<Position> {
        // Long positions cost more memory.
        let cost = 1 + position.heaps.len() / 8;
        let moves = self.rules.moves(position).take(self.moves_left.get().div_ceil(cost));
        let options: Vec<_> =
            moves.map(|it| self.canonical(self.rules.after(position, &it))).collect();
        self.moves_left.set(self.moves_left.get().saturating_sub(cost * (options.len() + 2)));
        options
    }
}

impl Explorer {
    /// Gives `work` the misère value of any position, and fails if that took too many moves.
    pub(super) fn by_search<T>(
        &self,
        work: impl FnOnce(&mut dyn FnMut(Position) -> u64) -> T,
    ) -> Result<T> {
        let moves_left = &Cell::new(MOST_MOVES);
        let game = || Bounded { rules: &self.rules, moves_left };
        let mut search = Search::new(game());
        let result = work(&mut |position| {
            search.misere_grundy(&game().canonical(position)).expect("these games all end")
        });
        ensure!(
            moves_left.get() > 0,
            "misère play of this game has no known formula, and searching it takes more than the limit of {MOST_MOVES} moves; try smaller heaps"
        );
        Ok(result)
    }

    pub(super) fn solve_misere(&self, position: &Position) -> Result<Solution> {
        let (heaps, rules) = (&position.heaps, &self.rules);
        let &Rules::Bash(most) = rules else {
            let (value, winning_move) = self.by_search(|value| {
                let own = value(position.clone());
                (
                    own,
                    rules
                        .moves(position)
                        .take(MOST_MOVES)
                        .find(|it| value(rules.after(position, it)) == 0),
                )
            })?;
            let why = "Every line of play was searched".to_owned();
            return Ok(Solution {
                outcome: Outcome::from_grundy(value),
                grundy: None,
                winning_move,
                why,
            });
        };
        let values: Vec<u64> =
            heaps.iter().map(|&heap| grundy::games::bash::grundy(heap, most)).collect();
        // With every value 0, taking the most from any heap leaves a single 1.
        let from_zeros =
            || heaps.iter().position(|&heap| heap > 0).filter(|_| values.iter().all(|&it| it == 0));
        let take = nim::misere_winning_move(&values)
            .or_else(|| from_zeros().map(|heap| Take { heap, count: most }));
        let why = match values.iter().all(|&value| value <= 1) {
            true => "No heap has a Grundy value above 1, so the mover wins when an even number have the value 1".to_owned(),
            false => format!("Some heap has a Grundy value above 1, so the mover wins unless their XOR is 0. It is {}", nim::grundy(&values)),
        };
        let winning_move = take.map(|Take { heap, count }| vec![(heap, [heaps[heap] - count, 0])]);
        Ok(Solution { outcome: nim::misere_outcome(&values), grundy: None, winning_move, why })
    }
}
