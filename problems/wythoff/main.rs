//! Wythoff's game: print 1 if the first player wins, else 0.

use grundy::games::wythoff;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((a, b)) = input.try_read::<(u64, u64)>() {
        output.line(if wythoff::outcome(a, b).is_win() { "1" } else { "0" });
    }
}
