//! Moves as a player types them.

use super::moves::Move;
use super::{Position, Rules};
use anyhow::{Context, Result, bail, ensure};

impl Rules {
    /// How to type a move.
    pub fn syntax(&self) -> &'static str {
        match self {
            Rules::Grundy(_) => "HEAP PART: `1 3` splits 3 off heap 1",
            Rules::Octal(..) => {
                "HEAP COUNT [PART]: `1 2` takes 2 from heap 1, and `1 2 3` also splits 3 off the rest"
            }
            Rules::Lasker => {
                "HEAP COUNT [PART]: `1 2` takes 2 from heap 1, and `1 0 3` splits 3 off it"
            }
            Rules::Wythoff => {
                "HEAP COUNT: `1 2` takes 2 from heap 1, and `both 2` takes 2 from each"
            }
            Rules::Staircase => "STAIR COUNT: `3 2` shifts 2 down from stair 3",
            Rules::Fibonacci => "COUNT: `2` takes 2",
            Rules::Moore(_) => "HEAP COUNT...: `1 2 3 1` takes 2 from heap 1 and 1 from heap 3",
            _ => "HEAP COUNT: `1 2` takes 2 from heap 1",
        }
    }

    /// The legal move that the line means. With one heap, its number may be left out.
    pub fn parse_move(&self, position: &Position, line: &str) -> Result<Move> {
        let misread = || format!("type {}; or hint, undo or quit", self.syntax());
        let words: Vec<&str> =
            line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        let words = match (self, &words[..]) {
            (Rules::Wythoff, &["both" | "b", count]) => vec!["1", count, "2", count],
            (_, &[amount]) if position.heaps.len() == 1 => vec!["1", amount],
            _ => words,
        };
        let numbers: Vec<u64> = words
            .iter()
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()
            .with_context(misread)?;
        let requests = match (self, &numbers[..]) {
            (Rules::Grundy(_), &[heap, part]) => vec![[heap, 0, part]],
            (Rules::Octal(..) | Rules::Lasker, &[heap, count, part]) => vec![[heap, count, part]],
            (_, [_, _, ..]) if numbers.len().is_multiple_of(2) => {
                numbers.chunks(2).map(|pair| [pair[0], pair[1], 0]).collect()
            }
            _ => bail!(misread()),
        };
        let mut changes = Move::new();
        for [heap, count, part] in requests {
            let index = (heap as usize).wrapping_sub(1);
            let size = position.heaps.get(index).with_context(|| {
                format!("there is no heap {heap}; they are 1 to {}", position.heaps.len())
            })?;
            let left = size.checked_sub(count).and_then(|rest| rest.checked_sub(part));
            let left = left.with_context(|| format!("heap {heap} has only {size}"))?;
            ensure!(changes.iter().all(|change| change.0 != index), "heap {heap} is named twice");
            changes.push((index, [left.max(part), left.min(part)]));
        }
        changes.sort_unstable();
        ensure!(self.allows(position, &changes), "that is not a legal move. {}", self.summary());
        Ok(changes)
    }
}
