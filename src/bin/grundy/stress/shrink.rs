//! Makes a failing input smaller: drops items while keeping their counts right, and lowers numbers.

use super::grammar::{self, Reading, Text};
use super::shape::{Kind, Shape, integer};
use anyhow::Result;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

/// In tries of a small input. It is not a time, so that the result is the same on any machine.
const BUDGET: usize = 2000;
const BYTES_A_TRY: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    /// The trial checks it.
    Validator,
    /// Only what looks like the generator's work is tried.
    Likeness,
}

pub struct Attempt {
    pub still_fails: bool,
    /// In ordinary tries.
    pub cost: usize,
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
        let (mut groups, mut index) = (self.groups(), 0);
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
        Ok(self.try_text(text)? || renumbered.map_or(Ok(false), |text| self.try_text(text))?)
    }

    /// The text with the numbers that the counter bounds, such as vertices, closed up.
    fn renumbered(&self, text: &str, counter: usize) -> Option<String> {
        let input = Text::new(text.to_owned());
        let reading = grammar::read_all(&self.shape.steps, &input)?;
        let bound = reading.cells.get(counter)?.slot;
        let counters: BTreeSet<_> = reading.lists.iter().filter_map(|list| list.counter).collect();
        let cells = reading
            .cells
            .iter()
            .enumerate()
            .skip(counter + 1)
            .take_while(|(_, cell)| cell.slot != bound);
        let indices: Vec<_> = (cells.filter(|(index, cell)| {
            !counters.contains(index)
                && self.shape.only_compares(cell.slot, bound, &[Ordering::Less, Ordering::Equal])
        }))
        .filter_map(|(_, cell)| Some((cell, integer(&text[cell.bytes.clone()])?)))
        .collect();
        let first = indices.iter().map(|(cell, _)| self.shape.least(cell.slot)).min()?.min(1);
        let values: BTreeSet<i128> = indices.iter().map(|it| it.1).collect();
        let ranks: HashMap<i128, i128> = values.into_iter().zip(first..).collect();
        Some(apply(
            text,
            indices
                .iter()
                .map(|(cell, value)| (cell.bytes.clone(), ranks[value].to_string()))
                .collect(),
        ))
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
        cells.iter().for_each(|&cell| equals.entry(self.value(cell)).or_default().push(cell));
        for together in
            equals.values().filter(|it| it.len() > 1).map(Vec::as_slice).chain(cells.chunks(1))
        {
            self.lower(together)?;
        }
        Ok(())
    }

    fn lower(&mut self, cells: &[usize]) -> Result<()> {
        let Some(mut high) = self.value(cells[0]) else { return Ok(()) };
        let mut low = match self.validity {
            Validity::Validator => 0,
            Validity::Likeness => self.shape.least(self.reading.cells[cells[0]].slot),
        };
        // The very least often works; after a few of those, bisect.
        let (sign, mut tries) = ((high - low).signum(), 0);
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
        let (slot, shape) = (self.reading.cells[cell].slot, self.shape);
        self.validity == Validity::Likeness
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
        if input.lines.is_empty()
            || self.validity == Validity::Likeness && !self.shape.admits(&input, &reading)
        {
            return Ok(false);
        }
        let attempt = (self.trial)(&input.text)?;
        self.budget = self.budget.saturating_sub(attempt.cost * BYTES_A_TRY);
        if attempt.still_fails {
            (self.input, self.reading) = (input, reading);
        }
        Ok(attempt.still_fails)
    }
}

/// The text after the edits, with single spaces. An edit inside another is dropped.
fn apply(text: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|(bytes, _)| (bytes.start, std::cmp::Reverse(bytes.end)));
    let (mut edited, mut done) = (String::new(), 0);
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
mod tests {
    use super::*;
    use grundy::kit::{Rng, counted, lines, spaced};

    fn numbers(text: &str) -> Vec<u64> {
        text.split_whitespace().map(|word| word.parse().unwrap()).collect()
    }

    /// Shrinks the first generated input that fails. With no validator it goes by likeness.
    fn shrunk(
        generate: fn(&mut Rng) -> String,
        is_valid: Option<fn(&str) -> bool>,
        fails: fn(&str) -> bool,
    ) -> String {
        let samples: Vec<Text> =
            (0..100).map(|seed| Text::new(generate(&mut Rng::new(seed)))).collect();
        let shape = Shape::of(&samples.iter().collect::<Vec<_>>());
        let mut last = samples.iter().find(|it| fails(&it.text)).unwrap().text.clone();
        let validity = if is_valid.is_some() { Validity::Validator } else { Validity::Likeness };
        shrink(Text::new(last.clone()), &shape, validity, &mut |text| {
            let still_fails = is_valid.is_none_or(|is_valid| is_valid(text)) && fails(text);
            if still_fails {
                last = text.to_owned();
            }
            Ok(Attempt { still_fails, cost: 1 })
        })
        .unwrap();
        last
    }

    fn array(rng: &mut Rng) -> String {
        let values = rng.list(50..=100, 10..=1000);
        format!("{}\n{}\n", values.len(), spaced(values))
    }

    fn has_twins(text: &str) -> bool {
        let values = &numbers(text)[1..];
        BTreeSet::from_iter(values).len() < values.len()
    }

    #[test]
    fn a_validator_allows_two_equal_numbers() {
        let is_valid = |text: &str| {
            numbers(text)[0] + 1 == numbers(text).len() as u64 && !numbers(text).contains(&0)
        };
        assert_eq!(shrunk(array, Some(is_valid), has_twins), "2\n1 1\n");
    }

    #[test]
    fn without_one_the_generators_ranges_hold() {
        assert_eq!(shrunk(array, None, has_twins), format!("50\n{}\n", spaced([10; 50])));
    }

    #[test]
    fn cases_inside_a_count_keep_both_counts() {
        let cases = |rng: &mut Rng| {
            let count = rng.within(1..=5);
            format!("{count}\n{}", lines((0..count).map(|_| counted(&rng.list(1..=9, 20..=99)))))
        };
        assert_eq!(shrunk(cases, None, |text| numbers(text).contains(&77)), "1\n1 77\n");
    }

    #[test]
    fn a_grid_loses_rows_and_columns() {
        let grid = |rng: &mut Rng| {
            let (rows, columns) = (rng.within(1..=8), rng.within(1..=8));
            let row = |_| (0..columns).map(|_| rng.choose(&['.', '#'])).collect::<String>();
            format!("{rows} {columns}\n{}", lines((0..rows).map(row)))
        };
        assert_eq!(shrunk(grid, None, |text| text.contains("###")), "1 3\n###\n");
    }

    #[test]
    fn a_tree_stays_a_tree() {
        let tree = |rng: &mut Rng| {
            let size = rng.within(2..=20);
            format!(
                "{size}\n{}",
                lines((2..=size).map(|child| spaced([rng.within(1..=child - 1), child])))
            )
        };
        let has_fork =
            |text: &str| numbers(text)[1..].iter().filter(|&&vertex| vertex == 1).count() >= 3;
        assert_eq!(shrunk(tree, None, has_fork), "4\n1 2\n1 3\n1 4\n");
    }

    #[test]
    fn a_length_that_is_not_understood_is_left_alone() {
        let doubled = |rng: &mut Rng| {
            let half = rng.within(1..=20);
            format!("{half}\n{}\n", spaced(rng.list(2 * half..=2 * half, 1..=9)))
        };
        let result = numbers(&shrunk(doubled, None, |text| numbers(text)[1..].contains(&9)));
        assert_eq!(2 * result[0] + 1, result.len() as u64);
    }
}
