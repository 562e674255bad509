//! Wrong: takes the rule for normal play and swaps the winners.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((target @ 1.., most)) = input.try_read::<(u32, u32)>() {
        output.line(if target == 1 || target % (most + 1) != 0 { "Jiang" } else { "Tang" });
    }
}
