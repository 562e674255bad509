//! Past the brute force, Grundy values are tabulated from their definition.

use grundy::kit::{
    Brute, Kit, Rng, Strict, agreed, is_balanced, is_small, least_missing, lines, moves_in_one,
    spaced,
};

const MOVES: [u64; 15] = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987];

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    std::iter::from_fn(|| (!input.skip_line("0 0 0")).then(|| input.line(3, 1..=1000))).collect()
}

fn options(heap: u64) -> impl Iterator<Item = u64> {
    MOVES.iter().filter_map(move |&count| heap.checked_sub(count))
}

fn answer(games: &[Vec<u64>]) -> String {
    let mut table: Vec<u64> = Vec::new();
    for heap in 0..=1000 {
        table.push(least_missing(options(heap).map(|left| table[left as usize])));
    }
    let mut brute =
        Brute::new(|heaps: &Vec<u64>| moves_in_one(heaps, |heap| options(heap).map(Some)));
    lines(games.iter().map(|heaps| {
        let values: Vec<u64> = heaps.iter().map(|&heap| table[heap as usize]).collect();
        if agreed(is_small(heaps).then(|| brute.wins(heaps)), !is_balanced(&values)) {
            "Fibo"
        } else {
            "Nacci"
        }
    }))
}

fn games(rng: &mut Rng, count: u64, sizes: std::ops::RangeInclusive<u64>) -> String {
    lines((0..count).map(|_| spaced(rng.list(3..=3, sizes.clone())))) + "0 0 0\n"
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 10, 1..=15))
        .generator("random", |rng| games(rng, 200, 1..=1000))
        .generator("boundary", |rng| games(rng, 200, 980..=1000))
        .generator("max", |rng| games(rng, 20_000, 1..=1000))
        .run();
}
