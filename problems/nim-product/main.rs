//! Nim products of 64-bit numbers.

use grundy::games::nimber::Multiplier;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let multiplier = Multiplier::new();
    let count = input.read::<u32>() as usize;
    let mut results = Vec::new();
    input.read_batches(2 * count, |numbers| {
        results.resize(numbers.len() / 2, 0);
        multiplier.products(numbers, &mut results);
        output.lines(&results);
    });
}
