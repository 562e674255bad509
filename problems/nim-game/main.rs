//! Nim: say whether the first player wins.

use grundy::games::nim;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(count) = input.try_read() {
        output.line(if nim::outcome(&input.read_vec(count)).is_win() { "Yes" } else { "No" });
    }
}
