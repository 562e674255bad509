//! Past the brute force, a heap is set digit by digit to balance the others.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_small, moves_in_one, spaced};

fn parse(input: &mut Strict) -> Vec<u64> {
    let count = input.line_of(1..=500_000);
    input.line(count, 0..=1_000_000_000)
}

fn answer(heaps: &[u64]) -> String {
    let after =
        |&(index, left): &(usize, u64)| [&heaps[..index], &[left], &heaps[index + 1..]].concat();
    let mut brute = Brute::new(|heaps: &Vec<u64>| moves_in_one(heaps, |heap| (0..heap).map(Some)));
    let mut moves =
        (0..heaps.len()).flat_map(|index| (0..heaps[index]).map(move |left| (index, left)));
    let by_rules = is_small(heaps).then(|| moves.find(|it| !brute.wins(&after(it))));

    let ones: Vec<u64> =
        (0..30).map(|digit| heaps.iter().map(|heap| heap >> digit & 1).sum()).collect();
    let balancing =
        |heap: u64| (0..30).map(|digit| ((ones[digit] - (heap >> digit & 1)) % 2) << digit).sum();
    let by_digits = heaps
        .iter()
        .map(|&heap| balancing(heap))
        .enumerate()
        .find(|&(index, left)| left < heaps[index]);
    match agreed(by_rules, by_digits) {
        Some((index, left)) => {
            format!("{} {}\n{}\n", heaps[index] - left, index + 1, spaced(after(&(index, left))))
        }
        None => "lose\n".to_string(),
    }
}

fn game(rng: &mut Rng, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let mut heaps = rng.list(len, 0..=top);
    if rng.one_in(3) {
        heaps[0] = heaps[1..].iter().fold(0, |total, heap| total ^ heap).min(top);
    }
    format!("{}\n{}\n", heaps.len(), spaced(heaps))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| game(rng, 1..=4, 9))
        .generator("random", |rng| game(rng, 1..=100, 1_000_000_000))
        .generator("max", |rng| game(rng, 500_000..=500_000, 1_000_000_000))
        .run();
}
