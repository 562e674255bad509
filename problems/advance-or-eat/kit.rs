//! Past the brute force, each column gets the simplest number between its best options, found by
//! walking down the tree of numbers in fixed point.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines};
use std::collections::HashMap;

const ONE: i64 = 1 << 40;

/// From the top.
type Column = Vec<u8>;

fn parse(input: &mut Strict) -> Vec<Column> {
    let size = input.line_of(1..=8);
    let rows = input.grid(size, size, "WB.");
    (0..rows.len()).map(|column| rows.iter().map(|row| row.as_bytes()[column]).collect()).collect()
}

fn options(column: &[u8], own: u8) -> Vec<Column> {
    let mut options = Vec::new();
    for (row, &piece) in column.iter().enumerate() {
        let mut after = column.to_vec();
        if piece == own && row > 0 && column[row - 1] == b'.' {
            after.swap(row - 1, row);
        } else if piece != own {
            after[row] = b'.';
        }
        if after != column {
            options.push(after);
        }
    }
    options
}

fn turns((columns, mover): &(Vec<Column>, u8)) -> Vec<(Vec<Column>, u8)> {
    let mut positions = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        for option in options(column, *mover) {
            let mut after = columns.clone();
            after[index] = option;
            positions.push((after, b'W' + b'B' - mover));
        }
    }
    positions
}

fn value(column: Column, known: &mut HashMap<Column, i64>) -> i64 {
    if let Some(&value) = known.get(&column) {
        return value;
    }
    let low = options(&column, b'W')
        .into_iter()
        .map(|option| value(option, known))
        .max()
        .unwrap_or(i64::MIN);
    let high = options(&column, b'B')
        .into_iter()
        .map(|option| value(option, known))
        .min()
        .unwrap_or(i64::MAX);
    assert!(low < high, "the column is not a number");
    let mut number = 0;
    let mut step = ONE;
    while number <= low || number >= high {
        let toward = if number <= low { 1 } else { -1 };
        // Whole steps lead away from 0. From the first turn back, each is half the last.
        if step < ONE || toward * number < 0 {
            step /= 2;
        }
        assert!(step > 0, "the number needs more places");
        number += toward * step;
    }
    known.insert(column, number);
    number
}

fn total(columns: &[Column]) -> i64 {
    let mut known = HashMap::new();
    columns.iter().map(|column| value(column.clone(), &mut known)).sum()
}

fn answer(columns: &[Column]) -> String {
    let pieces = columns.concat().iter().filter(|&&cell| cell != b'.').count();
    let is_small = pieces * columns.len() <= 28;
    let brute_force = is_small.then(|| Brute::new(turns).wins(&(columns.to_vec(), b'W')));
    lines([if agreed(brute_force, total(columns) > 0) { "Takahashi" } else { "Snuke" }])
}

/// The closest contest among some random boards.
fn board(rng: &mut Rng, size: u64, cells: &str, tries: u64) -> String {
    let mut random = |_| -> Vec<Column> {
        (0..size).map(|_| rng.string(size..=size, cells).into_bytes()).collect()
    };
    let columns = (0..tries).map(&mut random).min_by_key(|columns| total(columns).abs()).unwrap();
    let row = |row: usize| columns.iter().map(|column| char::from(column[row])).collect::<String>();
    format!("{size}\n{}", lines((0..columns.len()).map(row)))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| {
            let size = rng.within(1..=4);
            board(rng, size, "..WB", 3)
        })
        .generator("random", |rng| board(rng, 6, ".WB", 20))
        .generator("max", |rng| board(rng, 8, ".WB", 30))
        .generator("max-full", |rng| board(rng, 8, ".WBWBWB", 30))
        .run();
}
