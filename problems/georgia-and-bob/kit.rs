//! Past the brute force, the pieces are paired and the binary digits of their gaps counted.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, lines, spaced};

fn parse(input: &mut Strict) -> Vec<Vec<u64>> {
    let games = input.line_of(1..=20);
    let game = |_| {
        let count = input.line_of(1..=1000);
        let mut cells = input.line(count, 1..=10_000);
        cells.sort_unstable();
        input.require(cells.windows(2).all(|pair| pair[0] < pair[1]), "distinct cells");
        cells
    };
    (0..games).map(game).collect()
}

fn moves(cells: &[u64]) -> Vec<Vec<u64>> {
    let mut positions = Vec::new();
    for (piece, &cell) in cells.iter().enumerate() {
        for target in (1..cell).rev().take_while(|target| !cells.contains(target)) {
            positions.push([&cells[..piece], &[target], &cells[piece + 1..]].concat());
        }
    }
    positions
}

fn paired_gaps(sorted: &[u64]) -> Vec<u64> {
    let gap = |pair: &[u64]| if let [left, right] = pair { right - left - 1 } else { pair[0] - 1 };
    sorted.rchunks(2).map(gap).collect()
}

fn answer(games: &[Vec<u64>]) -> String {
    let mut brute = Brute::new(|cells: &Vec<u64>| moves(cells));
    lines(games.iter().map(|cells| {
        let brute = (cells[cells.len() - 1] <= 17).then(|| brute.wins(cells));
        if agreed(brute, !is_balanced(&paired_gaps(cells))) {
            "Georgia will win"
        } else {
            "Bob will win"
        }
    }))
}

/// About half are drawn again until Bob wins.
fn games(rng: &mut Rng, count: u64, len: std::ops::RangeInclusive<u64>, top: u64) -> String {
    let game = |_| {
        let pieces = rng.within(len.clone());
        let mut tries = rng.choose(&[1, 500]);
        loop {
            let mut cells = rng.distinct(pieces, 1..=top);
            let text = format!("{pieces}\n{}", spaced(&cells));
            cells.sort_unstable();
            tries -= 1;
            if tries == 0 || is_balanced(&paired_gaps(&cells)) {
                return text;
            }
        }
    };
    format!("{count}\n{}", lines((0..count).map(game)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| games(rng, 5, 1..=5, 12))
        .generator("random", |rng| games(rng, 20, 1..=50, 500))
        .generator("max", |rng| games(rng, 20, 999..=1000, 10_000))
        .run();
}
