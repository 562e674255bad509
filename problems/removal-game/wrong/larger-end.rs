//! Wrong: both players always take the larger end.

use grundy::io::{Input, Output};
use std::collections::VecDeque;

fn main() {
    let mut numbers = VecDeque::from(Input::stdin().read_list::<i64>());
    let mut scores = [0, 0];
    for turn in 0..numbers.len() {
        let is_front_larger = numbers.front() >= numbers.back();
        let taken = if is_front_larger { numbers.pop_front() } else { numbers.pop_back() };
        scores[turn % 2] += taken.unwrap();
    }
    Output::stdout().line(scores[0]);
}
