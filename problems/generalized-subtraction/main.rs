//! Remove runs of cards against the judge: mirror it if possible, else go by Grundy values.

use grundy::games::{Octal, Split};
use grundy::io::Input;

fn main() {
    let mut input = Input::stdin();
    let cards: u64 = input.read_within(1..=2000);
    let least = input.read_within(1..=cards);
    let most = input.read_within(least..=cards);
    let middle = (least..=most).find(|len| len % 2 == cards % 2);
    let mut game = Octal::new(&format!("0.{:0>1$}", 7, least as usize)).expect("the code is valid");
    let goes_first = middle.is_some() || game.grundy(cards) != Ok(0);
    // Unlike `Output`, this sends each line at once.
    println!("{}", if goes_first { "First" } else { "Second" });

    // Each row's first card, and its length.
    let mut rows = vec![(1, cards)];
    let mut last = None;
    if !goes_first && hear(&mut input, &mut rows).is_none() {
        return;
    }
    loop {
        let (first, len) = match (middle, last) {
            (Some(len), None) => ((cards - len) / 2 + 1, len),
            (Some(_), Some((first, len))) => (cards + 2 - first - len, len),
            (None, _) => match game.winning_move(&rows.iter().map(|row| row.1).collect::<Vec<_>>())
            {
                Ok(Some(Split { heap, parts })) => (rows[heap].0 + parts[0], least),
                _ => (0, 0),
            },
        };
        remove(&mut rows, first, len);
        println!("{first} {len}");
        last = hear(&mut input, &mut rows);
        if last.is_none() {
            return;
        }
    }
}

/// The judge's move; `None` once the game is over.
fn hear(input: &mut Input, rows: &mut Vec<(u64, u64)>) -> Option<(u64, u64)> {
    let (first, len): (i32, i32) = input.read();
    let first = first.max(0) as u64;
    let len = len.max(0) as u64;
    if first > 0 && !remove(rows, first, len) {
        input.reject("a move on cards that are there");
    }
    (first > 0).then_some((first, len))
}

fn remove(rows: &mut Vec<(u64, u64)>, first: u64, len: u64) -> bool {
    let found = rows.iter().position(|row| row.0 <= first && first + len <= row.0 + row.1);
    if let Some(index) = found {
        let (start, size) = rows.swap_remove(index);
        rows.extend([(start, first - start), (first + len, start + size - first - len)]);
    }
    found.is_some()
}
