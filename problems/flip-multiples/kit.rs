//! Past the brute force, each cell gets a value by the definition. Past that too, each quotient
//! does, with its small multiples taken one by one and the others by their own quotients.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, is_balanced, least_missing, lines, spaced};
use std::collections::{BTreeSet, HashMap};

struct Game {
    cells: u64,
    colourings: Vec<Vec<u64>>,
}

fn parse(input: &mut Strict) -> Game {
    let cells = input.line_of(1..=1_000_000_000);
    let mut colourings = Vec::new();
    for _ in 0..input.line_of(1..=100) {
        let count = input.line_of(1..=100);
        let whites = input.line(count, 1..=cells);
        input.require(BTreeSet::from_iter(&whites).len() == whites.len(), "different cells");
        colourings.push(whites);
    }
    Game { cells, colourings }
}

fn flips(row: u64, cells: u64) -> Vec<u64> {
    let mut rows = Vec::new();
    for white in (1..=cells).filter(|cell| row >> cell & 1 == 1) {
        let mut after = row;
        for multiple in 1..=cells / white {
            after ^= 1 << (multiple * white);
            rows.push(after);
        }
    }
    rows
}

fn by_cell(cells: usize) -> Vec<u64> {
    let mut values = vec![0; cells + 1];
    for cell in (1..=cells).rev() {
        let mut totals = vec![0];
        for multiple in (2 * cell..=cells).step_by(cell) {
            totals.push(totals[totals.len() - 1] ^ values[multiple]);
        }
        values[cell] = least_missing(totals);
    }
    values
}

fn by_quotient(quotient: u64, known: &mut HashMap<u64, u64>) -> u64 {
    if let Some(&value) = known.get(&quotient) {
        return value;
    }
    let root = (1..).take_while(|root| root * root <= quotient).count() as u64;
    let singles = (2..=root).map(|multiple| (quotient / multiple, 1));
    let runs = (1..=quotient / (root + 1))
        .rev()
        .map(|inner| (inner, quotient / inner - root.max(quotient / (inner + 1))));
    let mut reached = 1_u128;
    let mut total = 0;
    for (inner, count) in singles.chain(runs).filter(|&(_, count)| count > 0) {
        let value = by_quotient(inner, known);
        reached |= 1 << (total ^ value);
        total ^= value * (count % 2);
    }
    known.insert(quotient, reached.trailing_ones().into());
    known[&quotient]
}

fn answer(&Game { cells, ref colourings }: &Game) -> String {
    let table = (cells <= 100_000).then(|| by_cell(cells as usize));
    let mut known = HashMap::new();
    let mut brute = Brute::new(|&row: &u64| flips(row, cells));
    lines(colourings.iter().map(|whites| {
        let value = |&cell: &u64| {
            agreed(
                table.as_ref().map(|table| table[cell as usize]),
                by_quotient(cells / cell, &mut known),
            )
        };
        let values: Vec<u64> = whites.iter().map(value).collect();
        let brute_force =
            (cells <= 12).then(|| brute.wins(&whites.iter().map(|cell| 1 << cell).sum()));
        if agreed(brute_force, !is_balanced(&values)) { "Yes" } else { "No" }
    }))
}

/// Cells of every size, since most large ones have the value 1.
fn game(rng: &mut Rng, cells: u64, colourings: u64, most: u64) -> String {
    let mut text = format!("{cells}\n{colourings}\n");
    let digits = u64::from(63 - cells.leading_zeros());
    for _ in 0..colourings {
        let count = rng.within(1..=most);
        let whites: BTreeSet<u64> =
            (0..count).map(|_| (rng.within(1..=cells) >> rng.within(0..=digits)).max(1)).collect();
        text += &format!("{}\n{}\n", whites.len(), spaced(&whites));
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| {
            let cells = rng.within(1..=12);
            game(rng, cells, 10, 5)
        })
        .generator("random", |rng| {
            let cells = rng.within(20..=5000);
            game(rng, cells, 100, 3)
        })
        .generator("max", |rng| game(rng, 1_000_000_000, 100, 100))
        .run();
}
