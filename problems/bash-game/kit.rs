//! The brute force reaches every input.

use grundy::kit::{Brute, Kit, Rng, Strict, lines};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    (0..input.line_of(1..=100)).map(|_| input.line(2, 1..=1000)).collect()
}

fn answer(games: &[Vec<u64>]) -> String {
    lines(games.iter().map(|game| {
        let mut brute = Brute::new(|&heap: &u64| (heap.saturating_sub(game[1])..heap).collect());
        if brute.wins(&game[0]) { "first" } else { "second" }
    }))
}

/// Heaps are often at or beside a multiple of `most + 1`.
fn games(rng: &mut Rng, count: u64, top: u64) -> String {
    let game = |_| {
        let heap = rng.within(1..=top);
        let most = rng.within(1..=top) / rng.within(1..=4);
        let most = most.max(1);
        let aimed = (heap - heap % (most + 1) + rng.choose(&[0, 0, 1, most])).clamp(1, top);
        format!("{} {most}", if rng.one_in(4) { heap } else { aimed })
    };
    format!("{count}\n{}", lines((0..count).map(game)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 5, 12))
        .generator("random", |rng| games(rng, 40, 200))
        .generator("max", |rng| games(rng, 100, 1000))
        .run();
}
