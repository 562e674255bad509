//! Wrong: prints only one of the winning moves.

use grundy::games::wythoff;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((a, b)) = input.try_read::<(u64, u64)>().filter(|&pair| pair != (0, 0)) {
        let (a, b) = (a.min(b), a.max(b));
        output.line(u8::from(wythoff::outcome(a, b).is_win()));
        if let Some((x, y)) = wythoff::winning_move(a, b) {
            output.line((x.min(y), x.max(y)));
        }
    }
}
