//! Sums are taken and printed by `std`'s 128-bit integers.

use grundy::kit::{Kit, Rng, Strict, lines};

const LARGEST: u64 = 1_000_000_000_000_000_000;

fn parse(input: &mut Strict) -> Vec<(u64, u64)> {
    (0..input.line_of(1..=1_000_000))
        .map(|_| (input.number(0..=LARGEST), input.line_of(0..=LARGEST)))
        .collect()
}

fn pairs(rng: &mut Rng, count: u64, number: fn(&mut Rng) -> u64) -> String {
    format!("{count}\n{}", lines((0..count).map(|_| format!("{} {}", number(rng), number(rng)))))
}

fn answer(pairs: &[(u64, u64)]) -> String {
    lines(pairs.iter().map(|&(a, b)| u128::from(a) + u128::from(b)))
}

fn of_any_length(rng: &mut Rng) -> u64 {
    rng.within(0..=LARGEST) / 10_u64.pow(rng.within(0..=18) as u32)
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| pairs(rng, 5, |rng| rng.within(0..=20)))
        .generator("random", |rng| pairs(rng, 100, of_any_length))
        .generator("boundary", |rng| {
            pairs(rng, 100, |rng| 10_u64.pow(rng.within(0..=18) as u32) - rng.within(0..=1))
        })
        .generator("max", |rng| pairs(rng, 1_000_000, |rng| rng.within(0..=LARGEST)))
        .generator("max-mixed", |rng| pairs(rng, 1_000_000, of_any_length))
        .run();
}
