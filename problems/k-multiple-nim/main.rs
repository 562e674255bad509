//! Take at most k times the last move: the least winning first move.

use grundy::games::multiple_nim;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for case in 1..=input.read::<usize>() {
        let heap = input.read_within(1..=u64::MAX);
        let factor = input.read_within(1..=100_000);
        match multiple_nim::winning_move(heap, heap - 1, factor) {
            Some(count) => output.line(format_args!("Case {case}: {count}")),
            None => output.line(format_args!("Case {case}: lose")),
        }
    }
}
