//! Wrong: leaves the largest Fibonacci number, even if the opponent can then take it all.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let heap: u64 = input.read();
    let mut term = 1;
    let mut next = 2;
    while next <= heap {
        (term, next) = (next, term + next);
    }
    output.line(if term == heap { heap } else { heap - term });
}
