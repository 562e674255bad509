//! Pieces slide left along a strip: staircase Nim on the gaps, from the right.

use grundy::games::staircase;
use grundy::io::{Input, Output};
use std::collections::BTreeSet;

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        // Cell 0 stands for the edge of the strip.
        let mut taken = BTreeSet::from([0_u64]);
        for _ in 0..input.read::<usize>() {
            if !taken.insert(input.read()) {
                input.reject("a free cell, from 1 up");
            }
        }
        let pairs = taken.iter().rev().zip(taken.iter().rev().skip(1));
        let gaps: Vec<u64> = pairs.map(|(right, left)| right - left - 1).collect();
        output.line(if staircase::outcome(&gaps).is_win() {
            "Georgia will win"
        } else {
            "Bob will win"
        });
    }
}
