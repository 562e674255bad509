//! Euclid's game on many pairs, with a move in every one of them on each turn.

use grundy::io::{Input, Output};

/// How many moves the game lasts if its winner drags it out.
fn length(small: u32, large: u32) -> u32 {
    if small == 0 {
        return 0;
    }
    let forced = length(large % small, small) + 1;
    if large / small > 1 { forced | 1 } else { forced }
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(games) = input.try_read::<u32>() {
        let mut longest = 0;
        for _ in 0..games {
            let (p, q): (u32, u32) = input.read();
            longest = longest.max(length(p.min(q), p.max(q)));
        }
        output.line(if longest % 2 == 1 { "MM" } else { "GG" });
    }
}
