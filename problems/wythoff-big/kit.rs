//! Past the brute force, the smaller heap is found with an exact square root.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines, spaced};

const LARGEST: u64 = 1_000_000_000_000_000_000;

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    (0..input.line_of(1..=10_000)).map(|_| input.line(2, 1..=LARGEST)).collect()
}

fn times_phi(gap: u64) -> u64 {
    let square = 5 * u128::from(gap).pow(2);
    let root = (0..63)
        .rev()
        .map(|bit| 1_u128 << bit)
        .fold(0, |root, bit| if (root + bit).pow(2) <= square { root + bit } else { root });
    (gap + root as u64) / 2
}

fn answer(games: &[Vec<u64>]) -> String {
    let mut brute = Brute::new(|&(a, b): &(u64, u64)| {
        let takes = (1..=a.max(b)).flat_map(|count| [(count, 0), (0, count), (count, count)]);
        takes.filter_map(|(x, y)| a.checked_sub(x).zip(b.checked_sub(y))).collect()
    });
    lines(games.iter().map(|heaps| {
        let a = heaps[0];
        let b = heaps[1];
        if agreed(
            (a.max(b) <= 100).then(|| brute.wins(&(a, b))),
            a.min(b) != times_phi(a.abs_diff(b)),
        ) {
            'A'
        } else {
            'B'
        }
    }))
}

/// Lost pairs and their neighbours.
fn games(rng: &mut Rng, count: u64, gap: fn(&mut Rng) -> u64) -> String {
    let game = |_| {
        let gap = gap(rng);
        let low = (times_phi(gap) + rng.choose(&[0, 1, 1, 2]) - 1).max(1);
        let mut heaps = [low, low + gap];
        rng.shuffle(&mut heaps);
        spaced(heaps)
    };
    format!("{count}\n{}", lines((0..count).map(game)))
}

fn fibonacci(rng: &mut Rng) -> u64 {
    (0..rng.within(30..=84)).fold((1, 1), |(last, next), _| (next, last + next)).0
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 8, |rng| rng.within(1..=30)))
        .generator("random", |rng| games(rng, 50, |rng| rng.within(1..=LARGEST / 3)))
        .generator("boundary", |rng| games(rng, 50, fibonacci))
        .generator("max", |rng| games(rng, 10_000, |rng| rng.within(1..=LARGEST / 100 * 38)))
        .run();
}
