//! Fibonacci Nim: the least winning first move.

use grundy::games::fibonacci_nim;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let heap = input.read_within(1..=u64::MAX);
    output.line(fibonacci_nim::winning_move(heap, heap).unwrap_or(heap));
}
