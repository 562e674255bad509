//! Past the brute force, each pair's length is tabulated over all its moves: the longest way to
//! win, or else the shortest way to lose.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines};

/// The larger heap first.
type Pair = (usize, usize);

fn ordered(p: usize, q: usize) -> Pair {
    (p.max(q), p.min(q))
}

fn parse(input: &mut Strict) -> Vec<Vec<Pair>> {
    let mut cases = Vec::new();
    while !input.is_at_end() {
        let count = input.line_of(1..=1000);
        let pair = |_| ordered(input.number(1..=1000) as usize, input.line_of(1..=1000) as usize);
        cases.push((0..count).map(pair).collect());
        input.require(cases.len() <= 100, "at most 100 cases");
    }
    cases
}

fn options((large, small): Pair) -> impl Iterator<Item = Pair> {
    (1..=large / small).map(move |times| ordered(large - times * small, small))
}

/// Games that are over are dropped.
fn turns(games: &[Pair]) -> Vec<Vec<Pair>> {
    let mut positions = if games.is_empty() { Vec::new() } else { vec![Vec::new()] };
    for &game in games {
        let mut longer = Vec::new();
        for option in options(game) {
            let kept = if option.1 > 0 { vec![option] } else { Vec::new() };
            longer.extend(positions.iter().map(|others| [&others[..], &kept].concat()));
        }
        positions = longer;
    }
    positions
}

fn answer(cases: &[Vec<Pair>]) -> String {
    let top = cases.iter().flatten().map(|pair| pair.0).max().unwrap_or(0);
    let mut lengths = vec![vec![0_u8; top + 1]; top + 1];
    for large in 1..=top {
        for small in 1..=large {
            let reached: Vec<u8> = options((large, small)).map(|(p, q)| lengths[p][q]).collect();
            let longest_win = reached.iter().filter(|&length| length % 2 == 0).max();
            lengths[large][small] = 1 + longest_win.or(reached.iter().min()).unwrap();
        }
    }
    let mut brute = Brute::new(|games: &Vec<Pair>| turns(games));
    lines(cases.iter().map(|games| {
        let is_small = games.len() <= 3 && games.iter().all(|pair| pair.0 <= 21);
        let longest = games.iter().map(|&(p, q)| lengths[p][q]).max().unwrap();
        if agreed(is_small.then(|| brute.wins(games)), longest % 2 == 1) { "MM" } else { "GG" }
    }))
}

fn cases(rng: &mut Rng, count: u64, games: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let mut text = String::new();
    for _ in 0..count {
        let size = rng.within(games.clone());
        let pairs =
            lines((0..size).map(|_| format!("{} {}", rng.within(1..=top), rng.within(1..=top))));
        text += &format!("{size}\n{pairs}");
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| cases(rng, 6, 1..=3, 21))
        .generator("random", |rng| cases(rng, 40, 1..=8, 1000))
        .generator("max", |rng| cases(rng, 100, 1000..=1000, 1000))
        .run();
}
