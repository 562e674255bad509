//! Wrong: takes F times F to be F + 1.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        output.line(product(input.read(), input.read(), 32));
    }
}

fn product(a: u64, b: u64, half: u32) -> u64 {
    if a.min(b) <= 1 {
        return a * b;
    }
    let mask = (1 << half) - 1;
    let inner = half / 2;
    let low = product(a & mask, b & mask, inner);
    let high = product(a >> half, b >> half, inner);
    ((product(a >> half ^ a & mask, b >> half ^ b & mask, inner) ^ low) << half) ^ low ^ high
}
