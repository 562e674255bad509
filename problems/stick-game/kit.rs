//! The brute force reaches every input.

use grundy::kit::{Kit, Rng, Strict, spaced};
use std::collections::BTreeSet;

fn parse(input: &mut Strict) -> (u64, Vec<u64>) {
    let largest = input.number(1..=1_000_000);
    let count = input.line_of(1..=100);
    let moves = input.line(count, 1..=largest);
    input.require(moves.iter().collect::<BTreeSet<_>>().len() == moves.len(), "distinct moves");
    input.require(moves.contains(&1), "1 among the moves");
    (largest, moves)
}

fn answer((largest, moves): &(u64, Vec<u64>)) -> String {
    let mut wins = vec![false];
    for heap in 1..=*largest {
        wins.push(moves.iter().any(|&count| count <= heap && !wins[(heap - count) as usize]));
    }
    wins[1..].iter().map(|&wins| if wins { 'W' } else { 'L' }).chain(['\n']).collect()
}

fn game(rng: &mut Rng, largest: u64, count: u64, reach: u64) -> String {
    let mut moves = rng.distinct(count - 1, 2..=reach);
    moves.push(1);
    rng.shuffle(&mut moves);
    format!("{largest} {count}\n{}\n", spaced(moves))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| game(rng, 20, 3, 9))
        .generator("random", |rng| game(rng, 2000, 20, 300))
        .generator("max", |rng| game(rng, 1_000_000, 100, 1_000_000))
        .generator("max-short", |rng| game(rng, 1_000_000, 100, 400))
        .generator("max-odd", |_| format!("1000000 100\n{}\n", spaced((1..200).step_by(2))))
        .run();
}
