//! Past the brute force, the binary digits of the even stairs are counted.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, lines, spaced};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let mut stairs_left = 200_000;
    let games = input.line_of(1..=200_000);
    let game = |_| {
        let count = input.line_of(1..=stairs_left);
        stairs_left -= count;
        input.line(count, 0..=1_000_000_000)
    };
    (0..games).map(game).collect()
}

fn moves(stairs: &[u64]) -> Vec<Vec<u64>> {
    let shifts =
        (1..stairs.len()).flat_map(|from| (1..=stairs[from]).map(move |count| (from, count)));
    let shifted = |(from, count): (usize, u64)| {
        let mut after = stairs.to_vec();
        after[from] -= count;
        after[from - 1] += count;
        after
    };
    shifts.map(shifted).collect()
}

fn answer(games: &[Vec<u64>]) -> String {
    let mut brute = Brute::new(|stairs: &Vec<u64>| moves(stairs));
    lines(games.iter().map(|stairs| {
        let even: Vec<u64> = (2..=stairs.len()).step_by(2).map(|stair| stairs[stair - 1]).collect();
        let is_small = stairs.len() <= 6 && stairs.iter().sum::<u64>() <= 18;
        if agreed(is_small.then(|| brute.wins(stairs)), !is_balanced(&even)) {
            "first"
        } else {
            "second"
        }
    }))
}

/// Stair 2 often cancels the other even stairs.
fn games(rng: &mut Rng, count: u64, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let game = |_| {
        let mut stairs = rng.list(len.clone(), 0..=top);
        let others = stairs.iter().skip(3).step_by(2).fold(0, |total, balls| total ^ balls);
        if stairs.len() > 1 && others <= top && rng.one_in(2) {
            stairs[1] = others;
        }
        format!("{}\n{}", stairs.len(), spaced(stairs))
    };
    format!("{count}\n{}", lines((0..count).map(game)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 5, 1..=6, 3))
        .generator("random", |rng| games(rng, 40, 1..=20, 1_000_000_000))
        .generator("max", |rng| games(rng, 1, 200_000..=200_000, 1_000_000_000))
        .generator("max-games", |rng| games(rng, 200_000, 1..=1, 1_000_000_000))
        .generator("max-mixed", |rng| games(rng, 200, 990..=1000, 1_000_000_000))
        .run();
}
