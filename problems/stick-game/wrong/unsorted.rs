//! Wrong: stops at the first move that is too large, without sorting the moves.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let largest: usize = input.read();
    let moves: Vec<usize> = input.read_list();
    let mut wins = vec![false; largest + 1];
    for heap in 1..=largest {
        wins[heap] =
            moves.iter().take_while(|&&count| count <= heap).any(|count| !wins[heap - count]);
        output.print(if wins[heap] { 'W' } else { 'L' });
    }
}
