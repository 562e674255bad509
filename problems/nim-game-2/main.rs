//! Several Bash games side by side.

use grundy::games::{bash, sum};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let heaps: Vec<u64> = input.read_list();
        output.line(if sum::outcome(heaps.iter().map(|&heap| bash::grundy(heap, 3))).is_win() {
            "first"
        } else {
            "second"
        });
    }
}
