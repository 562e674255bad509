//! Wrong: gives every won pair the value 1.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<u32>() {
        let heaps: u32 = input.read();
        if heaps % 2 == 1 {
            input.reject("an even number of heaps");
        }
        let mut total = 0;
        for _ in 0..heaps / 2 {
            let a = input.read_within(1..=u64::MAX);
            let b = input.read_within(1..=u64::MAX);
            total ^= ((a - 1) | (b - 1)) % 2;
        }
        output.line(if total != 0 { "YES" } else { "NO" });
    }
}
