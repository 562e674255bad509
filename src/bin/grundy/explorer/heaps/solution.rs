//! What is known of a position.

use super::moves::Move;
use grundy::games::{Outcome, sum};

pub struct Solution {
    pub outcome: Outcome,
    pub grundy: Option<u64>,
    pub winning_move: Option<Move>,
    pub why: String,
}

pub fn why_sum(values: &[u64]) -> String {
    let terms: Vec<String> = values.iter().map(u64::to_string).collect();
    let total = sum::grundy(values.iter().copied());
    let sum = if values.len() > 1 {
        format!("The values give {} = {total}", terms.join(" ^ "))
    } else {
        format!("The value is {total}")
    };
    sum + if total == 0 { ", and every move changes that" } else { ", and a move can make it 0" }
}
