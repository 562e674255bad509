//! Sums of pairs of integers, read and written in the ordinary way.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let a = input.read::<i64>();
        let b = input.read::<i64>();
        output.line(a + b);
    }
}
