//! Past the brute force, binary digits are counted.

use grundy::kit::{
    Brute, Kit, Rng, Strict, agreed, counted, is_balanced, is_small, lines, moves_in_one,
};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let mut games = Vec::new();
    while !input.is_at_end() {
        games.push(input.counted_line(1..=20, 1..=10_000_000));
    }
    games
}

fn answer(games: &[Vec<u64>]) -> String {
    let mut brute = Brute::new(|heaps: &Vec<u64>| moves_in_one(heaps, |heap| (0..heap).map(Some)));
    lines(games.iter().map(|heaps| {
        if agreed(is_small(heaps).then(|| brute.wins(heaps)), !is_balanced(heaps)) {
            "Yes"
        } else {
            "No"
        }
    }))
}

/// The first heap often cancels the others, or all but one bit of them.
fn games(rng: &mut Rng, count: u64, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    lines((0..count).map(|_| {
        let mut heaps = rng.list(len.clone(), 1..=top);
        let others = heaps[1..].iter().fold(0, |total, heap| total ^ heap);
        let aimed = if rng.one_in(3) { others ^ (1 << rng.within(0..=23)) } else { others };
        if (1..=top).contains(&aimed) {
            heaps[0] = aimed;
        }
        counted(&heaps)
    }))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 5, 1..=4, 7))
        .generator("random", |rng| games(rng, 50, 1..=20, 1000))
        .generator("max", |rng| games(rng, 5000, 20..=20, 10_000_000))
        .run();
}
