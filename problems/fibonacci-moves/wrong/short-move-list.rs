//! Wrong: the list of moves stops at 377.

use grundy::games::Subtraction;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let mut game = Subtraction::new(&[1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377]);
    while let Some((m @ 1.., n, p)) = input.try_read::<(u64, u64, u64)>() {
        let [m, n, p] = [m, n, p].map(|heap| game.grundy(heap).unwrap());
        output.line(if m ^ n ^ p != 0 { "Fibo" } else { "Nacci" });
    }
}
