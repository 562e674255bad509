//! Past the brute force, each number that is at least both its neighbours is fused with them.
//! What is left falls and then rises, and there the larger end is always best.

use grundy::kit::{Kit, Rng, Strict, agreed, spaced};
use std::ops::RangeInclusive;

const MOST: i64 = 1_000_000_000;

fn parse(input: &mut Strict) -> Vec<i64> {
    let count = input.line_of(1..=5000);
    input.signed_line(count, -MOST..=MOST)
}

/// The mover's sum.
fn by_every_play(numbers: &[i64]) -> i64 {
    if numbers.is_empty() {
        return 0;
    }
    let others = by_every_play(&numbers[1..]).min(by_every_play(&numbers[..numbers.len() - 1]));
    numbers.iter().sum::<i64>() - others
}

fn by_fusing(numbers: &[i64]) -> i64 {
    let mut fused = Vec::new();
    for &number in numbers {
        fused.push(number);
        while let [.., before, peak, after] = fused[..] {
            if peak < before.max(after) {
                break;
            }
            fused.truncate(fused.len() - 3);
            fused.push(before - peak + after);
        }
    }
    fused.sort_unstable();
    let lead = fused.iter().fold(0, |lead, number| number - lead);
    (numbers.iter().sum::<i64>() + lead) / 2
}

fn answer(numbers: &[i64]) -> String {
    let brute_force = (numbers.len() <= 16).then(|| by_every_play(numbers));
    format!("{}\n", agreed(brute_force, by_fusing(numbers)))
}

fn list(rng: &mut Rng, len: RangeInclusive<u64>, range: RangeInclusive<i64>) -> String {
    let numbers = rng.signed_list(len, range);
    format!("{}\n{}\n", numbers.len(), spaced(&numbers))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| list(rng, 1..=12, -9..=9))
        .generator("random", |rng| list(rng, 50..=200, -MOST..=MOST))
        .generator("max", |rng| list(rng, 5000..=5000, -MOST..=MOST))
        .generator("max-positive", |rng| list(rng, 4999..=4999, MOST / 2..=MOST))
        .run();
}
