//! Wrong: prints what is left of the heap in place of what is taken.

use grundy::games::{Take, nim};
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let mut heaps: Vec<u64> = input.read_list();
    match nim::winning_move(&heaps) {
        Some(Take { heap, count }) => {
            heaps[heap] -= count;
            output.line((heaps[heap], heap + 1));
            output.line(heaps);
        }
        None => output.line("lose"),
    }
}
