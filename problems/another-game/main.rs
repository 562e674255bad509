//! Take a coin from each of some heaps: lost exactly when all are even.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let heaps: Vec<u64> = input.read_list();
        output.line(if heaps.iter().any(|heap| heap % 2 == 1) { "first" } else { "second" });
    }
}
