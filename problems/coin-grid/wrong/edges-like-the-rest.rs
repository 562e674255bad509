//! Wrong: gives the coins of the first row and column 2^(i + j) too.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<u32>() {
        let (rows, columns): (usize, usize) = input.read();
        let mut total = vec![false; rows + columns];
        for row in 0..rows {
            for (column, face) in input.read_bytes().into_iter().enumerate() {
                total[row + column] ^= face == b'T';
            }
        }
        output.line(if total.contains(&true) { "-_-" } else { "=_=" });
    }
}
