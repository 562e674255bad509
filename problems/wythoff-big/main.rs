//! Wythoff's game on heaps of up to 10^18.

use grundy::games::wythoff;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let (a, b): (u64, u64) = input.read();
        output.line(if wythoff::outcome(a, b).is_win() { 'A' } else { 'B' });
    }
}
