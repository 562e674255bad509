//! Players take numbers from either end of a list, each for the largest sum.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let count = input.read_within(1..=1_000_000);
    let numbers: Vec<i64> = (0..count).map(|_| input.read::<i32>().into()).collect();
    // The mover's lead on each run of the current length, by its start.
    let mut leads = numbers.clone();
    for length in 2..=count {
        for start in 0..=count - length {
            let take_first = numbers[start] - leads[start + 1];
            let take_last = numbers[start + length - 1] - leads[start];
            leads[start] = take_first.max(take_last);
        }
    }
    output.line((numbers.iter().sum::<i64>() + leads[0]) / 2);
}
