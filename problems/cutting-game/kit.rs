//! Past the brute force, the values of safe cuts are found by memoised recursion.

use grundy::kit::{Brute, Kit, Rng, Strict, agreed, least_missing, lines, spaced};

type Piece = (u64, u64);

fn parse(input: &mut Strict) -> Vec<Piece> {
    std::iter::from_fn(|| {
        (!input.is_at_end()).then(|| (input.number(2..=200), input.line_of(2..=200)))
    })
    .collect()
}

fn cuts((width, height): Piece) -> impl Iterator<Item = [Piece; 2]> {
    let across = (1..=width / 2).map(move |cut| [(cut, height), (width - cut, height)]);
    across.chain((1..=height / 2).map(move |cut| [(width, cut), (width, height - cut)]))
}

/// Once there is a single square, the game is over.
fn moves(pieces: &[Piece]) -> Vec<Vec<Piece>> {
    let mut positions = Vec::new();
    for (index, &piece) in pieces.iter().enumerate().filter(|_| !pieces.contains(&(1, 1))) {
        for parts in cuts(piece) {
            let mut after = [&pieces[..index], &parts, &pieces[index + 1..]].concat();
            after.sort_unstable();
            positions.push(after);
        }
    }
    // A win at once first, which ends the search there.
    positions.sort_by_key(|after| after[0] != (1, 1));
    positions
}

fn value(piece: Piece, known: &mut [Option<u64>]) -> u64 {
    let index = (piece.0.min(piece.1) * 201 + piece.0.max(piece.1)) as usize;
    known[index].unwrap_or_else(|| {
        let safe = cuts(piece).filter(|[small, _]| small.0.min(small.1) > 1);
        let found = least_missing(safe.map(|[a, b]| value(a, known) ^ value(b, known)));
        *known[index].insert(found)
    })
}

fn answer(sheets: &[Piece]) -> String {
    let mut brute = Brute::new(|pieces: &Vec<Piece>| moves(pieces));
    let mut known = vec![None; 201 * 201];
    lines(sheets.iter().map(|&sheet| {
        let by_rules = (sheet.0 * sheet.1 <= 50).then(|| brute.wins(&vec![sheet]));
        if agreed(by_rules, value(sheet, &mut known) != 0) { "WIN" } else { "LOSE" }
    }))
}

fn sheets(rng: &mut Rng, count: u64, top: u64) -> String {
    lines((0..count).map(|_| spaced(rng.list(2..=2, 2..=top))))
}

fn main() {
    Kit::new(parse, answer)
        .generator("small", |rng| sheets(rng, 8, 7))
        .generator("random", |rng| sheets(rng, 100, 60))
        .generator("max", |rng| sheets(rng, 50_000, 200))
        .run();
}
