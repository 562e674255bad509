//! Past the brute force, the lost sizes are the published ones (OEIS A036685).

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, moves_in_one};

const LOST: [u64; 41] = [
    1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270, 273, 276, 282, 285, 288, 316, 334, 337, 340, 346, 359,
    362, 365, 386, 389, 392, 566, 630, 633, 636, 639, 673, 676, 682, 685, 923, 926, 929, 932, 1222,
];

fn parse(input: &mut Strict) -> Vec<u64> {
    (0..input.line_of(1..=100_000)).map(|_| input.line_of(1..=1_000_000)).collect()
}

fn answer(heaps: &[u64]) -> String {
    let splits = |heap: u64| {
        (1..heap).filter(move |part| 2 * part < heap).map(move |part| [part, heap - part])
    };
    let mut brute = Brute::new(|heaps: &Vec<u64>| moves_in_one(heaps, splits));
    lines(heaps.iter().map(|&heap| {
        if agreed((heap <= 26).then(|| brute.wins(&vec![heap])), !LOST.contains(&heap)) {
            "first"
        } else {
            "second"
        }
    }))
}

fn games(rng: &mut Rng, count: u64, heap: fn(&mut Rng) -> u64) -> String {
    format!("{count}\n{}", lines((0..count).map(|_| heap(rng))))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 8, |rng| rng.within(1..=26)))
        .generator("random", |rng| games(rng, 200, |rng| rng.within(1..=3000)))
        .generator("boundary", |rng| {
            games(rng, 200, |rng| rng.choose(&LOST) + rng.choose(&[0, 0, 1, 3]))
        })
        .generator("max", |rng| games(rng, 100_000, |rng| rng.within(1..=1_000_000)))
        .run();
}
