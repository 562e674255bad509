//! Wrong: plays Nim on the odd stairs, as if balls could leave stair 1.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let total =
            input.read_list::<u32>().iter().step_by(2).fold(0, |total, balls| total ^ balls);
        output.line(if total != 0 { "first" } else { "second" });
    }
}
