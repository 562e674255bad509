//! Wythoff's game: every position that a winning move can leave.

use grundy::games::wythoff;
use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while let Some((a, b)) = input.try_read::<(u64, u64)>().filter(|&pair| pair != (0, 0)) {
        let (a, b) = (a.min(b), a.max(b));
        output.line(u8::from(wythoff::outcome(a, b).is_win()));
        let both = wythoff::losing_pair(b - a).filter(|pair| pair.0 < a);
        let smaller = wythoff::partner(b).filter(|&left| left < a).map(|left| (left, b));
        let larger = wythoff::partner(a)
            .filter(|&left| left < b && a < b)
            .map(|left| (left.min(a), left.max(a)));
        for pair in both.into_iter().chain(smaller).chain(larger) {
            output.line(pair);
        }
    }
}
