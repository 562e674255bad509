//! Past the brute force, Gessel's test: n is a Fibonacci number when 5n² ± 4 is a square.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines};

const LARGEST: u64 = (1 << 31) - 1;

fn parse(input: &mut Strict) -> Vec<u64> {
    std::iter::from_fn(|| (!input.skip_line("0")).then(|| input.line_of(2..=LARGEST))).collect()
}

fn is_square(number: u128) -> bool {
    let root = (0..40)
        .rev()
        .map(|bit| 1_u128 << bit)
        .fold(0, |root: u128, bit| if (root + bit).pow(2) <= number { root + bit } else { root });
    root * root == number
}

fn answer(heaps: &[u64]) -> String {
    let mut brute = Brute::new(|&(heap, most): &(u64, u64)| {
        (1..=most.min(heap)).map(|count| (heap - count, 2 * count)).collect()
    });
    lines(heaps.iter().map(|&heap| {
        let middle = 5 * u128::from(heap).pow(2);
        let is_fibonacci = is_square(middle - 4) || is_square(middle + 4);
        let brute = (heap <= 400).then(|| brute.wins(&(heap, heap - 1)));
        if agreed(brute, !is_fibonacci) { "First win" } else { "Second win" }
    }))
}

/// Random heaps are almost never lost, so most are at or beside a Fibonacci number.
fn games(rng: &mut Rng, count: u64, top: u64) -> String {
    let pairs = std::iter::successors(Some((2, 3)), |&(a, b)| Some((b, a + b)));
    let fibonacci: Vec<u64> = pairs.map(|(a, _)| a).take_while(|&term| term <= top).collect();
    let heap = |_| match rng.choose(&fibonacci) + rng.choose(&[0, 1, 1, 2]) - 1 {
        aimed if (2..=top).contains(&aimed) && !rng.one_in(4) => aimed,
        _ => rng.within(2..=top),
    };
    lines((0..count).map(heap)) + "0\n"
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 8, 60))
        .generator("random", |rng| games(rng, 200, LARGEST))
        .generator("max", |rng| games(rng, 50_000, LARGEST))
        .run();
}
