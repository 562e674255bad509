//! S-Nim with one set of moves: a line of W and L.

use grundy::games::{Subtraction, sum};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let moves: Vec<u64> =
        (0..input.read::<usize>()).map(|_| input.read_within(1..=10_000)).collect();
    let mut game = Subtraction::new(&moves);
    for _ in 0..input.read::<usize>() {
        let heaps = (0..input.read::<usize>()).map(|_| input.read_within(0..=10_000));
        let values = heaps.map(|heap| game.grundy(heap).expect("such heaps are within reach"));
        output.print(if sum::outcome(values).is_win() { 'W' } else { 'L' });
    }
    output.line("");
}
