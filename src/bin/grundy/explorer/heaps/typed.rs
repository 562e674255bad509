//! Moves as a player types them.

use super::super::play::numbers_in;
use super::moves::Move;
use super::rules::{Position, Rules};
use anyhow::{Context, Result, ensure};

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

    /// The heap, the amount to take and the part to split off, of each change in the line.
    fn requests(&self, position: &Position, line: &str) -> Option<Vec<[u64; 3]>> {
        let mut numbers = numbers_in(line)?;
        let has = |word: &str| line.split([' ', ',']).any(|typed| typed == word);
        let is_in_words = has("from") || has("into");
        if numbers.len() == 1 && position.heaps.len() == 1 {
            numbers.insert(0, 1);
        }
        Some(match (self, &numbers[..]) {
            (Rules::Wythoff, &[count]) if has("both") || has("b") => {
                vec![[1, count, 0], [2, count, 0]]
            }
            (_, &[count, heap, _, part]) if has("into") => vec![[heap, count, part]],
            (_, &[heap, _, part]) if has("into") => vec![[heap, 0, part]],
            (Rules::Grundy(_), &[heap, part]) => vec![[heap, 0, part]],
            (Rules::Octal(..) | Rules::Lasker, &[heap, count, part]) => vec![[heap, count, part]],
            (_, [_, _, ..]) if numbers.len().is_multiple_of(2) => {
                // Words say the amount first: "take 2 from heap 1".
                let heap = usize::from(is_in_words);
                numbers.chunks(2).map(|pair| [pair[heap], pair[1 - heap], 0]).collect()
            }
            _ => return None,
        })
    }

    /// The legal move that the line means, in short or in the words of [`describe`](Self::describe).
    /// With one heap, its number may be left out.
    pub fn parse_move(&self, position: &Position, line: &str) -> Result<Move> {
        let misread = || format!("type {}; or hint, undo or quit", self.syntax());
        let requests = self.requests(position, line).with_context(misread)?;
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
