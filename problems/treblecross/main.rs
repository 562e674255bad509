//! Treblecross: three crosses in a row win.

use grundy::games::Octal;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let cells: u64 = input.read_within(3..=2000);
    // With a spare cell at each end, a safe cross claims three cells.
    let mut game = Octal::new("0.007").expect("the code is valid");
    output.line(if game.grundy(cells + 2) == Ok(0) { 2 } else { 1 });
}
