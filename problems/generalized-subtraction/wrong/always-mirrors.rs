//! Wrong: goes first and mirrors, even when no move leaves two equal rows.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let (cards, least, most): (i32, i32, i32) = input.read();
    let middle = (least..=most).find(|len| len % 2 == cards % 2).unwrap_or(least);
    output.line("First");
    output.line(((cards - middle) / 2 + 1, middle));
    output.flush();
    while let (first @ 1.., len) = input.read::<(i32, i32)>() {
        output.line((cards + 2 - first - len, len));
        output.flush();
    }
}
