//! Three heaps, and a move takes a Fibonacci number of stones from one.

use grundy::games::{Subtraction, sum};
use grundy::io::{Input, Output};
use std::iter::successors;

const LARGEST: u64 = 1000;

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let fibonacci = successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|(a, _)| a);
    let mut game =
        Subtraction::new(&fibonacci.take_while(|&count| count <= LARGEST).collect::<Vec<_>>());
    while !input.is_at_end() {
        let heaps = [(); 3].map(|()| input.read_within(0..=LARGEST));
        if heaps == [0; 3] {
            break;
        }
        let values = heaps.map(|heap| game.grundy(heap).expect("small heaps are within reach"));
        output.line(if sum::outcome(values).is_win() { "Fibo" } else { "Nacci" });
    }
}
