//! The brute force reaches every input.

use grundy::kit::{Kit, Rng, Strict, lines, spaced};

type Game = (u64, Vec<u64>);

fn parse(input: &mut Strict) -> Game {
    let count = input.number(1..=100);
    let heap = input.line_of(1..=100_000);
    let moves = input.line(count, 1..=heap);
    input.require(moves.windows(2).all(|pair| pair[0] < pair[1]), "moves in increasing order");
    (heap, moves)
}

fn outcomes(top: u64, moves: &[u64]) -> Vec<bool> {
    let mut wins: Vec<bool> = Vec::new();
    for heap in 0..=top {
        wins.push(moves.iter().any(|&count| count <= heap && !wins[(heap - count) as usize]));
    }
    wins
}

fn answer((heap, moves): &Game) -> String {
    lines([if outcomes(*heap, moves)[*heap as usize] { "First" } else { "Second" }])
}

/// Half the time, the heap is the last lost one that is allowed.
fn game(rng: &mut Rng, count: u64, reach: u64, top: u64) -> String {
    let mut moves = rng.distinct(count, 1..=reach);
    moves.sort_unstable();
    let lost = outcomes(top, &moves).iter().rposition(|wins| !wins).filter(|_| rng.one_in(2));
    format!("{count} {}\n{}\n", lost.map_or(top, |heap| reach.max(heap as u64)), spaced(moves))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| game(rng, 2, 7, 20))
        .generator("random", |rng| game(rng, 10, 100, 5000))
        .generator("max", |rng| game(rng, 100, 5000, 100_000))
        .run();
}
