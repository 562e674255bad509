//! Adds pairs of integers.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();

    let count = input.read::<u32>() as usize;
    let mut results = Vec::new();
    input.read_batches(2 * count, |numbers| {
        results.clear();
        results.extend(
            numbers
                .chunks_exact(2)
                .map(|pair| pair[0].checked_add(pair[1]).unwrap_or_else(|| refuse(pair))),
        );
        output.lines(&results);
    });
}

fn refuse(pair: &[u64]) -> u64 {
    eprintln!("error: {} + {} does not fit 64 bits", pair[0], pair[1]);
    std::process::exit(1)
}
