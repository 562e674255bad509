//! Nim products of 64-bit numbers.

use grundy::games::nimber::Multiplier;
use grundy::io::{Input, Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let multiplier = Multiplier::new();
    let (count, mut results) = (input.read::<u32>() as usize, Vec::new());
    input.read_batches(2 * count, |numbers| {
        results.clear();
        results.extend(numbers.chunks_exact(2).map(|pair| multiplier.product(pair[0], pair[1])));
        output.lines(&results);
    });
}
