//! Wrong: a place that is named twice cancels out.

use grundy::games::{coins, sum};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while !input.is_at_end() {
        let values =
            input.read_list::<u64>().into_iter().map(|place| coins::mock_turtles(place + 1));
        output.line(if sum::outcome(values).is_win() { "No" } else { "Yes" });
    }
}
