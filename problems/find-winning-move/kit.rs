//! The brute force plays out every game. Past it, each board is settled once, in a table.

use grundy::kit::{Kit, Rng, Strict, agreed, lines};
use std::collections::HashMap;
use std::ops::RangeInclusive;

type Board = [u8; 16];

fn count(board: &Board, mark: u8) -> usize {
    board.iter().filter(|&&cell| cell == mark).count()
}

fn has_line(board: &Board, mark: u8) -> bool {
    let is_line =
        |start: usize, step: usize| (0..4).all(|index| board[start + index * step] == mark);
    (0..4).any(|index| is_line(4 * index, 1) || is_line(index, 4)) || is_line(0, 5) || is_line(3, 3)
}

fn is_open(board: &Board) -> bool {
    !has_line(board, b'x') && !has_line(board, b'o') && board.contains(&b'.')
}

fn parse(input: &mut Strict) -> Vec<Board> {
    let mut boards = Vec::new();
    while !input.skip_line("$") {
        input.grid(1, 1, "?");
        let mut board = [0; 16];
        board.copy_from_slice(input.grid(4, 4, ".xo").concat().as_bytes());
        let is_fair = count(&board, b'x') == count(&board, b'o') && count(&board, b'x') >= 2;
        input.require(
            is_fair && is_open(&board),
            "an open game in which both have moved twice or more",
        );
        boards.push(board);
    }
    boards
}

/// Each empty cell, with the board after it gets the mark.
fn after(board: Board, mark: u8) -> impl Iterator<Item = (usize, Board)> {
    (0..16).filter(move |&cell| board[cell] == b'.').map(move |cell| {
        let mut next = board;
        next[cell] = mark;
        (cell, next)
    })
}

/// For x: 1 for a win, 0 for a draw and -1 for a loss.
fn by_every_play(board: Board, mover: u8) -> i8 {
    if !is_open(&board) {
        return i8::from(has_line(&board, b'x')) - i8::from(has_line(&board, b'o'));
    }
    let results = after(board, mover).map(|(_, next)| by_every_play(next, b'x' + b'o' - mover));
    if mover == b'x' { results.max() } else { results.min() }.unwrap()
}

/// Whether x, who has just moved, wins whatever o replies.
fn is_forced(board: Board, known: &mut HashMap<Board, bool>) -> bool {
    if !is_open(&board) {
        return has_line(&board, b'x');
    }
    if let Some(&is_won) = known.get(&board) {
        return is_won;
    }
    let is_won = after(board, b'o').all(|(_, reply)| {
        is_open(&reply) && after(reply, b'x').any(|(_, next)| is_forced(next, known))
    });
    known.insert(board, is_won);
    is_won
}

fn answer(boards: &[Board]) -> String {
    let mut known = HashMap::new();
    lines(boards.iter().map(|&board| {
        let first = |wins: &mut dyn FnMut(Board) -> bool| {
            after(board, b'x').find(|&(_, next)| wins(next)).map(|(cell, _)| cell)
        };
        let brute_force =
            (count(&board, b'.') <= 8).then(|| first(&mut |next| by_every_play(next, b'o') == 1));
        match agreed(brute_force, first(&mut |next| is_forced(next, &mut known))) {
            Some(cell) => format!("({},{})", cell / 4, cell % 4),
            None => "#####".to_string(),
        }
    }))
}

fn boards(rng: &mut Rng, cases: u64, marks: RangeInclusive<u64>) -> String {
    let mut text = String::new();
    for _ in 0..cases {
        let mut board = [b'.'; 16];
        for pair in board.chunks_mut(2).take(rng.within(marks.clone()) as usize) {
            pair.copy_from_slice(b"xo");
        }
        rng.shuffle(&mut board);
        if is_open(&board) {
            text += &format!("?\n{}", lines(board.chunks(4).map(String::from_utf8_lossy)));
        }
    }
    text + "$\n"
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| boards(rng, 12, 4..=7))
        .generator("random", |rng| boards(rng, 60, 3..=4))
        .generator("max", |rng| boards(rng, 40, 2..=2))
        .run();
}
