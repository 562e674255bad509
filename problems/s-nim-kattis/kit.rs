//! Past the brute force, Grundy values are tabulated from their definition.

use grundy::kit::{
    Brute, Kit, Rng, Strict, agreed, counted, is_balanced, is_small, least_missing, lines,
    moves_in_one,
};

type Case = (Vec<u64>, Vec<Vec<u64>>);

fn parse(input: &mut Strict) -> Case {
    let moves = input.counted_line(1..=100, 1..=10_000);
    (moves, (0..input.line_of(1..=100)).map(|_| input.counted_line(1..=100, 0..=10_000)).collect())
}

fn answer((moves, positions): &Case) -> String {
    let options = |heap: u64| moves.iter().filter_map(move |&count| heap.checked_sub(count));
    let mut values = Vec::new();
    for heap in 0..=10_000 {
        values.push(least_missing(options(heap).map(|left| values[left as usize])));
    }
    let mut brute =
        Brute::new(|heaps: &Vec<u64>| moves_in_one(heaps, |heap| options(heap).map(Some)));
    let wins = positions.iter().map(|heaps| {
        let values: Vec<u64> = heaps.iter().map(|&heap| values[heap as usize]).collect();
        agreed(is_small(heaps).then(|| brute.wins(heaps)), !is_balanced(&values))
    });
    wins.map(|wins| if wins { 'W' } else { 'L' }).chain(['\n']).collect()
}

fn case(rng: &mut Rng, len: std::ops::RangeInclusive<u64>, reach: u64, top: u64) -> String {
    let moves = rng.list(len.clone(), 1..=reach);
    let count = *len.end();
    format!(
        "{}\n{count}\n{}",
        counted(&moves),
        lines((0..count).map(|_| counted(&rng.list(len.clone(), 0..=top))))
    )
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| case(rng, 1..=4, 6, 10))
        .generator("random", |rng| case(rng, 1..=20, 100, 10_000))
        .generator("max", |rng| case(rng, 100..=100, 10_000, 10_000))
        .generator("max-dense", |rng| case(rng, 100..=100, 100, 10_000))
        .run();
}
