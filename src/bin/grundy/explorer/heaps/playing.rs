//! Playing a game of heaps against a person.

use super::super::play::{Playable, Step};
use super::moves::Move;
use super::rules::{Explorer, Position, Rules};
use anyhow::Result;
use grundy::games::partizan::Player;

/// Larger heaps are shown as numbers alone.
const MOST_DRAWN: u64 = 40;

impl Rules {
    pub fn step(&self, position: &Position, changes: &Move) -> Step<Position> {
        Step { words: self.describe(position, changes), after: self.after(position, changes) }
    }
}

impl Playable for Explorer {
    type Position = Position;

    fn summary(&self) -> String {
        self.rules.summary()
    }

    fn syntax(&self) -> &'static str {
        self.rules.syntax()
    }

    fn board(&self, position: &Position) -> String {
        let noun = if matches!(self.rules, Rules::Staircase) { "stair" } else { "heap" };
        let width = position.heaps.iter().max().unwrap_or(&0).to_string().len();
        let mut board = String::new();
        for (number, &size) in (1..).zip(&position.heaps) {
            let stones =
                if size <= MOST_DRAWN { " o".repeat(size as usize) } else { String::new() };
            board += &format!("  {noun} {number}: {size:>width$} {stones}\n");
        }
        if position.most > 0 {
            board += &format!("  you may take up to {}\n", position.most);
        }
        board
    }

    fn any_move(&self, position: &Position, _: Player) -> Option<Step<Position>> {
        Some(self.rules.step(position, &self.rules.moves(position).next()?))
    }

    fn winning_move(&mut self, position: &Position, _: Player) -> Result<Option<Step<Position>>> {
        Ok(self.solve(position)?.winning_move.map(|changes| self.rules.step(position, &changes)))
    }

    fn typed_move(&self, position: &Position, line: &str) -> Result<Position> {
        Ok(self.rules.after(position, &self.rules.parse_move(position, line)?))
    }
}
