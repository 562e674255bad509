//! Wrong: multiplies the coordinates as ordinary numbers.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<u32>() {
        let mut total = 0;
        for _ in 0..input.read::<u32>() {
            total ^= input.read::<u64>() * input.read::<u64>();
        }
        output.line(if total != 0 { "Have a try, lxhgww." } else { "Don't waste your time." });
    }
}
