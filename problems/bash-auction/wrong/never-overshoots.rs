//! Wrong: forgets that a bid past the target wins too.

use grundy::games::bash;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((target, most)) = input.try_read::<(u64, u64)>() {
        match bash::winning_move(target, most) {
            Some(bid) => output.line(bid),
            None => output.line("none"),
        }
    }
}
