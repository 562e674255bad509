//! The Bash game: name the winner.

use grundy::games::bash;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let (heap, most) = input.read();
        output.line(if bash::outcome(heap, most).is_win() { "first" } else { "second" });
    }
}
