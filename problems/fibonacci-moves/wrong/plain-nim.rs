//! Wrong: takes the XOR of the sizes, not of their Grundy values.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((m @ 1.., n, p)) = input.try_read::<(u32, u32, u32)>() {
        output.line(if m ^ n ^ p != 0 { "Fibo" } else { "Nacci" });
    }
}
