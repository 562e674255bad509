//! Wrong: assumes that each player takes a whole step of Euclid's algorithm.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((a, b)) = input.try_read::<(u64, u64)>().filter(|&pair| pair != (0, 0)) {
        output.line(if steps(a.min(b), a.max(b)) % 2 == 1 { "Stan wins" } else { "Ollie wins" });
    }
}

fn steps(low: u64, high: u64) -> u32 {
    if low == 0 { 0 } else { 1 + steps(high % low, low) }
}
