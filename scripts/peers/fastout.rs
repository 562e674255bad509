//! many-a-plus-b with proconio.

#[proconio::fastout]
fn main() {
    proconio::input! { count: usize }
    for _ in 0..count {
        proconio::input! { a: u64, b: u64 }
        println!("{}", a + b);
    }
}
