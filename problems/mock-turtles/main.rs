//! Mock Turtles: turn one to three coins. Print `Yes` if the first player loses.

use grundy::games::{coins, sum};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while !input.is_at_end() {
        let mut heads: Vec<u32> = input.read_list();
        heads.sort_unstable();
        heads.dedup();
        let values = heads.iter().map(|&place| coins::mock_turtles(u64::from(place) + 1));
        output.line(if sum::outcome(values).is_win() { "No" } else { "Yes" });
    }
}
