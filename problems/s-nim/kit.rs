//! Past the brute force, Grundy values are tabulated from their definition.

use grundy::kit::{
    Brute, Kit, Rng, Strict, agreed, counted, is_balanced, is_small, least_missing, lines,
    moves_in_one,
};

struct Case {
    moves: Vec<u64>,
    positions: Vec<Vec<u64>>,
}

fn parse(input: &mut Strict) -> Vec<Case> {
    let mut cases = Vec::new();
    while !input.skip_line("0") {
        let moves = input.counted_line(1..=100, 1..=10_000);
        let positions =
            (0..input.line_of(1..=100)).map(|_| input.counted_line(1..=100, 0..=10_000));
        cases.push(Case { moves, positions: positions.collect() });
    }
    cases
}

fn options(moves: &[u64], heap: u64) -> impl Iterator<Item = u64> + '_ {
    moves.iter().filter_map(move |&count| heap.checked_sub(count))
}

fn tabulate(moves: &[u64], top: u64) -> Vec<u64> {
    let mut table: Vec<u64> = Vec::new();
    for heap in 0..=top {
        table.push(least_missing(options(moves, heap).map(|left| table[left as usize])));
    }
    table
}

fn letters(Case { moves, positions }: &Case) -> String {
    let table = tabulate(moves, *positions.iter().flatten().max().unwrap_or(&0));
    let mut brute =
        Brute::new(|heaps: &Vec<u64>| moves_in_one(heaps, |heap| options(moves, heap).map(Some)));
    let letter = |heaps: &Vec<u64>| {
        let values: Vec<u64> = heaps.iter().map(|&heap| table[heap as usize]).collect();
        if agreed(is_small(heaps).then(|| brute.wins(heaps)), !is_balanced(&values)) {
            'W'
        } else {
            'L'
        }
    };
    positions.iter().map(letter).collect()
}

fn answer(cases: &[Case]) -> String {
    lines(cases.iter().map(letters))
}

/// `count` cases, each with lists of `len` items, and moves up to a random one of `reaches`.
fn cases(
    rng: &mut Rng,
    count: u64,
    len: std::ops::RangeInclusive<u64>,
    reaches: &[u64],
    top: u64,
) -> String {
    let case = |_| {
        let reach = rng.choose(reaches);
        let moves = rng.list(len.clone(), 1..=reach);
        let positions = rng.within(len.clone());
        let table = tabulate(&moves, top);
        // Random positions are seldom lost, so the first heap often cancels the others.
        let heaps = lines((0..positions).map(|_| {
            let mut heaps = rng.list(len.clone(), 0..=top);
            let others = heaps[1..].iter().fold(0, |total, &heap| total ^ table[heap as usize]);
            if let Some(heap) =
                table.iter().rposition(|&value| value == others).filter(|_| rng.one_in(2))
            {
                heaps[0] = heap as u64;
            }
            counted(&heaps)
        }));
        format!("{}\n{positions}\n{heaps}", counted(&moves))
    };
    (0..count).map(case).collect::<String>() + "0\n"
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| cases(rng, 3, 1..=4, &[3, 7], 10))
        .generator("random", |rng| cases(rng, 10, 1..=15, &[10, 100, 1000], 10_000))
        .generator("boundary", |rng| {
            // With most of the small moves, values pass 64.
            let count = rng.within(90..=100);
            let moves = counted(&rng.distinct(count, 1..=100));
            format!(
                "{moves}\n100\n{}0\n",
                lines((0..100).map(|_| counted(&rng.list(1..=2, 0..=200))))
            )
        })
        .generator("max", |rng| cases(rng, 20, 100..=100, &[200, 1000, 10_000], 10_000))
        .run();
}
