//! Sums of pairs of decimals, to six places.

use grundy::io::{Fixed, Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let a = input.read::<f64>();
        let b = input.read::<f64>();
        output.line(Fixed(a + b, 6));
    }
}
