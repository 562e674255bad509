//! A subtraction game on one heap.

use grundy::games::Subtraction;
use proconio::input;

fn main() {
    input! { count: usize, heap: usize, moves: [u64; count] }
    let outcome = Subtraction::new(&moves).outcomes(heap)[heap];
    println!("{}", if outcome.is_win() { "First" } else { "Second" });
}
