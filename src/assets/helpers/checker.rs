// Judges an output. `Err` is a wrong answer, and so is an output that is malformed or too long.

#![allow(unused)]

fn main() {
    grundy::kit::check(|input, output, answer| {
        // let n: u64 = input.read();
        // let factor = output.read_within(2..=n);
        // if n % factor != 0 {
        //     return Err(format!("{factor} does not divide {n}"));
        // }
        // Ok(())
        todo!("the checker is not written yet")
    });
}
