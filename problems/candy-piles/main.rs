//! Eat a largest pile, or one candy from every pile. Whoever eats the last candy loses.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let count = input.read_within(1..=10_000_000);
    let mut piles: Vec<usize> = (0..count).map(|_| input.read_within(1..=usize::MAX)).collect();
    piles.sort_unstable_by(|a, b| b.cmp(a));
    // The last cell of the diagonal, and how many more cells lie above it and to its right.
    let corner = (0..count).take_while(|&index| piles[index] > index).count() - 1;
    let above = piles[corner] - corner - 1;
    let beside = piles[corner + 1..].iter().take_while(|&&pile| pile > corner).count();
    output.line(if above % 2 == 1 || beside % 2 == 1 { "First" } else { "Second" });
}
