// Ends with status 0 only if stdin is a valid input.

#![allow(unused)]

fn main() {
    grundy::kit::validate(|input| {
        // let n = input.line_of(1..=200_000);
        // input.line(n, 1..=1_000_000_000);
        todo!("the validator is not written yet");
    });
}
