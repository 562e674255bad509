//! Past the brute force, values come from the definition for heaps up to 4, and rise by 4 every 4.

use grundy::kit::{
    Brute, Kit, Rng, Strict, agreed, is_balanced, least_missing, lines, moves_in_one, spaced,
};

const LARGEST: u64 = (1 << 31) - 1;

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let games = input.line_of(1..=100);
    let game = |_| {
        let count = input.line_of(1..=1_000_000);
        input.line(count, 1..=LARGEST)
    };
    (0..games).map(game).collect()
}

fn options(heap: u64) -> impl Iterator<Item = [u64; 2]> {
    (0..heap).map(|left| [left, 0]).chain((1..heap).map(move |part| [part, heap - part]))
}

fn valuation() -> impl Fn(&u64) -> u64 {
    let mut table: Vec<u64> = Vec::new();
    for heap in 0..=4 {
        table
            .push(least_missing(options(heap).map(|[a, b]| table[a as usize] ^ table[b as usize])));
    }
    move |heap| table[1 + (*heap as usize - 1) % 4] + (heap - 1) / 4 * 4
}

fn answer(games: &[Vec<u64>]) -> String {
    let parts = |heap| options(heap).map(|parts| parts.into_iter().filter(|&part| part > 0));
    let mut brute = Brute::new(|heaps: &Vec<u64>| moves_in_one(heaps, parts));
    let value = valuation();
    lines(games.iter().map(|heaps| {
        let by_rules = (heaps.iter().sum::<u64>() <= 22).then(|| brute.wins(heaps));
        if agreed(by_rules, !is_balanced(&heaps.iter().map(&value).collect::<Vec<_>>())) {
            "Alice"
        } else {
            "Bob"
        }
    }))
}

/// The first heap often cancels the others.
fn games(rng: &mut Rng, count: u64, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let value = valuation();
    let game = |_| {
        let mut heaps = rng.list(len.clone(), 1..=top);
        if rng.one_in(2) {
            heaps[0] = value(&heaps[1..].iter().fold(0, |total, heap| total ^ value(heap)).max(1))
                .min(top);
        }
        format!("{}\n{}", heaps.len(), spaced(heaps))
    };
    format!("{count}\n{}", lines((0..count).map(game)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 8, 1..=3, 9))
        .generator("random", |rng| games(rng, 40, 1..=10, LARGEST))
        .generator("max", |rng| games(rng, 1, 1_000_000..=1_000_000, LARGEST / 2))
        .generator("max-games", |rng| games(rng, 100, 10_000..=10_000, LARGEST))
        .run();
}
