//! Past the brute force, the lost positions are the words of the extended Hamming code: an even
//! number of heads, whose places balance in every binary digit.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, lines, spaced};
use std::collections::BTreeSet;

const FARTHEST: u64 = 100_000_000;

fn parse(input: &mut Strict) -> Vec<BTreeSet<u64>> {
    let mut cases = Vec::new();
    while !input.is_at_end() {
        let count = input.line_of(0..=100);
        let places = if count > 0 { input.line(count, 0..=FARTHEST) } else { Vec::new() };
        cases.push(places.into_iter().collect());
    }
    cases
}

fn answer(cases: &[BTreeSet<u64>]) -> String {
    let mut brute = Brute::new(|&row: &u32| {
        let turns = (1..512_u32).filter(|turned| turned.count_ones() <= 3);
        // The rightmost coin turned is a head exactly when the row gets smaller.
        turns.map(|turned| row ^ turned).filter(|&after| after < row).collect()
    });
    lines(cases.iter().map(|heads| {
        let is_small = heads.iter().all(|&place| place < 9);
        let brute_force =
            is_small.then(|| !brute.wins(&heads.iter().map(|place| 1 << place).sum()));
        let is_codeword =
            heads.len() % 2 == 0 && is_balanced(&Vec::from_iter(heads.iter().copied()));
        if agreed(brute_force, is_codeword) { "Yes" } else { "No" }
    }))
}

/// Half end in the place that balances the others.
fn cases(rng: &mut Rng, count: u64, most: u64, last: u64) -> String {
    let mut text = String::new();
    for _ in 0..count {
        let mut places = rng.list(0..=most - 1, 0..=last);
        if rng.one_in(2) {
            places.push(places.iter().fold(0, |total, place| total ^ place).min(FARTHEST));
        }
        text += &format!("{}\n", places.len());
        if !places.is_empty() {
            text += &format!("{}\n", spaced(places));
        }
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| cases(rng, 8, 6, 7))
        .generator("random", |rng| cases(rng, 40, 20, 500))
        .generator("max", |rng| cases(rng, 2000, 100, FARTHEST))
        .run();
}
