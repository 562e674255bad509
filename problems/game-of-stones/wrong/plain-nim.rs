//! Wrong: plays plain Nim.

use grundy::games::nim;
use grundy::io::{Input, Output};

fn main() {
    let is_win = nim::outcome(&Input::stdin().read_list()).is_win();
    Output::stdout().line(if is_win { "NO" } else { "YES" });
}
