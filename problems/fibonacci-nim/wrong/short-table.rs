//! Wrong: the table stops at 10^9, short of the last two Fibonacci numbers in range.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let mut table = vec![1_u32, 2];
    while let next @ 0..=1_000_000_000 = table[table.len() - 2] + table[table.len() - 1] {
        table.push(next);
    }
    while let Some(heap @ 1..) = input.try_read::<u32>() {
        output.line(if table.contains(&heap) { "Second win" } else { "First win" });
    }
}
