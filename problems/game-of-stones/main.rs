//! Nim in which no amount may be taken twice from a heap. Print `YES` if the second player wins.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    // A heap's Grundy value is the largest k with 1 + 2 + ... + k within its size.
    let values: Vec<usize> = (0..=10).flat_map(|k| vec![k; k + 1]).collect();
    let mut total = 0;
    for _ in 0..input.read::<u32>() {
        total ^= values[input.read_within(1..=60)];
    }
    output.line(if total == 0 { "YES" } else { "NO" });
}
