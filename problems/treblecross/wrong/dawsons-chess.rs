//! Wrong: rules out only one cell on each side of a cross.

use grundy::games::Octal;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let cells: u64 = input.read_within(3..=2000);

    let mut game = Octal::new("0.137").expect("the code is valid");
    output.line(if game.grundy(cells) == Ok(0) { 2 } else { 1 });
}
