//! Past the brute force, each term is one more than the largest sum that the earlier ones allow.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};

const LARGEST: u64 = 100_000_000;

fn parse(input: &mut Strict) -> Vec<(u64, u64)> {
    (0..input.line_of(1..=20))
        .map(|_| (input.number(2..=LARGEST), input.line_of(1..=100_000)))
        .collect()
}

fn terms(top: u64, factor: u64) -> Vec<u64> {
    // `largest[i]` is the largest sum of well-spaced terms from among the first i.
    let mut terms = Vec::<u64>::new();
    let mut largest = vec![0];
    let mut usable = 0;
    while largest[terms.len()] < top {
        let term = largest[terms.len()] + 1;
        usable += terms[usable..].iter().take_while(|&below| below * factor < term).count();
        largest.push(term + largest[usable]);
        terms.push(term);
    }
    terms
}

fn answer(games: &[(u64, u64)]) -> String {
    lines((1..).zip(games).map(|(case, &(heap, factor))| {
        let after = |heap: u64, count: u64| (heap - count, (factor * count).min(heap - count));
        let mut brute = Brute::new(|&(heap, most): &(u64, u64)| {
            (1..=most).map(|count| after(heap, count)).collect()
        });
        let by_rules =
            (heap <= 100).then(|| (1..heap).find(|&count| !brute.wins(&after(heap, count))));
        let least = terms(heap, factor)
            .iter()
            .rev()
            .try_fold(heap, |left, &term| {
                if term == left { Err(term) } else { Ok(left.checked_sub(term).unwrap_or(left)) }
            })
            .err();
        match agreed(by_rules, least.filter(|&count| count < heap)) {
            Some(count) => format!("Case {case}: {count}"),
            None => format!("Case {case}: lose"),
        }
    }))
}

/// A third of the heaps are lost ones.
fn games(
    rng: &mut Rng,
    heaps: std::ops::RangeInclusive<u64>,
    factors: std::ops::RangeInclusive<u64>,
) -> String {
    let game = |_| {
        let heap = rng.within(heaps.clone());
        let factor = rng.within(factors.clone());
        spaced([
            if rng.one_in(3) { terms(heap, factor).pop().unwrap_or(heap) } else { heap },
            factor,
        ])
    };
    format!("20\n{}", lines((0..20).map(game)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 2..=60, 1..=5))
        .generator("random", |rng| games(rng, 2..=LARGEST, 1..=1000))
        .generator("max", |rng| games(rng, LARGEST - 1000..=LARGEST, 99_000..=100_000))
        .run();
}
