//! Past the brute force, the walk through the sorted piles is searched. It keeps near the diagonal
//! until it meets the edge, since a player who strays can be led back.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};
use std::collections::HashMap;
use std::ops::RangeInclusive;

fn parse(input: &mut Strict) -> Vec<u64> {
    let count = input.line_of(1..=100_000);
    let mut piles = input.line(count, 1..=1_000_000_000);
    piles.sort_unstable_by(|a, b| b.cmp(a));
    piles
}

/// A move that eats the last candy loses, so it is as good as none.
fn moves(piles: &[u64]) -> Vec<Vec<u64>> {
    let lowered = piles.iter().map(|pile| pile - 1).filter(|&pile| pile > 0).collect();
    [piles[1..].to_vec(), lowered].into_iter().filter(|after| !after.is_empty()).collect()
}

/// Whether the mover wins from this cell, which lies inside the shape.
fn wins(piles: &[u64], column: usize, row: u64, known: &mut HashMap<(usize, u64), bool>) -> bool {
    let has = |column: usize, row: u64| piles.get(column).map_or(false, |&pile| pile > row);
    if !has(column + 1, row) {
        return (piles[column] - row) % 2 == 0;
    }
    if !has(column, row + 1) {
        return (piles.partition_point(|&pile| pile > row) - column) % 2 == 0;
    }
    if let Some(&is_won) = known.get(&(column, row)) {
        return is_won;
    }
    let mut steps = vec![(column + 1, row), (column, row + 1)];
    if has(column + 1, row + 1) {
        steps.retain(|&(column, row)| row.abs_diff(column as u64) <= 3);
    }
    let is_won = steps.into_iter().any(|(column, row)| !wins(piles, column, row, known));
    known.insert((column, row), is_won);
    is_won
}

fn answer(piles: &[u64]) -> String {
    let is_small = piles.len() <= 100 && piles[0] <= 100;
    let brute_force =
        is_small.then(|| Brute::new(|piles: &Vec<u64>| moves(piles)).wins(&piles.to_vec()));
    let mut known = HashMap::new();
    // From the far end first, so that it never recurses deeply.
    for column in (0..piles.len()).rev().filter(|&column| piles[column] > column as u64) {
        wins(piles, column, column as u64, &mut known);
    }
    lines([if agreed(brute_force, wins(piles, 0, 0, &mut known)) { "First" } else { "Second" }])
}

fn piles(rng: &mut Rng, count: RangeInclusive<u64>, top: u64) -> String {
    let piles = rng.list(count, 1..=top);
    format!("{}\n{}\n", piles.len(), spaced(&piles))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| piles(rng, 1..=8, 6))
        .generator("random", |rng| piles(rng, 50..=100, 30))
        .generator("max", |rng| piles(rng, 100_000..=100_000, 1_000_000_000))
        .generator("max-square", |rng| piles(rng, 100_000..=100_000, 100_000))
        .generator("max-flat", |rng| piles(rng, 100_000..=100_000, 300))
        .run();
}
