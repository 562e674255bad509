//! Wrong: looks only at the run above the last cell of the diagonal.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let count = input.read_within(1..=10_000_000);
    let mut piles: Vec<usize> = (0..count).map(|_| input.read_within(1..=usize::MAX)).collect();
    piles.sort_unstable_by(|a, b| b.cmp(a));
    // The last cell of the diagonal, and how many more cells lie above it.
    let corner = (0..count).take_while(|&index| piles[index] > index).count() - 1;
    let above = piles[corner] - corner - 1;
    output.line(if above % 2 == 1 { "First" } else { "Second" });
}
