//! Past the brute force, the heaps are halved and doubled again.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_small, lines, spaced};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let games = input.line_of(1..=200_000);
    let mut heaps_left = 200_000;
    let game = |_| {
        let count = input.line_of(1..=heaps_left);
        heaps_left -= count;
        input.line(count, 1..=1_000_000_000)
    };
    (0..games).map(game).collect()
}

fn answer(games: &[Vec<u64>]) -> String {
    let mut brute = Brute::new(|heaps: &Vec<u64>| {
        let take = |chosen: u64| {
            (0..).zip(heaps).map(|(index, heap)| heap.checked_sub(chosen >> index & 1)).collect()
        };
        (1..1 << heaps.len()).filter_map(take).collect()
    });
    lines(games.iter().map(|heaps| {
        let by_rules = (heaps.len() <= 5 && is_small(heaps)).then(|| brute.wins(heaps));
        if agreed(by_rules, heaps.iter().map(|heap| heap / 2 * 2).sum::<u64>() < heaps.iter().sum())
        {
            "first"
        } else {
            "second"
        }
    }))
}

/// About half are made lost.
fn games(rng: &mut Rng, count: u64, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let game = |_| {
        let mut heaps = rng.list(len.clone(), 1..=top);
        if rng.one_in(2) {
            for heap in &mut heaps {
                *heap += *heap % 2;
            }
        }
        format!("{}\n{}", heaps.len(), spaced(heaps))
    };
    format!("{count}\n{}", lines((0..count).map(game)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 6, 1..=4, 8))
        .generator("random", |rng| games(rng, 30, 1..=12, 1_000_000_000))
        .generator("max", |rng| games(rng, 1, 200_000..=200_000, 1_000_000_000))
        .generator("max-games", |rng| games(rng, 200_000, 1..=1, 1_000_000_000))
        .run();
}
