//! Flip a connected set of coins, whose bottom right corner must show `T`.

use grundy::games::coins;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<u32>() {
        let rows = input.read_within(1..=100_000);
        let columns = input.read_within(1..=100_000);
        // Every value is a power of two, too large for a number, so their XOR is kept by bits.
        let mut total = vec![false; rows + columns];
        for row in 0..rows {
            let faces = input.read_bytes();
            if faces.len() != columns || faces.iter().any(|face| !b"HT".contains(face)) {
                input.reject(format_args!("{columns} letters, each H or T"));
            }
            for (column, face) in faces.into_iter().enumerate() {
                let mut bit = row + column;
                if row == 0 || column == 0 {
                    bit = coins::ruler(bit as u64 + 1).trailing_zeros() as usize;
                }
                total[bit] ^= face == b'T';
            }
        }
        output.line(if total.contains(&true) { "-_-" } else { "=_=" });
    }
}
