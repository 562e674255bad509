//! Wrong: forgets the positions in which every heap is 1.

use grundy::games::nim;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for _ in 0..input.read::<usize>() {
        let heaps = input.read_list();
        output.line(if nim::outcome(&heaps).is_win() { "John" } else { "Brother" });
    }
}
