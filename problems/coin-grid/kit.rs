//! Past the brute force, the coins are sorted into classes that cancel in pairs: the inner coins of
//! a diagonal, with the edge coins whose distance from the corner ends in that many one bits.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, lines};
use std::collections::BTreeMap;

type Grid = Vec<Vec<bool>>;

fn parse(input: &mut Strict) -> Vec<Grid> {
    let mut grids = Vec::new();
    for _ in 0..input.line_of(1..=50) {
        let rows = input.number(1..=100);
        let columns = input.line_of(1..=100);
        let faces = input.grid(rows, columns, "HT");
        grids
            .push(faces.iter().map(|row| row.bytes().map(|face| face == b'T').collect()).collect());
    }
    grids
}

/// The sets that can be flipped, as bits. The highest bit of each is its corner.
fn flippable(cells: usize, columns: usize) -> Vec<u32> {
    let touch = |a: usize, b: usize| {
        (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns) == 1
    };
    let is_allowed = |&set: &u32| {
        let mut members: Vec<usize> = (0..cells).filter(|cell| set >> cell & 1 == 1).collect();
        let mut reached = members.split_off(members.len() - 1);
        let is_corner = members.iter().all(|cell| cell % columns <= reached[0] % columns);
        while let Some(next) = members.iter().position(|&a| reached.iter().any(|&b| touch(a, b))) {
            reached.push(members.remove(next));
        }
        is_corner && members.is_empty()
    };
    (1..1 << cells).filter(is_allowed).collect()
}

fn by_search(grid: &Grid) -> bool {
    let faces = grid.concat();
    let sets = flippable(faces.len(), grid[0].len());
    let mut brute = Brute::new(|&tails: &u32| {
        sets.iter().map(|set| tails ^ set).filter(|&after| after < tails).collect()
    });
    brute.wins(&faces.iter().rev().fold(0, |tails, &is_tail| 2 * tails + u32::from(is_tail)))
}

/// One coin of each class that has an odd number of tails.
fn unpaired(grid: &Grid) -> Vec<(usize, usize)> {
    let mut classes = BTreeMap::new();
    for (row, faces) in grid.iter().enumerate() {
        for column in (0..faces.len()).filter(|&column| faces[column]) {
            let distance = row + column;
            let class =
                if row.min(column) > 0 { distance } else { distance.trailing_ones() as usize };
            if classes.remove(&class).is_none() {
                classes.insert(class, (row, column));
            }
        }
    }
    classes.into_values().collect()
}

fn answer(grids: &[Grid]) -> String {
    lines(grids.iter().map(|grid| {
        let brute_force = (grid.len() * grid[0].len() <= 12).then(|| by_search(grid));
        if agreed(brute_force, !unpaired(grid).is_empty()) { "-_-" } else { "=_=" }
    }))
}

/// Each is lost, or one coin away from that.
fn grids(rng: &mut Rng, count: u64, least: u64, most: [u64; 2]) -> String {
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let [rows, columns] = most.map(|most| rng.within(least..=most));
        let mut grid: Grid =
            (0..rows).map(|_| (0..columns).map(|_| rng.one_in(2)).collect()).collect();
        let mut flipped = unpaired(&grid);
        if rng.one_in(2) {
            flipped.push((rng.within(0..=rows - 1) as usize, rng.within(0..=columns - 1) as usize));
        }
        for (row, column) in flipped {
            grid[row][column] ^= true;
        }
        let letters = |row: &Vec<bool>| {
            row.iter().map(|&is_tail| if is_tail { 'T' } else { 'H' }).collect::<String>()
        };
        text += &format!("{rows} {columns}\n{}", lines(grid.iter().map(letters)));
    }
    text
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| grids(rng, 8, 1, [3, 4]))
        .generator("random", |rng| grids(rng, 20, 1, [12, 12]))
        .generator("max", |rng| grids(rng, 50, 100, [100, 100]))
        .run();
}
