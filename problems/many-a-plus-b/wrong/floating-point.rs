//! Wrong: a double has only 53 bits.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        output.line((input.read::<f64>() + input.read::<f64>()) as u64);
    }
}
