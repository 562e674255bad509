//! Wrong: the usual formula. POJ accepts it, but the product can round up to an integer.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let phi = (1.0 + 5_f64.sqrt()) / 2.0;
    while let Some((a, b)) = input.try_read::<(u64, u64)>() {
        output.line(u8::from(a.min(b) != (a.abs_diff(b) as f64 * phi) as u64));
    }
}
