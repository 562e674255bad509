//! Turning Corners: toggle the four corners of a rectangle of lights.

use grundy::games::nimber::Multiplier;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let multiplier = Multiplier::new();
    for _ in 0..input.read::<u32>() {
        let mut total = 0;
        for _ in 0..input.read::<u32>() {
            total ^= multiplier.product(input.read(), input.read());
        }
        output.line(if total != 0 { "Have a try, lxhgww." } else { "Don't waste your time." });
    }
}
