//! Nim products of 64-bit numbers.

use grundy::games::nimber::Multiplier;
use grundy::io::{Input, Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let multiplier = Multiplier::new();
    let (count, mut results) = (input.read::<u32>() as usize, Vec::new());
    input.read_batches(2 * count, |numbers| {
        results.resize(numbers.len() / 2, 0);
        multiplier.products(numbers, &mut results);
        output.lines(&results);
    });
}
