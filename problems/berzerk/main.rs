//! A token on a ring: win, lose or play for ever.

use grundy::games::loopy::{self, Fate};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let places: usize = input.read_within(2..=7000);
    let steps: [Vec<usize>; 2] = [(); 2]
        .map(|()| (0..input.read::<usize>()).map(|_| input.read_within(1..=places - 1)).collect());
    // A position is 2 * place + mover. Place 0 is the goal, so the mover there has lost.
    let move_counts =
        (0..2 * places).map(|position| if position < 2 { 0 } else { steps[position % 2].len() });
    let fates = loopy::fates(move_counts.collect(), |position| {
        let place = position / 2;
        let mover = 1 - position % 2;
        steps[mover].iter().map(move |&step| {
            2 * (if step <= place { place - step } else { place + places - step }) + mover
        })
    });
    for mover in 0..2 {
        let word = |place: usize| match fates[2 * place + mover] {
            Fate::Win => "Win",
            Fate::Loss => "Lose",
            Fate::Draw => "Loop",
        };
        output.line((1..places).map(word).collect::<Vec<_>>());
    }
}
