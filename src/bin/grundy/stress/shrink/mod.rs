//! Makes a failing input smaller: drops items while keeping their counts right, and lowers numbers.

use super::grammar::{self, Reading, Text};
use super::shape::{Kind, Shape, integer};
use super::trial::{Attempt, BYTES_A_TRY};
use anyhow::Result;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

/// In tries of a small input. It is not a time, so that the result is the same on any machine.
const BUDGET: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    /// The trial checks it.
    Validator,
    /// Only what looks like the generator's work is tried.
    Likeness,
    /// There is too little to compare with, so only the format and the least values are kept.
    Format,
}

type Edits = Vec<(Range<usize>, String)>;

/// Lists that must lose items together, and the cell that counts them.
struct Group {
    counter: Option<usize>,
    lists: Vec<Vec<Range<usize>>>,
}

pub struct Shrinker<'a> {
    shape: &'a Shape,
    validity: Validity,
    trial: &'a mut dyn FnMut(&str) -> Result<Attempt>,
    input: Text,
    reading: Reading,
    /// In bytes tried.
    budget: usize,
}

/// Calls `trial` on smaller and smaller inputs. The last that still fails is the result.
pub fn shrink(
    input: Text,
    shape: &Shape,
    validity: Validity,
    trial: &mut dyn FnMut(&str) -> Result<Attempt>,
) -> Result<()> {
    let Some(reading) = grammar::read_all(&shape.steps, &input) else { return Ok(()) };
    let mut shrinker =
        Shrinker { shape, validity, trial, input, reading, budget: BUDGET * BYTES_A_TRY };
    loop {
        let before = shrinker.input.text.clone();
        shrinker.drop_items()?;
        shrinker.lower_numbers()?;
        if shrinker.input.text == before {
            return Ok(());
        }
    }
}

impl Shrinker<'_> {
    fn drop_items(&mut self) -> Result<()> {
        let mut groups = self.groups();
        let mut index = 0;
        let shortest = |groups: &[Group], index: usize| {
            groups.get(index).and_then(|it| it.lists.iter().map(Vec::len).min()).unwrap_or(0)
        };
        while index < groups.len() {
            let mut count = shortest(&groups, index);
            while count > 0 {
                let mut start = 0;
                while start < shortest(&groups, index) && self.budget > 0 {
                    if self.drop_range(&groups[index], start, count)? {
                        groups = self.groups();
                    } else {
                        start += count;
                    }
                }
                count /= 2;
            }
            index += 1;
        }
        Ok(())
    }

    fn drop_range(&mut self, group: &Group, start: usize, count: usize) -> Result<bool> {
        if group.lists.iter().any(|list| list.len() < count) {
            return Ok(false);
        }
        let items =
            group.lists.iter().flat_map(|list| &list[start.min(list.len() - count)..][..count]);
        let mut edits: Edits = items.map(|bytes| (bytes.clone(), String::new())).collect();
        let Some(counter) = group.counter else { return self.try_text(self.edited(edits)) };
        let cell = &self.reading.cells[counter];
        edits.push((
            cell.bytes.clone(),
            (self.value(counter).unwrap_or(0) - count as i128).to_string(),
        ));
        let text = self.edited(edits);
        let renumbered = self.renumbered(&text, counter).filter(|it| *it != text);
        if self.try_text(text)? {
            return Ok(true);
        }
        renumbered.map_or(Ok(false), |text| self.try_text(text))
    }

    /// The text with the numbers that the counter bounds, such as vertices, closed up.
    fn renumbered(&self, text: &str, counter: usize) -> Option<String> {
        let input = Text::new(text.to_owned());
        let reading = grammar::read_all(&self.shape.steps, &input)?;
        let bound = reading.cells.get(counter)?.slot;
        let counters: BTreeSet<_> = reading.lists.iter().filter_map(|list| list.counter).collect();
        let mut indices = Vec::new();
        for (index, cell) in reading.cells.iter().enumerate().skip(counter + 1) {
            if cell.slot == bound {
                break;
            }
            let is_bounded =
                self.shape.only_compares(cell.slot, bound, &[Ordering::Less, Ordering::Equal]);
            if is_bounded
                && !counters.contains(&index)
                && let Some(value) = integer(&text[cell.bytes.clone()])
            {
                indices.push((cell, value));
            }
        }
        let first = indices.iter().map(|(cell, _)| self.shape.least(cell.slot)).min()?.min(1);
        let values: BTreeSet<i128> = indices.iter().map(|it| it.1).collect();
        let ranks: HashMap<i128, i128> = values.into_iter().zip(first..).collect();
        let edits =
            indices.iter().map(|(cell, value)| (cell.bytes.clone(), ranks[value].to_string()));
        Some(apply(text, edits.collect()))
    }

    fn groups(&self) -> Vec<Group> {
        // By where each starts, so that outer lists come first and a change moves no earlier one.
        let mut groups = BTreeMap::<(usize, usize), Group>::new();
        let cells = &self.reading.cells;
        let mut add = |counter: Option<usize>, rank: usize, items: Vec<Range<usize>>| {
            let key = counter
                .map(|it| (cells[it].bytes.start, usize::MAX))
                .or(items.first().map(|it| (it.start, rank)));
            if let Some(key) = key {
                groups.entry(key).or_insert(Group { counter, lists: Vec::new() }).lists.push(items);
            }
        };
        let is_understood =
            |step| self.shape.suspects(step).is_empty() && !self.shape.is_irregular(step);
        for list in &self.reading.lists {
            if self.validity == Validity::Validator || is_understood(list.step) {
                add(list.counter, list.step, list.items.clone());
            }
        }
        let mut latest = BTreeMap::new();
        for (index, cell) in cells.iter().enumerate() {
            let kind = self.shape.kind(cell.slot);
            if kind == Kind::Integer {
                latest.insert(cell.slot, index);
                continue;
            }
            let counter = latest
                .iter()
                .rev()
                .find(|it| self.shape.only_compares(cell.slot, *it.0, &[Ordering::Equal]));
            if counter.is_some() || kind == Kind::String && !self.is_frozen(index) {
                let letters = self.input.text[cell.bytes.clone()].char_indices();
                let letters = letters.map(|(at, letter)| {
                    cell.bytes.start + at..cell.bytes.start + at + letter.len_utf8()
                });
                add(counter.map(|it| *it.1), self.shape.steps.len(), letters.collect());
            }
        }
        groups.into_values().collect()
    }

    fn lower_numbers(&mut self) -> Result<()> {
        let counters: BTreeSet<usize> =
            self.groups().iter().filter_map(|group| group.counter).collect();
        let is_free = |cell: &usize| {
            !counters.contains(cell) && !self.is_frozen(*cell) && self.value(*cell).is_some()
        };
        let cells: Vec<usize> = (0..self.reading.cells.len()).filter(is_free).collect();
        // Equal numbers first go down together, since the failure may need them equal.
        let mut equals = BTreeMap::<_, Vec<usize>>::new();
        for &cell in &cells {
            equals.entry(self.value(cell)).or_default().push(cell);
        }
        for together in
            equals.values().filter(|it| it.len() > 1).map(Vec::as_slice).chain(cells.chunks(1))
        {
            self.lower(together)?;
        }
        Ok(())
    }

    fn lower(&mut self, cells: &[usize]) -> Result<()> {
        let Some(mut high) = self.value(cells[0]) else { return Ok(()) };
        let least = self.shape.least(self.reading.cells[cells[0]].slot);
        let mut low = match self.validity {
            Validity::Validator => 0,
            Validity::Likeness => least,
            Validity::Format => least.clamp(-1, 1),
        };
        // The very least often works; after a few of those, bisect.
        let sign = (high - low).signum();
        let mut tries = 0;
        while low != high && self.budget > 0 {
            let value = if tries < 3 { low } else { low + (high - low) / 2 };
            let edits = cells.iter().filter_map(|&cell| {
                Some((self.reading.cells.get(cell)?.bytes.clone(), value.to_string()))
            });
            if self.try_text(self.edited(edits.collect()))? {
                high = value
            } else {
                low = value + sign
            }
            tries += 1;
        }
        Ok(())
    }

    /// Whether changing the cell might break the format in a way that nothing would notice.
    fn is_frozen(&self, cell: usize) -> bool {
        let slot = self.reading.cells[cell].slot;
        let shape = self.shape;
        self.validity != Validity::Validator
            && (shape.is_irregular(slot.0)
                || (0..shape.steps.len()).any(|step| shape.suspects(step).contains(&slot)))
    }

    fn value(&self, cell: usize) -> Option<i128> {
        let cell = self
            .reading
            .cells
            .get(cell)
            .filter(|cell| self.shape.kind(cell.slot) == Kind::Integer)?;
        integer(&self.input.text[cell.bytes.clone()])
    }

    fn edited(&self, edits: Edits) -> String {
        apply(&self.input.text, edits)
    }

    /// Goes on from this text if it is valid and still fails.
    fn try_text(&mut self, text: String) -> Result<bool> {
        self.budget = self.budget.saturating_sub(text.len() + 1);
        let input = Text::new(text);
        let Some(reading) = grammar::read_all(&self.shape.steps, &input) else { return Ok(false) };
        // With nothing to say otherwise, a list is taken to need an item.
        let is_emptied = self.validity == Validity::Format
            && reading.lists.iter().any(|list| list.items.is_empty());
        if input.lines.is_empty()
            || is_emptied
            || self.validity == Validity::Likeness && !self.shape.admits(&input, &reading)
        {
            return Ok(false);
        }
        let attempt = (self.trial)(&input.text)?;
        self.budget = self.budget.saturating_sub(attempt.cost * BYTES_A_TRY);
        if attempt.still_fails {
            self.input = input;
            self.reading = reading;
        }
        Ok(attempt.still_fails)
    }
}

/// The text after the edits, with single spaces. An edit inside another is dropped.
fn apply(text: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|(bytes, _)| (bytes.start, std::cmp::Reverse(bytes.end)));
    let mut edited = String::new();
    let mut done = 0;
    for (bytes, new) in edits {
        if bytes.start >= done {
            edited.extend([&text[done..bytes.start], &new]);
            done = bytes.end;
        }
    }
    edited += &text[done..];
    edited
        .lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

#[cfg(test)]
mod tests;
