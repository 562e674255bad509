//! Past the brute force, the lost pairs are built greedily from the least unused number.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};
use std::collections::BTreeSet;

const LARGEST: u64 = 1_000_000;

type Pair = (u64, u64);

fn parse(input: &mut Strict) -> Vec<Pair> {
    let mut games = Vec::new();
    while !input.skip_line("0 0") {
        let low = input.number(0..=LARGEST);
        games.push((low, input.line_of(low..=LARGEST)));
    }
    games
}

/// The lost pairs, by difference, that start with a number up to `top`.
fn lost_pairs(top: u64) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = vec![(0, 0)];
    let mut passed = 0;
    for low in 1..=top {
        if pairs.get(passed + 1).map(|pair| pair.1) == Some(low) {
            passed += 1;
        } else {
            pairs.push((low, low + pairs.len() as u64));
        }
    }
    pairs
}

/// On both heaps, then on the smaller, then on the larger.
fn moves(&(a, b): &Pair) -> Vec<Pair> {
    let larger = (0..b).filter(|_| a < b).map(|left| (left.min(a), left.max(a)));
    (1..=a)
        .map(|count| (a - count, b - count))
        .chain((0..a).map(|left| (left, b)))
        .chain(larger)
        .collect()
}

fn answer(games: &[Pair]) -> String {
    let pairs = lost_pairs(games.iter().map(|game| game.1).max().unwrap_or(0));
    let mut brute = Brute::new(moves);
    let find = |side: fn(&Pair) -> u64, heap| {
        pairs.binary_search_by_key(&heap, side).ok().map(|at| pairs[at])
    };
    lines(games.iter().map(|&(a, b)| {
        let both = pairs.get((b - a) as usize).copied().filter(|pair| pair.0 < a);
        let smaller = find(|pair| pair.1, b).filter(|pair| pair.0 < a);
        let larger =
            find(|pair| pair.1, a).or(find(|pair| pair.0, a)).filter(|pair| a < b && pair.1 < b);
        let by_rules = (b <= 100)
            .then(|| moves(&(a, b)).into_iter().filter(|after| !brute.wins(after)).collect());
        let after: Vec<Pair> =
            agreed(by_rules, [both, smaller, larger].into_iter().flatten().collect());
        after.iter().fold(u8::from(!after.is_empty()).to_string(), |text, (x, y)| {
            format!("{text}\n{x} {y}")
        })
    }))
}

/// Each game's first line, with the positions under it.
fn blocks(text: &str) -> Vec<Vec<String>> {
    let mut blocks: Vec<Vec<String>> = Vec::new();
    for line in text.trim_end().lines().map(|line| spaced(line.split_whitespace())) {
        match blocks.last_mut() {
            Some(block) if line.contains(' ') => block.push(line),
            _ => blocks.push(vec![line]),
        }
    }
    blocks
}

fn check(games: &[Pair], output: &str, answer: &str) -> Result<(), String> {
    let found = blocks(output);
    let expected = blocks(answer);
    for ((&(a, b), found), expected) in games.iter().zip(&found).zip(&expected) {
        let keeps_difference = |line: &&String| {
            let heaps: Vec<u64> = line.split(' ').flat_map(str::parse).collect();
            heaps[1] - heaps[0] == b - a
        };
        let is_in_order = expected
            .get(1)
            .filter(keeps_difference)
            .map_or(true, |both| found.get(1) == Some(both));
        if !is_in_order || BTreeSet::from_iter(found) != BTreeSet::from_iter(expected) {
            return Err(format!("for {a} {b}: expected {expected:?}, found {found:?}"));
        }
    }
    if found.len() == expected.len() {
        Ok(())
    } else {
        Err(format!("expected {} answers, found {}", expected.len(), found.len()))
    }
}

fn games(rng: &mut Rng, count: u64, top: u64) -> String {
    let pairs = lost_pairs(top * 6 / 10);
    let game = |_| {
        let (low, high) = pairs[rng.within(1..=pairs.len() as u64 - 1) as usize];
        let other = if rng.one_in(4) { low } else { rng.within(0..=top) };
        spaced([other.min(high), other.max(high)])
    };
    lines((0..count).map(game)) + "0 0\n"
}

fn main() {
    Kit::new(parse, answer)
        .checker(|games, output, answer| check(games, output, answer))
        .generator("small", |rng| games(rng, 8, 30))
        .generator("random", |rng| games(rng, 100, 10_000))
        .generator("max", |rng| games(rng, 20_000, LARGEST))
        .run();
}
