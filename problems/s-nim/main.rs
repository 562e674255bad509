//! S-Nim: a line of W and L for each set of moves.

use grundy::games::{OutOfReach, Subtraction, sum};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(count @ 1..) = input.try_read::<u64>() {
        let moves: Vec<u64> = (0..count).map(|_| input.read_within(1..=u64::MAX)).collect();
        let mut game = Subtraction::new(&moves);
        // Tabulating the judge's whole range at once is quicker than growing into it.
        let _ = game.grundy(10_000);
        for _ in 0..input.read::<usize>() {
            let mut total = 0;
            let count = input.read();
            input.read_batches(count, |heaps| {
                total ^=
                    sum::grundy(heaps.iter().map(|&heap| {
                        game.grundy(heap).unwrap_or_else(|error| refuse(heap, error))
                    }));
            });
            output.print(if total != 0 { 'W' } else { 'L' });
        }
        output.line("");
    }
}

fn refuse(heap: u64, error: OutOfReach) -> ! {
    eprintln!("error: the heap {heap} is too large: {error}");
    std::process::exit(1)
}
