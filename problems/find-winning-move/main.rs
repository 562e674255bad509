//! Tic-tac-toe on a 4 by 4 board: the first move with which x forces a win.

use grundy::games::Minimax;
use grundy::io::{Input, Output};

const LINES: [u16; 10] = [0xf, 0xf0, 0xf00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];

/// The cells of the mover and of the other player, as bits.
type Board = (u16, u16);

const OVER: Board = (u16::MAX, u16::MAX);

/// The empty cells that would complete a line of `own`.
fn completing(own: u16, other: u16) -> u16 {
    let missing = LINES.iter().map(|line| line & !own);
    missing.filter(|cells| cells.is_power_of_two()).fold(0, |all, cell| all | cell) & !other
}

fn cells(set: u16) -> impl Iterator<Item = u16> {
    (0..16).map(|cell| 1 << cell).filter(move |cell| set & cell != 0)
}

fn moves(&(own, other): &Board) -> Vec<(i64, Board)> {
    if completing(own, other) != 0 {
        return vec![(1, OVER)];
    }
    let noughts = if own.count_ones() == other.count_ones() { other } else { own };
    if LINES.iter().all(|line| line & noughts != 0) {
        return Vec::new();
    }
    let threats = completing(other, own);
    let choices = if threats != 0 { threats } else { !(own | other) };
    cells(choices).map(|cell| (0, (other, own | cell))).collect()
}

fn read_board(input: &mut Input) -> Board {
    let mut board = (0, 0);
    for row in 0..4 {
        let marks = input.read_bytes();
        if marks.len() != 4 || marks.iter().any(|mark| !b".xo".contains(mark)) {
            input.reject("four cells, each ., x or o");
        }
        for (column, mark) in marks.into_iter().enumerate() {
            board.0 |= u16::from(mark == b'x') << (4 * row + column);
            board.1 |= u16::from(mark == b'o') << (4 * row + column);
        }
    }
    board
}

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    loop {
        match input.try_read() {
            Some('?') => {}
            Some('$') | None => break,
            Some(_) => input.reject("? or $"),
        }
        let (crosses, noughts) = read_board(&mut input);
        let mut search = Minimax::new(moves);
        let wins = |&cell: &u16| {
            completing(crosses, noughts) & cell != 0
                || !search.scores_at_least(&(noughts, crosses | cell), 0)
        };
        match cells(!(crosses | noughts)).find(wins).map(u16::trailing_zeros) {
            Some(cell) => output.line(format_args!("({},{})", cell / 4, cell % 4)),
            None => output.line("#####"),
        }
    }
}
