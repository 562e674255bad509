//! Wrong: sees only a move that wins at once.

use grundy::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    while input.read::<char>() == '?' {
        let board: Vec<u8> = (0..4).flat_map(|_| input.read_bytes()).collect();
        let wins = |&cell: &usize| {
            let completes = |&(start, step): &(usize, usize)| {
                (0..4)
                    .map(|index| start + index * step)
                    .all(|other| other == cell || board[other] == b'x')
            };
            board[cell] == b'.'
                && [(cell / 4 * 4, 1), (cell % 4, 4), (0, 5), (3, 3)].iter().any(completes)
        };
        match (0..16).find(wins) {
            Some(cell) => output.line(format_args!("({},{})", cell / 4, cell % 4)),
            None => output.line("#####"),
        }
    }
}
