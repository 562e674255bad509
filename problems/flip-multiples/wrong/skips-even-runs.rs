//! Wrong: a run of an even number of equal values is passed over, though its first is an option.

use grundy::games::{mex, sum};
use grundy::io::{Input, Output};
use std::collections::HashMap;

fn value(quotient: u64, known: &mut HashMap<u64, u64>) -> u64 {
    if let Some(&value) = known.get(&quotient) {
        return value;
    }
    let mut totals = vec![0];
    let mut first = 2;
    while first <= quotient {
        let last = quotient / (quotient / first);
        if (last - first) % 2 == 0 {
            totals.push(totals[totals.len() - 1] ^ value(quotient / first, known));
        }
        first = last + 1;
    }
    known.insert(quotient, mex(totals));
    known[&quotient]
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let cells: u64 = input.read();
    let mut known = HashMap::new();
    for _ in 0..input.read::<u32>() {
        let values =
            input.read_list::<u64>().into_iter().map(|cell| value(cells / cell, &mut known));
        output.line(if sum::outcome(values).is_win() { "Yes" } else { "No" });
    }
}
