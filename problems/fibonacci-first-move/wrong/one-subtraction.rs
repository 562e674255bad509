//! Wrong: leaves the largest Fibonacci number, even if the opponent can then take it all.

use grundy::io::{Input, Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let heap: u64 = input.read();
    let (mut term, mut next) = (1, 2);
    while next <= heap {
        (term, next) = (next, term + next);
    }
    output.line(if term == heap { heap } else { heap - term });
}
