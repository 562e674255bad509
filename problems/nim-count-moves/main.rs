//! Nim: how many first moves win.

use grundy::games::nim;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some(count @ 1..) = input.try_read() {
        let heaps: Vec<u64> = input.read_vec(count);
        let total = nim::grundy(&heaps);
        output.line(heaps.iter().filter(|&&heap| heap ^ total < heap).count());
    }
}
