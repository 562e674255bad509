//! Wrong: only the lowest bit of the XOR is the parity of the sum.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while !input.is_at_end() {
        let heaps: Vec<u64> = input.read_list();
        output.line(if heaps.len() == 1 || heaps.iter().sum::<u64>() % 2 == 1 {
            "Yes"
        } else {
            "No"
        });
    }
}
