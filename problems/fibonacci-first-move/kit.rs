//! Past the brute force, the heap is reduced by the largest Fibonacci number below it.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed};

const LARGEST: u64 = 1_000_000_000_000_000;

fn fibonacci() -> impl Iterator<Item = u64> {
    std::iter::successors(Some((1, 2)), |&(last, next)| Some((next, last + next)))
        .map(|pair| pair.0)
        .take(72)
}

fn least_term(heap: u64) -> u64 {
    match fibonacci().filter(|&term| term <= heap).last() {
        Some(term) if term < heap => least_term(heap - term),
        _ => heap,
    }
}

fn answer(&heap: &u64) -> String {
    let after = |heap: u64, count: u64| (heap - count, (2 * count).min(heap - count));
    let mut brute = Brute::new(|&(heap, most): &(u64, u64)| {
        (1..=most).map(|count| after(heap, count)).collect()
    });
    let by_rules = (heap <= 200)
        .then(|| (1..heap).find(|&count| !brute.wins(&after(heap, count))).unwrap_or(heap));
    format!("{}\n", agreed(by_rules, least_term(heap)))
}

/// A few large Fibonacci numbers, so that the answer is large too.
fn boundary(rng: &mut Rng) -> String {
    let terms =
        rng.list(1..=2, 40..=70).into_iter().filter_map(|place| fibonacci().nth(place as usize));
    format!("{}\n", terms.sum::<u64>())
}

fn main() {
    Kit::new(|input: &mut Strict| input.line_of(2..=LARGEST), answer)
        .generator("small", |rng| format!("{}\n", rng.within(2..=200)))
        .generator("random", |rng| format!("{}\n", rng.within(2..=LARGEST)))
        .generator("boundary", boundary)
        .generator("max", |rng| format!("{}\n", LARGEST - rng.within(0..=1000)))
        .run();
}
