//! Misère play: in closed form for Nim and the Bash game, and by search for small positions.

use super::amounts::Amounts;
use super::moves::Move;
use super::rules::{Explorer, Position, Rules};
use super::solution::Solution;
use anyhow::{Result, ensure};
use grundy::games::{Game, Outcome, Search, Take, bash, nim};
use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// These bound the search's time and its memory.
const MOST_MOVES: usize = 5_000_000;
const MOST_POSITIONS: usize = 350_000;

#[derive(Default)]
struct Spent {
    moves: usize,
    positions: usize,
    /// The hashes of those positions.
    seen: HashSet<u64>,
    hasher: RandomState,
}

impl Spent {
    fn is_over(&self) -> bool {
        self.moves > MOST_MOVES || self.positions > MOST_POSITIONS
    }

    fn require_within_limits(&self) -> Result<()> {
        ensure!(
            !self.is_over(),
            "misère play of this game has no known formula, and searching it takes more than the limit of {MOST_MOVES} moves or {MOST_POSITIONS} positions; try smaller heaps"
        );
        Ok(())
    }
}

/// A game that runs out of moves once the search has looked at too many.
struct Bounded<'a> {
    rules: &'a Rules,
    spent: &'a RefCell<Spent>,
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
        let spent = &mut *self.spent.borrow_mut();
        // Long positions cost more.
        let cost = 1 + position.heaps.len() / 8;
        let mut options = Vec::new();
        for changes in self.rules.moves(position) {
            if spent.is_over() {
                return Vec::new();
            }
            let option = self.canonical(self.rules.after(position, &changes));
            spent.moves += cost;
            if spent.seen.insert(spent.hasher.hash_one(&option)) {
                spent.positions += cost;
            }
            options.push(option);
        }
        options
    }
}

impl Explorer {
    /// Gives `work` the misère value of any position, and fails if that took too much searching.
    /// From then on the values are `None`.
    pub(super) fn by_search<T>(
        &self,
        work: impl FnOnce(&mut dyn FnMut(Position) -> Option<u64>) -> Option<T>,
    ) -> Result<T> {
        let spent = &RefCell::default();
        let game = || Bounded { rules: &self.rules, spent };
        let mut search = Search::new(game());
        let result = work(&mut |position| {
            let value = search.misere_grundy(&game().canonical(position)).ok();
            value.filter(|_| !spent.borrow().is_over())
        });
        spent.borrow().require_within_limits()?;
        Ok(result.expect("these games all end"))
    }

    pub(super) fn misere_heaps(amounts: &Amounts, up_to: u64) -> Result<Vec<u64>> {
        amounts.require_known(up_to)?;
        let moves = amounts
            .within(up_to)
            .iter()
            .fold(0_u64, |total, count| total.saturating_add(up_to - count));
        Spent { moves: moves.max(up_to) as usize, ..Spent::default() }.require_within_limits()?;
        Ok(Explorer::misere_subtraction(amounts, up_to))
    }

    pub(super) fn solve_misere(&self, position: &Position) -> Result<Solution> {
        let rules = &self.rules;
        let solve = |value: &mut dyn FnMut(Position) -> Option<u64>| {
            let outcome = Outcome::from_grundy(value(position.clone())?);
            let winning_move = rules
                .moves(position)
                .find(|changes| value(rules.after(position, changes)) == Some(0));
            Some(Solution {
                outcome,
                grundy: None,
                winning_move,
                why: "Every line of play was searched".to_owned(),
            })
        };
        match (rules, &position.heaps[..]) {
            (&Rules::Bash(most), heaps) => Ok(solve_bash(heaps, most)),
            (Rules::Subtract(amounts), &[heap]) => {
                let values = Explorer::misere_heaps(amounts, heap)?;
                self.by_search(|_| solve(&mut |position| Some(values[position.heaps[0] as usize])))
            }
            (Rules::Subtract(amounts), heaps) => {
                amounts.require_known(heaps.iter().copied().max().unwrap_or(0))?;
                self.by_search(solve)
            }
            _ => self.by_search(solve),
        }
    }
}

fn solve_bash(heaps: &[u64], most: u64) -> Solution {
    let values: Vec<u64> = heaps.iter().map(|&heap| bash::grundy(heap, most)).collect();
    let mut take = nim::misere_winning_move(&values);
    if values.iter().all(|&value| value == 0) {
        // Taking the most from any heap leaves a single 1.
        take = heaps.iter().position(|&heap| heap > 0).map(|heap| Take { heap, count: most });
    }
    let why = if values.iter().all(|&value| value <= 1) {
        "No heap has a Grundy value above 1, so the mover wins when an even number have the value 1"
            .to_owned()
    } else {
        format!(
            "Some heap has a Grundy value above 1, so the mover wins unless their XOR is 0. It is {}",
            nim::grundy(&values)
        )
    };
    let winning_move: Option<Move> =
        take.map(|Take { heap, count }| vec![(heap, [heaps[heap] - count, 0])]);
    Solution { outcome: nim::misere_outcome(&values), grundy: None, winning_move, why }
}
