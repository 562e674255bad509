//! For the benchmark: the sum of the values of Grundy's game on heaps 0 to n.

use grundy::games::Octal;
use grundy::io::Input;

fn main() {
    let (last, mut game) = (Input::stdin().read(), Octal::grundys_game());
    println!("{}", (0..=last).map(|heap| game.grundy(heap).unwrap()).sum::<u64>());
}
