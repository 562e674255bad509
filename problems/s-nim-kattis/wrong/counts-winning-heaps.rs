//! Wrong: knows only whether each heap is won, so any two won heaps seem to cancel.

use grundy::games::Subtraction;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let outcomes = Subtraction::new(&input.read_list()).outcomes(10_000);
    for _ in 0..input.read::<usize>() {
        let won =
            input.read_list::<usize>().iter().filter(|&&heap| outcomes[heap].is_win()).count();
        output.print(if won % 2 == 1 { 'W' } else { 'L' });
    }
    output.line("");
}
