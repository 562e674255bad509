//! Wrong: takes every heap above 1000 as won.

use grundy::games::Octal;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let mut game = Octal::grundys_game();
    for _ in 0..input.read::<usize>() {
        let heap = input.read_within(1..=1_000_000);
        let is_lost = heap <= 1000 && game.grundy(heap) == Ok(0);
        output.line(if is_lost { "second" } else { "first" });
    }
}
