//! Push a piece of your own up, or remove one of the other player's.

use grundy::games::partizan::{Player, Search};
use grundy::io::{Input, Output};

/// From the top. Empty cells below a short column change nothing.
type Column = [u8; 8];

fn moves(column: &Column, player: Player) -> Vec<[Column; 1]> {
    let own = if player == Player::Left { b'W' } else { b'B' };
    let mut options = Vec::new();
    for row in (0..8).filter(|&row| column[row] != b'.') {
        let mut after = *column;
        after[row] = b'.';
        if column[row] != own {
            options.push([after]);
        } else if row > 0 && column[row - 1] == b'.' {
            after[row - 1] = own;
            options.push([after]);
        }
    }
    options
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let size = input.read_within(1..=8);
    let mut columns = vec![[b'.'; 8]; size];
    for row in 0..size {
        let cells = input.read::<String>().into_bytes();
        if cells.len() != size || cells.iter().any(|cell| !b"WB.".contains(cell)) {
            input.reject(format_args!("{size} cells, each W, B or ."));
        }
        for (column, cell) in columns.iter_mut().zip(cells) {
            column[row] = cell;
        }
    }
    let total = Search::new(moves).sum_value(columns);
    output.line(if total.is_won_by_starting(Player::Left) { "Takahashi" } else { "Snuke" });
}
