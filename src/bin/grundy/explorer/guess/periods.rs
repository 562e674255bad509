//! Tables that repeat, perhaps with a constant step and after a long start.

use super::formula::{Formula, Guess, Summary};
use super::operators::{AT_MOST, DIVIDE, MODULO};
use super::sample;
use super::table::{Entries, Observed};

/// What the repeats must confirm, in bits.
const LEAST_EVIDENCE: f64 = 16.0;
/// A table that ends in one value may only be between two rare others, so that must start early.
const CONSTANT_WITHIN: usize = 12;
const LONGEST_SEARCHED: usize = 5000;
const LONGEST_SHOWN: usize = 24;

const MOST_EXCEPTIONS: usize = 4;

pub struct Periodic {
    pub guess: Guess,
    /// Numbers that a shorter formula for it is likely to have.
    pub hints: Vec<u64>,
}

pub fn find(table: &Observed) -> Option<Periodic> {
    if table.columns.is_some() { in_grid(table) } else { in_line(table) }
}

fn in_line(table: &Observed) -> Option<Periodic> {
    let values = &table.cells;
    let last = values.len() - 1;
    for length in 1..=(values.len() / 2).min(LONGEST_SEARCHED) {
        let gain = |index: usize| values[index].checked_sub(values[index - length]);
        let Some(step) = gain(last) else { continue };
        let start = (length..last)
            .rev()
            .find(|&index| gain(index) != Some(step))
            .map_or(0, |index| index + 1 - length);
        // As in Guy and Smith's theorem, it has held for as long as it took to appear.
        if 2 * (start + length) + 2 > values.len() || step > 0 && table.entries == Entries::Outcomes
        {
            continue;
        }
        let is_convincing = if length == 1 && step == 0 {
            start <= 1.max(values.len() / CONSTANT_WITHIN)
        } else {
            sample::information(&values[start + length..]) >= LEAST_EVIDENCE
                && values.len() - start >= length * 5 / 2
        };
        if is_convincing {
            if length == 1 && step == 0 && start > MOST_EXCEPTIONS {
                return thresholds(table);
            }
            return Some(line_guess(table, start, length, step))
                .filter(|found| !may_go_on(&found.guess, table));
        }
    }
    None
}

/// A few runs, the last of which goes on. Runs that keep growing would not end there.
fn thresholds(table: &Observed) -> Option<Periodic> {
    const MOST_RUNS: usize = 8;
    let runs: Vec<&[u64]> = table.cells.chunk_by(|a, b| a == b).collect();
    let (last, early) = runs.split_last()?;
    let is_growing =
        matches!(early, [.., before, after] if after.len() >= 2 * before.len() && after.len() > 3);
    if is_growing || runs.len() > MOST_RUNS {
        return None;
    }
    let mut formula = Formula::Number(last[0]);
    let mut end = table.from[0] + (table.cells.len() - last.len()) as u64;
    for run in early.iter().rev() {
        formula = Formula::choice(
            Formula::Heap(0).with_number(&AT_MOST, end - 1),
            Formula::Number(run[0]),
            formula,
        );
        end -= run.len() as u64;
    }
    Some(Periodic { guess: Guess::new(formula, table), hints: Vec::new() })
}

/// Whether the exceptions thin out as powers do, so that the next may lie just past the table.
fn may_go_on(guess: &Guess, table: &Observed) -> bool {
    let [.., (before, _), (last, _)] = guess.exceptions[..] else { return false };
    let [before, last] = [before, last].map(|point| (point[0] - table.from[0] + 1) as f64);
    1.25 * last * (last / before).min(10.0) > table.cells.len() as f64
}

fn line_guess(table: &Observed, start: usize, length: usize, step: u64) -> Periodic {
    let first_heap = table.from[0] + start as u64;
    let repeated = &table.cells[start..start + length];
    let mut list = repeated.to_vec();
    let formula = if step == 0 && length == 1 {
        Formula::Number(list[0])
    } else if step == 0 {
        list.rotate_right((first_heap % length as u64) as usize);
        Formula::Lookup(list, Formula::Heap(0).with_number(&MODULO, length as u64).into())
    } else {
        let beyond = Formula::linear(vec![(1, Formula::Heap(0))], -(first_heap as i64));
        let within =
            Formula::Lookup(list, beyond.clone().with_number(&MODULO, length as u64).into());
        Formula::linear(
            vec![(1, within), (step as i64, beyond.with_number(&DIVIDE, length as u64))],
            0,
        )
    };
    let mut summary = match (table.entries, step) {
        (Entries::Outcomes, _) => {
            format!("wins and losses repeat every {length} from n = {first_heap}")
        }
        (Entries::Numbers, 0) => format!("g(n + {length}) = g(n) from n = {first_heap}"),
        (Entries::Numbers, _) => format!("g(n + {length}) = g(n) + {step} from n = {first_heap}"),
    };
    if length <= LONGEST_SHOWN {
        let words = repeated.iter().map(|&value| table.entries.word(value));
        summary += &format!(", starting {}", grundy::kit::spaced(words));
    }
    let mut guess = Guess::new(formula, table);
    if length > 1 || step > 0 {
        guess.summary = Some(Summary { words: summary, cost: 4 + length as u32 / 2 });
    }
    if table.entries == Entries::Outcomes && start == 0 && (2..=LONGEST_SHOWN).contains(&length) {
        let lost = (0..length as u64).filter(|rest| {
            repeated[((rest + length as u64 - first_heap % length as u64) % length as u64) as usize]
                == 0
        });
        let rests: Vec<String> = lost.map(|rest| rest.to_string()).collect();
        let words = format!("lost exactly when n mod {length} = {}", rests.join(" or "));
        guess.summary = Some(Summary { words, cost: 1 + rests.len() as u32 });
    }
    let first_run = repeated.iter().take_while(|&&value| value == repeated[0]).count();
    Periodic { guess, hints: vec![length as u64, first_run as u64] }
}

/// Both heaps have a period of at most a third of their side.
fn in_grid(table: &Observed) -> Option<Periodic> {
    let period = |heap: usize, side: usize| {
        (1..=side as u64 / 3).find(|&length| {
            table.points().all(|(mut point, value)| {
                let may_differ = sample::is_at_start(table, point);
                point[heap] += length;
                may_differ || table.get(point).is_none_or(|later| later == value)
            })
        })
    };
    let down = period(0, table.rows())?;
    let across = period(1, table.columns?)?;
    let mut list = vec![0; (down * across) as usize];
    for ([a, b], value) in table.points() {
        list[(a % down * across + b % across) as usize] = value;
    }
    let [row, column] = [(0, down), (1, across)]
        .map(|(heap, length)| Formula::Heap(heap).with_number(&MODULO, length));
    let formula = match list[..] {
        [only] => Formula::Number(only),
        _ => Formula::Lookup(
            list,
            Formula::linear(vec![(across as i64, row), (1, column)], 0).into(),
        ),
    };
    Some(Periodic { guess: Guess::confirmed(formula, table)?, hints: vec![down, across] })
}
