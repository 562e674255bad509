//! Staircase Nim, in which stair 1 is the ground.

use grundy::games::staircase;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let stairs = input.read_list();
        let above_ground = stairs.get(1..).unwrap_or_default();
        output.line(if staircase::outcome(above_ground).is_win() { "first" } else { "second" });
    }
}
