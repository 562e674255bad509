//! Wrong: counts each player's own steps and the pieces that they can remove.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut lead = 0;
    for row in 0..input.read::<i32>() {
        for cell in input.read_bytes() {
            match cell {
                b'W' => lead += row - 1,
                b'B' => lead -= row - 1,
                _ => {}
            }
        }
    }
    Output::stdout().line(if lead > 0 { "Takahashi" } else { "Snuke" });
}
