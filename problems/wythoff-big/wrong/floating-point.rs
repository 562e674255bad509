//! Wrong: a double holds too few digits of the golden ratio.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let (a, b): (u64, u64) = input.read();
        output.line(if a.min(b) != (a.abs_diff(b) as f64 * (1.0 + 5_f64.sqrt()) / 2.0) as u64 {
            'A'
        } else {
            'B'
        });
    }
}
