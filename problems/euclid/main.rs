//! Euclid's game.

use grundy::games::euclid;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((a, b)) = input.try_read::<(u64, u64)>().filter(|&pair| pair != (0, 0)) {
        output.line(if euclid::outcome(a, b).is_win() { "Stan wins" } else { "Ollie wins" });
    }
}
