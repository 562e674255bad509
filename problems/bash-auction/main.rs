//! The Bash game as an auction: every winning first bid.

use grundy::games::bash;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while !input.is_at_end() {
        let target = input.read_within(1..=1099);
        let most = input.read_within(1..=1099);
        match bash::winning_move(target, most) {
            _ if target <= most => output.line((target..=most).collect::<Vec<_>>()),
            Some(bid) => output.line(bid),
            None => output.line("none"),
        }
    }
}
