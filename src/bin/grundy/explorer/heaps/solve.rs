//! Who wins a position, why, and how.

use super::amounts::Amounts;
use super::moves::{Move, leaving};
use super::rules::{Ending, Explorer, Position, Rules};
use super::solution::{Solution, why_sum};
use anyhow::Result;
use grundy::games::{
    Outcome, Split, Take, euclid, fibonacci_nim, lasker, moore, nim, staircase, sum, wythoff,
};

impl Explorer {
    pub fn solve(&mut self, position: &Position) -> Result<Solution> {
        if self.ending == Ending::Misere {
            return self.solve_misere(position);
        }
        let heaps = &position.heaps[..];
        let values = self.heap_values(heaps)?;
        let winning_move = self.normal_winning_move(position, &values)?;
        let outcome = if winning_move.is_some() { Outcome::Win } else { Outcome::Loss };
        let mut why = self.rules.reason(position);
        let mut grundy = winning_move.is_none().then_some(0);
        if values.is_empty() {
            grundy = self.small_value(position).or(grundy);
        } else {
            grundy = Some(sum::grundy(values.iter().copied()));
            why += &format!(". {}", why_sum(&values));
        }
        Ok(Solution { outcome, grundy, winning_move, why })
    }

    fn normal_winning_move(&mut self, position: &Position, values: &[u64]) -> Result<Option<Move>> {
        let heaps = &position.heaps[..];
        let take = |Take { heap, count }| vec![(heap, [heaps[heap] - count, 0])];
        let split = |Split { heap, parts }| vec![(heap, parts)];
        let pair = |(a, b)| leaving(position, &[a, b]);
        Ok(match &mut self.rules {
            Rules::Bash(_) => nim::winning_move(values).map(take),
            Rules::Subtract(amounts) => winning_amount(amounts, heaps, values)?.map(take),
            Rules::Octal(_, game) | Rules::Grundy(game) => game.winning_move(heaps)?.map(split),
            Rules::Lasker => lasker::winning_move(heaps).map(split),
            Rules::Staircase => staircase::winning_move(heaps).map(take),
            Rules::Wythoff => wythoff::winning_move(heaps[0], heaps[1]).map(pair),
            Rules::Euclid => euclid::winning_move(heaps[0], heaps[1]).map(pair),
            Rules::Fibonacci => {
                let count = fibonacci_nim::winning_move(heaps[0], position.most);
                count.map(|count| take(Take { heap: 0, count }))
            }
            Rules::Moore(most) => {
                moore::winning_move(heaps, *most).map(|after| leaving(position, &after))
            }
        })
    }
}

fn winning_amount(amounts: &mut Amounts, heaps: &[u64], values: &[u64]) -> Result<Option<Take>> {
    if let Some(Take { heap, count: lowering }) = nim::winning_move(values) {
        for count in amounts.within(heaps[heap]).to_vec() {
            if amounts.grundy(heaps[heap] - count)? == values[heap] - lowering {
                return Ok(Some(Take { heap, count }));
            }
        }
    }
    Ok(None)
}

impl Rules {
    fn reason(&self, position: &Position) -> String {
        let heaps = &position.heaps;
        let fixed = match self {
            Rules::Bash(u64::MAX) => "A heap's Grundy value is its size",
            Rules::Bash(most) => {
                return format!("A heap's Grundy value is its size modulo {}", most + 1);
            }
            Rules::Subtract(_) | Rules::Octal(..) | Rules::Grundy(_) => BY_MEX,
            Rules::Lasker => LASKER,
            Rules::Staircase => "Stairs 1, 3, 5, ... act as Nim heaps, and the others do not count",
            Rules::Wythoff => return why_wythoff(heaps[0].abs_diff(heaps[1])),
            Rules::Euclid => EUCLID,
            Rules::Fibonacci => return why_fibonacci(position),
            Rules::Moore(most) => return why_moore(heaps, *most),
        };
        fixed.to_owned()
    }
}

const LASKER: &str =
    "A heap's Grundy value is its size, with 3 and 4, 7 and 8, and so on exchanged";
const EUCLID: &str = "The mover wins when neither heap is empty, and they are equal or their ratio is above φ = 1.618...";
const BY_MEX: &str = "A heap's Grundy value is the least that no move from it reaches";

fn why_wythoff(gap: u64) -> String {
    let pair =
        wythoff::losing_pair(gap).map_or("beyond 64 bits".to_owned(), |pair| format!("{pair:?}"));
    format!(
        "The lost pairs are (⌊dφ⌋, ⌊dφ⌋ + d). Here the difference d is {gap}, and that pair is {pair}"
    )
}

fn why_fibonacci(position: &Position) -> String {
    let mut left = position.heaps[0];
    let mut terms = Vec::new();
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
