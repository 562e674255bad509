//! Wrong: divides by m, not m + 1.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    for (heap, most) in input.read_list::<(u32, u32)>() {
        output.line(if heap <= most || heap % most != 0 { "first" } else { "second" });
    }
}
