//! Makes an input smaller while it keeps to a description: drops items, with the numbers that count
//! them kept right, and lowers numbers.

use super::expr::{Expr, Id};
use super::observed;
use super::read::{self, Reading};
use super::spec::{Kind, Spec};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// In tries of a small input. It is not a time, so that the result is the same on any machine.
const BUDGET: usize = 2000;
/// A try of a long input costs one more for each of these.
pub const BYTES_A_TRY: usize = 20_000;

/// What is learnt from trying an input.
pub struct Attempt {
    pub still_fails: bool,
    /// In ordinary tries.
    pub cost: usize,
}

/// Whether the trial itself rejects an input that is not valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    Validates,
    Trusts,
}

type Edits = Vec<(Range<usize>, String)>;

/// Lists that must lose items together.
#[derive(Default)]
struct Group {
    /// The cell that counts them.
    counter: Option<usize>,
    lists: Vec<List>,
}

struct List {
    items: Vec<Range<usize>>,
    /// With every other variable filled in.
    count: Option<Expr>,
}

/// Calls `trial` on smaller and smaller inputs. The last that still fails is the result.
pub fn shrink(
    spec: &Spec,
    input: String,
    kind: Trial,
    trial: &mut dyn FnMut(&str) -> Result<Attempt>,
) -> Result<()> {
    let Some(reading) = read::read(spec, input.as_bytes()) else { return Ok(()) };
    let is_wary = kind == Trial::Trusts && observed::has_unexplained_length(spec);
    let mut shrinker =
        Shrinker { spec, is_wary, trial, input, reading, budget: BUDGET * BYTES_A_TRY };
    loop {
        let before = shrinker.input.clone();
        shrinker.drop_items()?;
        shrinker.lower_numbers()?;
        if shrinker.input == before {
            return Ok(());
        }
    }
}

struct Shrinker<'a> {
    spec: &'a Spec,
    /// Some length is not understood, so no list and no number that may set it is touched.
    is_wary: bool,
    trial: &'a mut dyn FnMut(&str) -> Result<Attempt>,
    input: String,
    reading: Reading,
    /// In bytes tried.
    budget: usize,
}

impl Shrinker<'_> {
    fn drop_items(&mut self) -> Result<()> {
        let mut groups = self.groups();
        let mut index = 0;
        while index < groups.len() && self.budget > 0 {
            let mut count = self.size(&groups, index);
            while count > 0 {
                let mut start = 0;
                while start < self.size(&groups, index) && self.budget > 0 {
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

    fn size(&self, groups: &[Group], index: usize) -> usize {
        match groups.get(index) {
            Some(Group { counter: Some(cell), .. }) => {
                self.reading.cells[*cell].value.clamp(0, 1 << 40) as usize
            }
            Some(group) => group.lists[0].items.len(),
            None => 0,
        }
    }

    /// By where each starts, so that outer lists come first and a change moves no earlier one.
    fn groups(&self) -> Vec<Group> {
        let Reading { cells, runs } = &self.reading;
        let mut groups = BTreeMap::<(usize, usize), Group>::new();
        let mut latest: Vec<Option<usize>> = vec![None; self.spec.variables.len()];
        let mut add = |items: Vec<Range<usize>>,
                       count: Option<&Expr>,
                       latest: &[Option<usize>],
                       rank: usize| {
            let Some(count) = count else {
                if let Some(first) = items.first().filter(|_| !self.is_wary) {
                    groups
                        .entry((first.start, rank))
                        .or_default()
                        .lists
                        .push(List { items, count: None });
                }
                return;
            };
            for id in BTreeSet::from_iter(count.ids()) {
                let fill = &mut |leaf: &Expr| match leaf.id()? {
                    other if other == id => Some(leaf.clone()),
                    other => Some(Expr::Number(cells[latest[other]?].value)),
                };
                if let (Some(cell), Some(count)) = (latest[id], count.map(fill)) {
                    let group = groups.entry((cells[cell].bytes.start, usize::MAX)).or_default();
                    group.counter = Some(cell);
                    group.lists.push(List { items: items.clone(), count: Some(count) });
                }
            }
        };
        let mut runs = runs.iter().peekable();
        for index in 0..=cells.len() {
            while let Some(run) = runs.next_if(|run| run.after == index) {
                add(run.turns.clone(), self.spec.count_of(run.series), &latest, run.series);
            }
            let Some(cell) = cells.get(index) else { break };
            if let Kind::Word(pattern) = &self.spec.variables[cell.id].kind
                && pattern.choices.len() == 1
                && self.input[cell.bytes.clone()].is_ascii()
            {
                let letters = cell.bytes.clone().map(|at| at..at + 1).collect();
                add(letters, self.stated_length(cell.id).as_ref(), &latest, self.spec.series.len());
            }
            latest[cell.id] = Some(index);
        }
        groups.into_values().collect()
    }

    /// What a word's length must equal, if anything.
    fn stated_length(&self, id: Id) -> Option<Expr> {
        let variable = &self.spec.variables[id];
        if let Kind::Word(pattern) = &variable.kind
            && let [least, most] = pattern.lengths()
            && least == most
        {
            return Some(least);
        }
        let mut equations = variable.checks.iter().map(|check| &check.comparison);
        let equation =
            equations.find(|it| it.relation.sign() == "=" && it.left == Expr::Value(id))?;
        Some(equation.right.clone())
    }

    fn drop_range(&mut self, group: &Group, start: usize, count: usize) -> Result<bool> {
        let old = group.counter.map_or(0, |cell| self.reading.cells[cell].value);
        let new = old - count as i128;
        let mut edits = Edits::new();
        for List { items, count: stated } in &group.lists {
            let kept = stated
                .as_ref()
                .map_or(items.len() as i128 - count as i128, |it| it.evaluate(&|_| new));
            let Some(dropped) =
                usize::try_from(kept).ok().and_then(|kept| items.len().checked_sub(kept))
            else {
                return Ok(false);
            };
            let first = (start * (dropped / count).max(1)).min(items.len() - dropped);
            edits.extend(
                items[first..first + dropped].iter().map(|bytes| (bytes.clone(), String::new())),
            );
        }
        let Some(counter) = group.counter else { return self.try_edits(edits) };
        edits.push((self.reading.cells[counter].bytes.clone(), new.to_string()));
        if self.try_edits(edits.clone())? {
            return Ok(true);
        }
        for repair in self.repairs(counter, &edits, start as i128, count as i128) {
            if self.try_edits([&edits[..], &repair].concat())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Ways to mend the numbers that a lowered cell bounds, such as places and vertices: by closing
    /// up those that are left, and by moving down those after what was dropped.
    fn repairs(&self, counter: usize, edits: &Edits, start: i128, count: i128) -> Vec<Edits> {
        let cells = &self.reading.cells;
        let bound = cells[counter].id;
        let bounded = self.bounded_by(bound);
        let mut dropped: Vec<&Range<usize>> = edits.iter().map(|(bytes, _)| bytes).collect();
        dropped.sort_by_key(|bytes| bytes.start);
        let is_left = |bytes: &Range<usize>| {
            let after = dropped.partition_point(|it| it.start <= bytes.start);
            after == 0 || dropped[after - 1].end < bytes.end
        };
        let own = cells[counter + 1..].iter().take_while(|cell| cell.id != bound);
        let places: Vec<_> = own.filter(|cell| bounded[cell.id] && is_left(&cell.bytes)).collect();
        let values = BTreeSet::from_iter(places.iter().map(|cell| cell.value));
        let Some(&least) = values.first() else { return Vec::new() };
        let ranks: BTreeMap<i128, i128> = values.into_iter().zip(least.min(1)..).collect();
        let with = |change: &dyn Fn(i128) -> i128| {
            places.iter().map(|cell| (cell.bytes.clone(), change(cell.value).to_string())).collect()
        };
        vec![
            with(&|value| ranks[&value]),
            with(&|value| {
                if value > start { (value - count).max(start).max(least.min(1)) } else { value }
            }),
        ]
    }

    /// For each variable, whether this one bounds it, perhaps through others, and it counts nothing.
    fn bounded_by(&self, bound: Id) -> Vec<bool> {
        let spec = self.spec;
        let counters = observed::counters(spec);
        let mut bounded = vec![false; spec.variables.len()];
        for structure in &spec.structures {
            let is_counted =
                spec.count_of(structure.series).is_some_and(|count| count.ids().contains(&bound));
            let is_of_places = matches!(
                structure.law,
                super::spec::Law::Permutation(_) | super::spec::Law::Graph(_)
            );
            for &id in structure.ids.iter().filter(|_| is_counted && is_of_places) {
                bounded[id] = true;
            }
        }
        for (id, variable) in spec.variables.iter().enumerate().rev() {
            let related: Vec<Id> =
                variable.checks.iter().flat_map(|check| check.comparison.ids()).collect();
            let has_place = variable
                .checks
                .iter()
                .flat_map(|check| check.comparison.leaves())
                .any(|leaf| matches!(leaf, Expr::Place(_)));
            if id > bound && (bounded[id] || has_place || related.contains(&bound)) {
                for other in related.into_iter().filter(|&other| other > bound) {
                    bounded[other] = true;
                }
            }
        }
        for (id, variable) in spec.variables.iter().enumerate() {
            bounded[id] &= matches!(variable.kind, Kind::Integer) && !counters.contains(&id);
        }
        bounded
    }

    fn lower_numbers(&mut self) -> Result<()> {
        let counters: BTreeSet<usize> =
            self.groups().iter().filter_map(|group| group.counter).collect();
        let mut cells = Vec::new();
        for (index, cell) in self.reading.cells.iter().enumerate() {
            let variable = &self.spec.variables[cell.id];
            let may_count = self.is_wary
                && variable
                    .series()
                    .is_none_or(|it| self.spec.series[it].scope.len() < self.spec.series.len() - 1);
            if matches!(variable.kind, Kind::Integer) && !counters.contains(&index) && !may_count {
                cells.push(index);
            }
        }
        // Equal numbers first go down together, since the failure may need them equal.
        let mut equals = BTreeMap::<i128, Vec<usize>>::new();
        for &cell in &cells {
            equals.entry(self.reading.cells[cell].value).or_default().push(cell);
        }
        for together in
            equals.values().filter(|it| it.len() > 1).map(Vec::as_slice).chain(cells.chunks(1))
        {
            if self.budget > 0 {
                self.close_up_under(together)?;
                self.lower(together)?;
            }
        }
        Ok(())
    }

    /// Renumbers what a number bounds, as the vertices of a graph, so that it can go down.
    fn close_up_under(&mut self, cells: &[usize]) -> Result<()> {
        if let &[cell] = cells
            && let Some(bound) = self.reading.cells.get(cell)
            && self.spec.variables[bound.id].scope.len() <= usize::from(self.spec.tests().is_some())
            && let Some(closed_up) = self.repairs(cell, &Edits::new(), 0, 0).into_iter().next()
        {
            self.try_edits(closed_up)?;
        }
        Ok(())
    }

    fn lower(&mut self, cells: &[usize]) -> Result<()> {
        let Some(mut high) = self.reading.cells.get(cells[0]).map(|cell| cell.value) else {
            return Ok(());
        };
        let mut low = 0;
        let sign = high.signum();
        let mut tries = 0;
        while low != high && self.budget > 0 {
            // The very least often works; after a few of those, bisect.
            let value = if tries < 3 { low } else { low + (high - low) / 2 };
            let places = cells.iter().filter_map(|&cell| self.reading.cells.get(cell));
            if self
                .try_edits(places.map(|cell| (cell.bytes.clone(), value.to_string())).collect())?
            {
                high = value;
            } else {
                low = value + sign;
            }
            tries += 1;
        }
        Ok(())
    }

    /// Goes on from the edited input if it fits, and still fails.
    fn try_edits(&mut self, edits: Edits) -> Result<bool> {
        let text = applied(&self.input, edits);
        self.budget = self.budget.saturating_sub(text.len() / 4 + 20);
        if text == self.input || text.trim().is_empty() {
            return Ok(false);
        }
        let Some(reading) = read::read(self.spec, text.as_bytes()) else { return Ok(false) };
        let attempt = (self.trial)(&text)?;
        self.budget = self.budget.saturating_sub(attempt.cost * BYTES_A_TRY + text.len());
        if attempt.still_fails {
            self.input = text;
            self.reading = reading;
        }
        Ok(attempt.still_fails)
    }
}

/// The text after the edits, with single spaces. An edit inside another is dropped.
fn applied(text: &str, mut edits: Edits) -> String {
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
