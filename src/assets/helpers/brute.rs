// Prints the right answer, in the simplest way. It only meets small inputs.

#![allow(unused)]

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    todo!("the brute force is not written yet");
}
