//! Wrong: takes `0 0` for the end of the input.

use grundy::games::wythoff;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((a, b)) = input.try_read().filter(|&pair| pair != (0, 0)) {
        output.line(if wythoff::outcome(a, b).is_win() { "1" } else { "0" });
    }
}
