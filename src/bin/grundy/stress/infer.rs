//! Finds the simplest format that some inputs share, by trying formats in order of cost.

use super::grammar::{self, Count, Length, Step, Text};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many tokens may be read in the search.
const EFFORT: usize = 50_000_000;
const MOST_DEPTH: usize = 2;

/// Falls back on "any lines of any tokens". `inputs` must not be empty.
pub fn format_of(inputs: &[&Text]) -> Vec<Step> {
    let mut inputs = inputs.to_vec();
    inputs.sort_by_key(|input| input.text.len());
    let mut queue = BinaryHeap::from([Reverse((0, Vec::new()))]);
    let mut effort = 0;
    'formats: while effort < EFFORT
        && let Some(Reverse((cost, steps))) = queue.pop()
    {
        // Each input that says something of what follows, with the line that it has come to.
        let mut places = Vec::new();
        for &input in &inputs {
            effort += 100 + input.text.len() / 4;
            let Some(reading) = grammar::read(&steps, input) else { continue 'formats };
            if !reading.is_vacuous {
                places.push((input, reading.next_line));
            }
        }
        if grammar::depth(&steps) == 0
            && places.iter().all(|&(input, line)| line == input.lines.len())
        {
            return steps;
        }
        if let Some(&(input, line)) = places.first() {
            for (extra, step) in next_steps(&steps, input, line) {
                queue.push(Reverse((cost + extra, [&steps[..], &[step]].concat())));
            }
        }
    }
    vec![Step::Repeat(Length::Free), Step::Line(0, Some(Length::Free)), Step::End]
}

/// What may come next, with its cost. A length that a number explains is the cheapest.
fn next_steps(steps: &[Step], input: &Text, line: usize) -> Vec<(u32, Step)> {
    let counts = |steps: &[Step]| {
        let slots = grammar::visible(steps).into_iter();
        slots.flat_map(|slot| {
            [(1, 0), (3, -1), (4, 1)]
                .map(|(cost, offset)| (cost, Length::Counted(Count { slot, offset })))
        })
    };
    let mut options = Vec::new();
    let depth = grammar::depth(steps);
    let starts_list = matches!(steps.last(), Some(Step::Repeat(_)));
    if depth > 0 && !starts_list {
        options.push((0, Step::End));
    }
    if let Some((_, tokens)) = input.lines.get(line) {
        options
            .extend([(2, Step::Line(tokens.len(), None)), (12, Step::Line(0, Some(Length::Free)))]);
        for singles in 0..=tokens.len().min(2) {
            let with_singles = [steps, &[Step::Line(singles, None)]].concat();
            options.extend(
                counts(&with_singles)
                    .map(|(cost, it)| (cost + singles as u32, Step::Line(singles, Some(it)))),
            );
        }
    }
    if depth < MOST_DEPTH && !starts_list {
        options.extend(counts(steps).map(|(cost, it)| (cost, Step::Repeat(it))));
        if depth == 0 {
            options.push((6, Step::Repeat(Length::Free)));
        }
        let last = input.line(input.lines.len().wrapping_sub(1)).unwrap_or_default();
        options.push((3, Step::Repeat(Length::Until(last.to_owned()))));
    }
    options
}
