//! Reads many-a-plus-b's input with proconio, and prints one number, so that reading is what counts.

fn main() {
    proconio::input! { count: usize, pairs: [(u64, u64); count] }
    println!("{}", pairs.iter().fold(0, |total, (a, b)| total ^ (a + b)));
}
