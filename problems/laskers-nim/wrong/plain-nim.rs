//! Wrong: assumes that splitting changes nothing.

use grundy::games::sum;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let heaps = (0..input.read::<usize>()).map(|_| input.read::<u32>().into());
        output.line(if sum::outcome(heaps).is_win() { "Alice" } else { "Bob" });
    }
}
