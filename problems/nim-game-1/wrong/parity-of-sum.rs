//! Wrong: adds the heaps in place of taking their XOR.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let heaps: Vec<u64> = input.read_list();
        output.line(if heaps.iter().sum::<u64>() % 2 == 1 { "first" } else { "second" });
    }
}
