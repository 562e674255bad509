//! Past the brute force, forced moves are followed until a player has a choice.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};

const LARGEST: u64 = (1 << 31) - 1;

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    std::iter::from_fn(|| (!input.skip_line("0 0")).then(|| input.line(2, 1..=LARGEST))).collect()
}

fn wins(low: u64, high: u64) -> bool {
    low == high || high >= 2 * low || !wins(high - low, low)
}

fn answer(games: &[Vec<u64>]) -> String {
    let mut brute = Brute::new(|&(low, high): &(u64, u64)| {
        let rests = (1..=high.checked_div(low).unwrap_or(0)).map(|times| high - times * low);
        rests.map(|rest| (rest.min(low), rest.max(low))).collect()
    });
    lines(games.iter().map(|pair| {
        let low = pair[0].min(pair[1]);
        let high = pair[0].max(pair[1]);
        if agreed((high <= 500).then(|| brute.wins(&(low, high))), wins(low, high)) {
            "Stan wins"
        } else {
            "Ollie wins"
        }
    }))
}

fn games(rng: &mut Rng, count: u64, top: u64) -> String {
    lines((0..count).map(|_| spaced(rng.list(2..=2, 1..=top)))) + "0 0\n"
}

/// Long runs of forced moves.
fn boundary(rng: &mut Rng) -> String {
    let game = |_| {
        let start = (rng.within(1..=9), rng.within(1..=9));
        let pairs = std::iter::successors(Some(start), |&(low, high)| Some((high, low + high)));
        let (low, high) = pairs.take_while(|pair| pair.1 <= LARGEST).last().unwrap_or(start);
        spaced([high, low])
    };
    lines((0..50).map(game)) + "0 0\n"
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 10, 40))
        .generator("random", |rng| games(rng, 100, LARGEST))
        .generator("boundary", boundary)
        .generator("max", |rng| games(rng, 100_000, LARGEST))
        .run();
}
