//! Wrong: XORs the outcomes of the games.

use grundy::games::euclid;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while !input.is_at_end() {
        let games: Vec<(u64, u64)> = input.read_list();
        let wins = games.iter().filter(|&&(p, q)| euclid::outcome(p, q).is_win()).count();
        output.line(if wins % 2 == 1 { "MM" } else { "GG" });
    }
}
