//! A subtraction game: the outcome of every heap from 1 to n.

use grundy::games::Subtraction;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let largest = input.read_within(1..=1_000_000);
    let count = input.read::<usize>();
    let moves: Vec<u64> = (0..count).map(|_| input.read_within(1..=1_000_000)).collect();
    for outcome in &Subtraction::new(&moves).outcomes(largest)[1..] {
        output.print(if outcome.is_win() { 'W' } else { 'L' });
    }
    output.line("");
}
