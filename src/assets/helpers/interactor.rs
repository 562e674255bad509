// Talks to the solution: what is printed goes to it. `Err` is a wrong answer, and so is a reply
// that is malformed or missing. `input` is the case's file.

#![allow(unused)]

fn main() {
    grundy::kit::interact(|input, solution| {
        // let secret: u64 = input.read();
        // for _ in 0..20 {
        //     let guess = solution.read_within(1..=1_000_000);
        //     println!("{}", secret.cmp(&guess) as i8);
        //     if guess == secret {
        //         return Ok(());
        //     }
        // }
        // Err("too many guesses".into())
        todo!("the interactor is not written yet")
    });
}
