//! Wrong: plays as if k were always 2.

use grundy::games::fibonacci_nim;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for case in 1..=input.read::<usize>() {
        let (heap, _): (u64, u64) = input.read();
        match fibonacci_nim::winning_move(heap, heap - 1) {
            Some(count) => output.line(format_args!("Case {case}: {count}")),
            None => output.line(format_args!("Case {case}: lose")),
        }
    }
}
