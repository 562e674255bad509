// Judges each pass. `Err` is a wrong answer, and so is an output that is malformed or too long.
// To ask for another pass, accept and write its input to nextpass.in. Other files that are written
// here are still there in the next call.

#![allow(unused)]

use std::fs;

fn main() {
    grundy::kit::check(|input, output, answer| {
        // let pass: String = input.read();
        // let said: String = output.read();
        // if pass == "first" {
        //     fs::write("secret.txt", input.read::<String>()).unwrap();
        //     fs::write("nextpass.in", format!("second\n{said}\n")).unwrap();
        // } else if said != fs::read_to_string("secret.txt").unwrap() {
        //     return Err("that is not the secret".to_owned());
        // }
        // Ok(())
        todo!("the checker is not written yet")
    });
}
