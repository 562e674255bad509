//! Past the brute force, it counts the heaps that hold the highest unbalanced digit.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_small, lines, moves_in_one, spaced};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let mut games = Vec::new();
    while !input.skip_line("0") {
        let count = input.line_of(2..=100);
        games.push(input.line(count, 1..=1_000_000));
    }
    games
}

fn answer(games: &[Vec<u64>]) -> String {
    let moves = |heaps: &Vec<u64>| moves_in_one(heaps, |heap| (0..heap).map(Some));
    let mut brute = Brute::new(moves);
    lines(games.iter().map(|heaps| {
        let mut holders =
            (0..20).rev().map(|digit| heaps.iter().filter(|&heap| heap >> digit & 1 == 1).count());
        let by_rules =
            is_small(heaps).then(|| moves(heaps).iter().filter(|after| !brute.wins(after)).count());
        agreed(by_rules, holders.find(|count| count % 2 == 1).unwrap_or(0))
    }))
}

fn games(rng: &mut Rng, count: u64, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let game = |_| {
        let mut heaps = rng.list(len.clone(), 1..=top);
        // The first heap often cancels the high digits of the others, or all of them.
        let others = heaps[1..].iter().fold(0, |total, heap| total ^ heap);
        heaps[0] = (others ^ (heaps[0] >> rng.within(0..=25))).clamp(1, top);
        format!("{}\n{}", heaps.len(), spaced(heaps))
    };
    lines((0..count).map(game)) + "0\n"
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 6, 2..=4, 8))
        .generator("random", |rng| games(rng, 30, 2..=20, 1_000_000))
        .generator("max", |rng| games(rng, 2000, 100..=100, 1_000_000))
        .run();
}
