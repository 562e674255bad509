//! S-Nim: a line of W and L for each set of moves.

use grundy::games::{Subtraction, sum};
use grundy::io::{Input, Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    while let Some(count @ 1..) = input.try_read::<u64>() {
        let moves: Vec<u64> = (0..count).map(|_| input.read_within(1..=u64::MAX)).collect();
        let mut game = Subtraction::new(&moves);
        for _ in 0..input.read::<usize>() {
            let values = (0..input.read::<usize>()).map(|_| match game.grundy(input.read()) {
                Ok(value) => value,
                Err(error) => input.reject(format_args!("a smaller heap ({error})")),
            });
            output.print(if sum::outcome(values).is_win() { 'W' } else { 'L' });
        }
        output.line("");
    }
}
