//! Wrong: pairs the pieces from the left, which fails when there is an odd number.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let mut cells: Vec<u32> = input.read_list();
        cells.sort_unstable();
        let total = cells.chunks_exact(2).fold(0, |total, pair| total ^ (pair[1] - pair[0] - 1));
        output.line(if total != 0 { "Georgia will win" } else { "Bob will win" });
    }
}
