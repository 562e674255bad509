//! Past the brute force, a light's value comes from a table of 16 by 16 made by the rules, and the
//! law that F times F is F + F/2 for F = 16 and F = 256.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, least_missing, lines};
use std::collections::BTreeSet;

type Lights = BTreeSet<(u64, u64)>;

fn parse(input: &mut Strict) -> Vec<Lights> {
    let mut cases = Vec::new();
    for _ in 0..input.line_of(1..=100) {
        let count = input.line_of(0..=1000);
        let lights: Lights =
            (0..count).map(|_| (input.number(1..=10_000), input.line_of(1..=10_000))).collect();
        input.require(lights.len() as u64 == count, "different lights");
        cases.push(lights);
    }
    cases
}

fn nearer(x: u64, y: u64) -> impl Iterator<Item = (u64, u64)> {
    (0..x).flat_map(move |a| (0..y).map(move |b| (a, b)))
}

fn moves(lit: &Lights) -> Vec<Lights> {
    let mut positions = Vec::new();
    for &(x, y) in lit {
        for (a, b) in nearer(x, y) {
            let corners = [(x, y), (a, y), (x, b), (a, b)].into_iter();
            positions.push(lit ^ &corners.filter(|&(x, y)| x > 0 && y > 0).collect());
        }
    }
    positions
}

fn value(x: u64, y: u64, bits: u32, small: &[u64]) -> u64 {
    if bits == 4 {
        return small[(16 * x + y) as usize];
    }
    let half = bits / 2;
    let times = |a, b| value(a, b, half, small);
    let [x_high, x_low, y_high, y_low] = [x >> half, x % (1 << half), y >> half, y % (1 << half)];
    let high = times(x_high, y_high);
    let middle = high ^ times(x_high, y_low) ^ times(x_low, y_high);
    (middle << half) ^ times(x_low, y_low) ^ times(high, 1 << (half - 1))
}

fn answer(cases: &[Lights]) -> String {
    let mut small = Vec::new();
    for (x, y) in nearer(16, 16) {
        let at = |x: u64, y: u64| small[(16 * x + y) as usize];
        let least = least_missing(nearer(x, y).map(|(a, b)| at(a, y) ^ at(x, b) ^ at(a, b)));
        small.push(least);
    }
    let mut brute = Brute::new(moves);
    lines(cases.iter().map(|lit| {
        let brute_force = lit.iter().all(|&(x, y)| x.max(y) <= 3).then(|| brute.wins(lit));
        let values: Vec<u64> = lit.iter().map(|&(x, y)| value(x, y, 16, &small)).collect();
        if agreed(brute_force, !is_balanced(&values)) {
            "Have a try, lxhgww."
        } else {
            "Don't waste your time."
        }
    }))
}

/// Three lights of a line cancel if their other coordinates do. Half the cases get one more.
fn cases(rng: &mut Rng, count: u64, triples: u64, last: u64) -> String {
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let mut lit = Lights::new();
        for _ in 0..triples {
            let [x, a, b] = [(); 3].map(|()| rng.within(1..=last));
            let triple = if rng.one_in(2) {
                [(x, a), (x, b), (x, a ^ b)]
            } else {
                [(a, x), (b, x), (a ^ b, x)]
            };
            if (1..=last).contains(&(a ^ b)) {
                lit = &lit ^ &triple.into();
            }
        }
        if lit.is_empty() || rng.one_in(2) {
            lit.insert((rng.within(1..=last), rng.within(1..=last)));
        }
        text += &format!("{}\n{}", lit.len(), lines(lit.iter().map(|(x, y)| format!("{x} {y}"))));
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| cases(rng, 6, 2, 3))
        .generator("random", |rng| cases(rng, 20, 5, 300))
        .generator("max", |rng| cases(rng, 100, 333, 10_000))
        .run();
}
