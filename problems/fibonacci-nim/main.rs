//! Fibonacci Nim: the first move may not take the whole heap.

use grundy::games::fibonacci_nim;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(heap @ 1..) = input.try_read::<u64>() {
        let outcome = fibonacci_nim::outcome(heap, heap - 1);
        output.line(if outcome.is_win() { "First win" } else { "Second win" });
    }
}
