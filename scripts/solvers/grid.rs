//! Prints the length of each row of a grid.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        // The compiler would otherwise spare the copy that a real solver needs.
        let row = std::hint::black_box(input.read_bytes());
        output.line(row.len());
    }
}
