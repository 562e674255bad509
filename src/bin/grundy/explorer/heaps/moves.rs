//! Moves: listing them, making them, and putting them into words.

use super::rules::{Position, Rules};
use std::iter::once;

/// A change to one heap: its index, and the two parts that are left of it. The second is 0 unless
/// it is split.
pub type Change = (usize, [u64; 2]);
/// In the order of the heaps.
pub type Move = Vec<Change>;

type Lazy<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

impl Rules {
    /// Every legal move, starting with those that take the least.
    pub fn moves<'a>(&'a self, position: &'a Position) -> Lazy<'a, Move> {
        let heaps = &position.heaps;
        let in_one = (0..heaps.len()).flat_map(move |index| {
            self.options(position, index).map(move |parts| vec![(index, parts)])
        });
        match self {
            Rules::Wythoff => {
                let in_both = |count| vec![(0, [heaps[0] - count, 0]), (1, [heaps[1] - count, 0])];
                Box::new(in_one.chain((1..=heaps[0].min(heaps[1])).map(in_both)))
            }
            Rules::Moore(most) => in_several(heaps, 0, *most),
            _ => Box::new(in_one),
        }
    }

    fn options<'a>(&'a self, position: &Position, index: usize) -> Lazy<'a, [u64; 2]> {
        let heap = position.heaps[index];
        let taking = move |most: u64| (1..=most.min(heap)).map(move |count| [heap - count, 0]);
        match self {
            Rules::Bash(most) => Box::new(taking(*most)),
            Rules::Fibonacci => Box::new(taking(position.most)),
            Rules::Wythoff | Rules::Staircase | Rules::Moore(_) => Box::new(taking(heap)),
            Rules::Subtract(amounts) => {
                Box::new(amounts.within(heap).iter().map(move |count| [heap - count, 0]))
            }
            Rules::Octal(_, game) | Rules::Grundy(game) => Box::new(game.options(heap)),
            Rules::Lasker => {
                Box::new(taking(heap).chain((1..=heap / 2).map(move |part| [heap - part, part])))
            }
            Rules::Euclid => {
                let other = position.heaps[1 - index];
                Box::new(
                    (1..=heap.checked_div(other).unwrap_or(0))
                        .map(move |times| [heap - times * other, 0]),
                )
            }
        }
    }

    /// Whether the move is legal. Its heaps must exist, and must hold its parts.
    pub fn allows(&self, position: &Position, changes: &[Change]) -> bool {
        let taken = |&(index, [a, b]): &Change| position.heaps[index] - a - b;
        let only_take = changes.iter().all(|change| change.1[1] == 0 && taken(change) > 0);
        match (self, changes) {
            (Rules::Octal(_, game) | Rules::Grundy(game), &[(index, parts)]) => {
                game.allows(position.heaps[index], parts)
            }
            (Rules::Lasker, [change @ (_, [(1..), (1..)])]) => taken(change) == 0,
            _ if !only_take => false,
            (Rules::Bash(most), [change]) => taken(change) <= *most,
            (Rules::Fibonacci, [change]) => taken(change) <= position.most,
            (Rules::Subtract(amounts), [change]) => amounts.list.contains(&taken(change)),
            (Rules::Euclid, [change]) => {
                taken(change).checked_rem(position.heaps[1 - change.0]) == Some(0)
            }
            (Rules::Wythoff, [first, second]) => taken(first) == taken(second),
            (Rules::Lasker | Rules::Wythoff | Rules::Staircase, [_]) => true,
            (Rules::Moore(most), _) => (1..=*most).contains(&changes.len()),
            _ => false,
        }
    }

    pub fn after(&self, position: &Position, changes: &[Change]) -> Position {
        let Position { mut heaps, mut most } = position.clone();
        for &(index, [left, split]) in changes {
            let taken = std::mem::replace(&mut heaps[index], left) - left - split;
            match self {
                Rules::Staircase if index > 0 => heaps[index - 1] += taken,
                Rules::Fibonacci => most = taken.saturating_mul(2).min(left),
                _ if split > 0 => heaps.insert(index + 1, split),
                _ => {}
            }
        }
        Position { heaps, most }
    }

    /// "take 3 from heap 2".
    pub fn describe(&self, position: &Position, changes: &[Change]) -> String {
        let words = |&(index, [left, split]): &Change| {
            let number = index + 1;
            let taken = position.heaps[index] - left - split;
            match self {
                Rules::Staircase => format!("shift {taken} down from stair {number}"),
                _ if split == 0 => format!("take {taken} from heap {number}"),
                _ if taken == 0 => format!("split heap {number} into {left} and {split}"),
                _ => format!(
                    "take {taken} from heap {number} and split the rest into {left} and {split}"
                ),
            }
        };
        changes.iter().map(words).collect::<Vec<_>>().join(", and ")
    }
}

/// The moves on 1 to `most` of the heaps from index `first` on.
fn in_several(heaps: &[u64], first: usize, most: usize) -> Lazy<'_, Move> {
    let indices = (first..heaps.len()).filter(move |_| most > 0);
    Box::new(indices.flat_map(move |index| {
        (0..heaps[index]).rev().flat_map(move |left| {
            let others = once(Vec::new()).chain(in_several(heaps, index + 1, most - 1));
            others.map(move |others| once((index, [left, 0])).chain(others).collect())
        })
    }))
}

/// The move that takes stones to leave these heaps.
pub fn leaving(position: &Position, heaps: &[u64]) -> Move {
    let changed = (0..heaps.len()).filter(|&index| heaps[index] != position.heaps[index]);
    changed.map(|index| (index, [heaps[index], 0])).collect()
}
