//! The misère Bash game: whoever reaches N loses.

use grundy::games::bash;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((heap, most)) = input.try_read().filter(|&game| game != (0, 0)) {
        output.line(if bash::misere_outcome(heap, most).is_win() { "Tang" } else { "Jiang" });
    }
}
