//! Past the brute force, the binary digits of the heaps are counted.

use grundy::kit::{
    Brute, Kit, Rng, Strict, agreed, is_balanced, is_small, lines, moves_in_one, spaced,
};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let games = input.line_of(1..=474);
    let game = |_| {
        let count = input.line_of(1..=47);
        input.line(count, 1..=4747)
    };
    (0..games).map(game).collect()
}

fn answer(games: &[Vec<u64>]) -> String {
    // Taking the last sweet loses, which is the same as its not being allowed.
    let mut brute = Brute::new(|heaps: &Vec<u64>| {
        let moves = moves_in_one(heaps, |heap| (0..heap).map(Some));
        moves.into_iter().filter(|after| after.iter().sum::<u64>() > 0).collect()
    });
    lines(games.iter().map(|heaps| {
        let by_digits = if heaps.iter().any(|&heap| heap > 1) {
            !is_balanced(heaps)
        } else {
            heaps.len() % 2 == 0
        };
        if agreed(is_small(heaps).then(|| brute.wins(heaps)), by_digits) {
            "John"
        } else {
            "Brother"
        }
    }))
}

/// Some have only heaps of 1, and many have XOR 0.
fn games(rng: &mut Rng, count: u64, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let game = |_| {
        let top = rng.choose(&[1, 2, top, top]);
        let mut heaps = rng.list(len.clone(), 1..=top);
        if rng.one_in(2) {
            heaps[0] = heaps[1..].iter().fold(0, |total, heap| total ^ heap).clamp(1, top);
        }
        format!("{}\n{}", heaps.len(), spaced(heaps))
    };
    format!("{count}\n{}", lines((0..count).map(game)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 8, 1..=4, 7))
        .generator("random", |rng| games(rng, 40, 1..=20, 4747))
        .generator("max", |rng| games(rng, 474, 46..=47, 4747))
        .run();
}
