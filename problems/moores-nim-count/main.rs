//! Counts the layouts that are won in Moore's Nim on the gaps.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let cells: usize = input.read_within(2..=10_000);
    let pieces = input.read_within(2..=cells.min(100));
    if pieces % 2 == 1 {
        input.reject("an even number");
    }
    let heaps = pieces / 2;
    let most = input.read_within(1..=pieces);
    let empty = cells - pieces;

    let mut choose = vec![[0; 101]; cells + 1];
    choose[0][0] = 1;
    for n in 1..=cells {
        choose[n][0] = 1;
        for k in 1..=pieces {
            choose[n][k] = (choose[n - 1][k - 1] + choose[n - 1][k]) % MODULUS;
        }
    }
    // By their total, the lists of gaps in which every bit is set a multiple of most + 1 times.
    let mut lost = vec![0; empty + 1];
    lost[0] = 1;
    for bit in 0..14 {
        for total in (0..=empty).rev() {
            let counts = (0..=heaps.min(total >> bit)).step_by(most + 1);
            lost[total] = counts.fold(0, |sum, count| {
                (sum + lost[total - (count << bit)] * choose[heaps][count]) % MODULUS
            });
        }
    }
    let layouts = (0..=empty)
        .fold(0, |sum, total| (sum + lost[total] * choose[empty - total + heaps][heaps]) % MODULUS);
    output.line((choose[cells][pieces] + MODULUS - layouts) % MODULUS);
}

const MODULUS: u64 = 1_000_000_007;
