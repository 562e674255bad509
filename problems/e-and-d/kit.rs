//! Past the brute force, a pair of odd heaps has the value 0, and any other has one more than the
//! pair of its halves, rounded up.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, lines, spaced};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let count = input.line_of(1..=20);
    let case = |_| {
        let heaps = input.line_of(2..=20_000);
        input.require(heaps % 2 == 0, "an even number of heaps");
        input.line(heaps, 1..=2_000_000_000)
    };
    (0..count).map(case).collect()
}

fn moves(heaps: &[u64]) -> Vec<Vec<u64>> {
    let mut positions = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        for part in 1..heap {
            let mut after = heaps.to_vec();
            after[index] = part;
            after[index ^ 1] = heap - part;
            positions.push(after);
        }
    }
    positions
}

fn value(a: u64, b: u64) -> u64 {
    if a % 2 == 1 && b % 2 == 1 { 0 } else { 1 + value((a + 1) / 2, (b + 1) / 2) }
}

fn answer(cases: &[Vec<u64>]) -> String {
    let mut brute = Brute::new(|heaps: &Vec<u64>| moves(heaps));
    lines(cases.iter().map(|heaps| {
        let is_small = heaps.len() <= 4 && heaps.iter().all(|&heap| heap <= 16);
        let values: Vec<u64> = heaps.chunks(2).map(|pair| value(pair[0], pair[1])).collect();
        if agreed(is_small.then(|| brute.wins(heaps)), !is_balanced(&values)) {
            "YES"
        } else {
            "NO"
        }
    }))
}

/// Half end in the pair (2^v, 1), whose value v balances the others.
fn cases(rng: &mut Rng, count: u64, pairs: u64, top: u64) -> String {
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let mut heaps = rng.list(2 * pairs..=2 * pairs, 1..=top);
        let total = heaps[2..].chunks(2).fold(0, |total, pair| total ^ value(pair[0], pair[1]));
        if rng.one_in(2) && 1 << total <= top {
            heaps[..2].copy_from_slice(&[1 << total, 1]);
        }
        text += &format!("{}\n{}\n", heaps.len(), spaced(heaps.iter().rev()));
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| cases(rng, 6, 2, 16))
        .generator("random", |rng| cases(rng, 20, 6, 100_000))
        .generator("max", |rng| cases(rng, 20, 10_000, 2_000_000_000))
        .run();
}
