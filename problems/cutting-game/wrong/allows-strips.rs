//! Wrong: plays on until every piece is a single square.

use grundy::games::mex;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let mut values = vec![[0; 201]; 201];
    for (width, height) in (1..=200).flat_map(|width| (1..=200).map(move |height| (width, height)))
    {
        let across = (1..=width / 2).map(|cut| values[cut][height] ^ values[width - cut][height]);
        let along = (1..=height / 2).map(|cut| values[width][cut] ^ values[width][height - cut]);
        values[width][height] = mex(across.chain(along));
    }
    while !input.is_at_end() {
        let (width, height): (usize, usize) =
            (input.read_within(2..=200), input.read_within(2..=200));
        output.line(if values[width][height] != 0 { "WIN" } else { "LOSE" });
    }
}
