//! Lasker's Nim: take from a heap, or split it.

use grundy::games::{lasker, sum};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let heaps = (0..input.read::<usize>()).map(|_| input.read::<u32>().into());
        output.line(if sum::outcome(heaps.map(lasker::grundy)).is_win() { "Alice" } else { "Bob" });
    }
}
