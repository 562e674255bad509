//! Who wins a position, why, and how.

use super::moves::{Move, leaving};
use super::{Ending, Explorer, Position, Rules};
use anyhow::Result;
use grundy::games::{
    Outcome, Split, Take, bash, euclid, fibonacci_nim, lasker, moore, nim, staircase, sum, wythoff,
};

pub struct Solution {
    pub outcome: Outcome,
    pub grundy: Option<u64>,
    pub winning_move: Option<Move>,
    pub why: String,
}

impl Explorer {
    pub fn solve(&mut self, position: &Position) -> Result<Solution> {
        if self.ending == Ending::Misere {
            return self.solve_misere(position);
        }
        let heaps = &position.heaps[..];
        let take = |Take { heap, count }| vec![(heap, [heaps[heap] - count, 0])];
        let split = |Split { heap, parts }| vec![(heap, parts)];
        let pair = |(a, b)| leaving(position, &[a, b]);
        let values = self.heap_values(heaps)?;
        let (winning_move, rule) = match &mut self.rules {
            Rules::Bash(u64::MAX) => (nim::winning_move(heaps).map(take), "A heap's Grundy value is its size".into()),
            Rules::Bash(most) => (nim::winning_move(&values).map(take), format!("A heap's Grundy value is its size modulo {}", *most + 1)),
            Rules::Subtract(moves, game) => {
                let mut found = None;
                if let Some(Take { heap, count }) = nim::winning_move(&values) {
                    let wins = |taken: &&u64| heaps[heap].checked_sub(**taken).is_some_and(|left| game.grundy(left) == Ok(values[heap] - count));
                    found = moves.iter().find(wins).map(|&count| take(Take { heap, count }));
                }
                (found, BY_MEX.into())
            }
            Rules::Octal(_, game) | Rules::Grundy(game) => (game.winning_move(heaps)?.map(split), BY_MEX.into()),
            Rules::Lasker => (
                lasker::winning_move(heaps).map(split),
                "A heap's Grundy value is its size, with 3 and 4, 7 and 8, and so on exchanged".into(),
            ),
            Rules::Staircase => (staircase::winning_move(heaps).map(take), "Stairs 1, 3, 5, ... act as Nim heaps, and the others do not count".into()),
            Rules::Wythoff => (wythoff::winning_move(heaps[0], heaps[1]).map(pair), why_wythoff(heaps[0].abs_diff(heaps[1]))),
            Rules::Euclid => (
                euclid::winning_move(heaps[0], heaps[1]).map(pair),
                "The mover wins when neither heap is empty, and they are equal or their ratio is above φ = 1.618...".into(),
            ),
            Rules::Fibonacci => (
                fibonacci_nim::winning_move(heaps[0], position.most).map(|count| take(Take { heap: 0, count })),
                why_fibonacci(position),
            ),
            Rules::Moore(most) => (moore::winning_move(heaps, *most).map(|after| leaving(position, &after)), why_moore(heaps, *most)),
        };
        let outcome = if winning_move.is_some() { Outcome::Win } else { Outcome::Loss };
        let (grundy, why) = match values.is_empty() {
            true => (self.small_value(position).or((!outcome.is_win()).then_some(0)), rule),
            false => {
                (Some(sum::grundy(values.iter().copied())), format!("{rule}. {}", why_sum(&values)))
            }
        };
        Ok(Solution { outcome, grundy, winning_move, why })
    }

    /// The values of the independent parts of a position; none if it is not a sum.
    pub(super) fn heap_values(&mut self, heaps: &[u64]) -> Result<Vec<u64>> {
        let heaps = heaps.iter().copied();
        Ok(match &mut self.rules {
            Rules::Bash(most) => heaps.map(|heap| bash::grundy(heap, *most)).collect(),
            Rules::Subtract(_, game) => {
                heaps.map(|heap| game.grundy(heap)).collect::<Result<_, _>>()?
            }
            Rules::Octal(_, game) | Rules::Grundy(game) => {
                heaps.map(|heap| game.grundy(heap)).collect::<Result<_, _>>()?
            }
            Rules::Lasker => heaps.map(lasker::grundy).collect(),
            Rules::Staircase => heaps.step_by(2).collect(),
            Rules::Wythoff | Rules::Euclid | Rules::Fibonacci | Rules::Moore(_) => Vec::new(),
        })
    }
}

const BY_MEX: &str = "A heap's Grundy value is the least that no move from it reaches";

fn why_sum(values: &[u64]) -> String {
    let terms: Vec<String> = values.iter().map(u64::to_string).collect();
    let total = sum::grundy(values.iter().copied());
    let sum = if values.len() > 1 {
        format!("The values give {} = {total}", terms.join(" ^ "))
    } else {
        format!("The value is {total}")
    };
    sum + if total == 0 { ", and every move changes that" } else { ", and a move can make it 0" }
}

fn why_wythoff(gap: u64) -> String {
    let pair =
        wythoff::losing_pair(gap).map_or("beyond 64 bits".to_owned(), |pair| format!("{pair:?}"));
    format!(
        "The lost pairs are (⌊dφ⌋, ⌊dφ⌋ + d). Here the difference d is {gap}, and that pair is {pair}"
    )
}

fn why_fibonacci(position: &Position) -> String {
    let (mut left, mut terms) = (position.heaps[0], Vec::new());
    while let Some(term) = fibonacci_nim::winning_move(left, left) {
        terms.insert(0, term.to_string());
        left -= term;
    }
    let sum = if terms.is_empty() { "empty".to_owned() } else { terms.join(" + ") };
    format!(
        "The mover wins if the least term of the heap's greedy Fibonacci sum may be taken. The sum is {sum}, and at most {} may be",
        position.most
    )
}

fn why_moore(heaps: &[u64], most: usize) -> String {
    let digits = heaps.iter().max().and_then(|largest| largest.checked_ilog2()).unwrap_or(0);
    let counts =
        (0..=digits).rev().map(|digit| heaps.iter().filter(|&heap| heap >> digit & 1 == 1).count());
    format!(
        "A position is lost when each binary digit is set in a multiple of {} heaps. From the highest digit, the counts are {}",
        most as u128 + 1,
        grundy::kit::spaced(counts)
    )
}
