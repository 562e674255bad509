//! Prints each word again.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let word = input.read_bytes();
        output.bytes(&word);
        output.line("");
    }
}
