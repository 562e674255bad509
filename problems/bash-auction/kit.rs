//! The brute force reaches every input.

use grundy::kit::{Kit, Rng, Strict, lines, spaced};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    std::iter::from_fn(|| (!input.is_at_end()).then(|| input.line(2, 1..=1099))).collect()
}

fn winning_bids(target: usize, most: usize) -> Vec<usize> {
    let is_winning = |wins: &[bool], left: usize, bid: usize| bid >= left || !wins[left - bid];
    let mut wins = vec![false];
    for left in 1..target {
        wins.push((1..=most).any(|bid| is_winning(&wins, left, bid)));
    }
    (1..=most).filter(|&bid| is_winning(&wins, target, bid)).collect()
}

fn answer(auctions: &[Vec<u64>]) -> String {
    lines(auctions.iter().map(|auction| {
        match winning_bids(auction[0] as usize, auction[1] as usize) {
            bids if bids.is_empty() => "none".to_string(),
            bids => spaced(bids),
        }
    }))
}

fn auctions(rng: &mut Rng, count: u64, target: u64, most: u64) -> String {
    lines((0..count).map(|_| spaced([rng.within(1..=target), rng.within(1..=most)])))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| auctions(rng, 8, 12, 6))
        .generator("random", |rng| auctions(rng, 100, 1099, 40))
        .generator("max", |rng| auctions(rng, 1000, 1099, 1099))
        .run();
}
