//! Wrong: both players always take the most that they can.

use proconio::input;

fn main() {
    input! { count: usize, mut heap: u64, moves: [u64; count] }
    let mut turns = 0;
    while let Some(most) = moves.iter().rfind(|&&count| count <= heap) {
        (heap, turns) = (heap - most, turns + 1);
    }
    println!("{}", if turns % 2 == 1 { "First" } else { "Second" });
}
