//! Past the brute force, heaps are written as sums of Fibonacci numbers.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines};

const LARGEST: u64 = 1_000_000_000;

fn parse(input: &mut Strict) -> Vec<(u64, u64)> {
    let pair =
        || (!input.is_at_end()).then(|| (input.number(0..=LARGEST), input.line_of(0..=LARGEST)));
    std::iter::from_fn(pair).collect()
}

/// 1, 2, 3, 5, ...
const FIBONACCI: [u64; 48] = {
    let mut terms = [1; 48];
    let mut index = 1;
    while index < 48 {
        terms[index] = terms[index - 1] + terms[index.saturating_sub(2)];
        index += 1;
    }
    terms
};

/// The places of the terms in the number's Zeckendorf sum, from the highest.
fn zeckendorf(mut number: u64) -> Vec<usize> {
    let mut places = Vec::new();
    for place in (0..47).rev() {
        if FIBONACCI[place] <= number {
            number -= FIBONACCI[place];
            places.push(place);
        }
    }
    places
}

/// The sum with each term replaced by the next Fibonacci number.
fn shifted(number: u64) -> u64 {
    zeckendorf(number).iter().map(|place| FIBONACCI[place + 1]).sum()
}

/// A pair is lost when the smaller heap's sum ends at an even place and the larger is its shift.
fn is_lost(low: u64, high: u64) -> bool {
    zeckendorf(low).last().unwrap_or(&0) % 2 == 0 && shifted(low) == high
}

fn answer(games: &[(u64, u64)]) -> String {
    let mut brute = Brute::new(|&(a, b): &(u64, u64)| {
        let both = (1..=a.min(b)).map(|count| (a - count, b - count));
        (0..a).map(|left| (left, b)).chain((0..b).map(|left| (a, left))).chain(both).collect()
    });
    lines(games.iter().map(|&(a, b)| {
        u8::from(agreed(
            (a.max(b) <= 200).then(|| brute.wins(&(a, b))),
            !is_lost(a.min(b), a.max(b)),
        ))
    }))
}

/// The lost pair with this difference, or a pair beside it, in either order.
fn near_lost(rng: &mut Rng, gap: u64) -> String {
    let low = shifted(gap - 1) + rng.choose(&[0, 1, 1, 1, 2]);
    let mut pair = [low, low + gap];
    rng.shuffle(&mut pair);
    format!("{} {}", pair[0].min(LARGEST), pair[1].min(LARGEST))
}

fn games(rng: &mut Rng, count: u64, top: u64) -> String {
    lines((0..count).map(|_| match rng.within(1..=top * 38 / 100) {
        _ if rng.one_in(3) => format!("{} {}", rng.within(0..=top), rng.within(0..=top)),
        gap => near_lost(rng, gap),
    }))
}

/// Differences made of large Fibonacci numbers, whose multiple of phi is nearly an integer.
fn boundary(rng: &mut Rng) -> String {
    lines((0..100).map(|_| {
        let gap = rng.list(1..=3, 34..=38).iter().map(|&place| FIBONACCI[place as usize]).sum();
        near_lost(rng, gap)
    }))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 8, 30))
        .generator("random", |rng| games(rng, 200, LARGEST))
        .generator("boundary", boundary)
        .generator("max", |rng| games(rng, 100_000, LARGEST))
        .run();
}
