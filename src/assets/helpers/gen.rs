// Prints one small random input. `grundy stress` gives it a seed, and shrinks a failing input
// through the choices that `rng` made.

use grundy::kit::{Rng, spaced};

fn main() {
    let mut rng = Rng::from_args();
    let values = rng.list(1..=8, 1..=10);
    println!("{}", values.len());
    println!("{}", spaced(values));
}
