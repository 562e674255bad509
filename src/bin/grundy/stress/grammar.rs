//! The format of an input: its lines, its lists, and the numbers that count them.

use std::collections::HashMap;
use std::ops::Range;

/// A place in the format: a step, and a column of its line. A list's items share one.
pub type Slot = (usize, usize);

/// The number that was last read in `slot`, plus `offset`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    pub slot: Slot,
    pub offset: i64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// Some single tokens, and then perhaps a list.
    Line(usize, Option<Length>),
    /// The steps up to the matching `End`.
    Repeat(Length),
    End,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    Counted(Count),
    /// To the end of the line or of the input.
    Free,
    /// Up to a line with this text.
    Until(String),
}

impl Step {
    /// Where the number that counts its list is.
    pub fn counter(&self) -> Option<Slot> {
        match self {
            Step::Line(_, Some(Length::Counted(count))) | Step::Repeat(Length::Counted(count)) => {
                Some(count.slot)
            }
            _ => None,
        }
    }
}

/// An input, with the bytes of each line and of each of its tokens.
pub struct Text {
    pub text: String,
    pub lines: Vec<(Range<usize>, Vec<Range<usize>>)>,
}

impl Text {
    pub fn new(text: String) -> Text {
        let place = |part: &str| {
            let start = part.as_ptr() as usize - text.as_ptr() as usize;
            start..start + part.len()
        };
        let line = |line: &str| (place(line), line.split_ascii_whitespace().map(place).collect());
        let lines = text.split_inclusive('\n').map(line).collect();
        Text { text, lines }
    }

    pub fn line(&self, index: usize) -> Option<&str> {
        Some(self.text[self.lines.get(index)?.0.clone()].trim())
    }
}

pub struct Cell {
    pub slot: Slot,
    pub bytes: Range<usize>,
    /// The innermost list around it.
    pub list: Option<usize>,
}

pub struct List {
    pub step: usize,
    /// The cell that counts it.
    pub counter: Option<usize>,
    pub items: Vec<Range<usize>>,
}

/// An input, as far as some steps have read it.
#[derive(Default)]
pub struct Reading {
    pub cells: Vec<Cell>,
    pub lists: Vec<List>,
    pub next_line: usize,
    /// The steps end inside a list that is empty here, so this input says nothing of what follows.
    pub is_vacuous: bool,
    latest: HashMap<Slot, usize>,
}

/// `None` if the input does not fit. A `Repeat` with no `End` is read once.
pub fn read(steps: &[Step], input: &Text) -> Option<Reading> {
    let mut reading = Reading::default();
    reading.sequence(steps, 0..steps.len(), input, None)?;
    Some(reading)
}

pub fn read_all(steps: &[Step], input: &Text) -> Option<Reading> {
    read(steps, input).filter(|reading| reading.next_line == input.lines.len())
}

impl Reading {
    fn sequence(
        &mut self,
        steps: &[Step],
        mut range: Range<usize>,
        input: &Text,
        list: Option<usize>,
    ) -> Option<()> {
        while let Some(step) = range.next() {
            match &steps[step] {
                Step::Line(singles, tail) => {
                    self.line(step, *singles, tail.as_ref(), input, list)?
                }
                Step::Repeat(length) => {
                    let end = end_of(steps, step);
                    self.repeat(steps, step, length, input)?;
                    range.start = end.map_or(range.end, |end| end + 1);
                }
                Step::End => {}
            }
        }
        Some(())
    }

    fn line(
        &mut self,
        step: usize,
        singles: usize,
        tail: Option<&Length>,
        input: &Text,
        list: Option<usize>,
    ) -> Option<()> {
        let (head, items) = input.lines.get(self.next_line)?.1.split_at_checked(singles)?;
        self.next_line += 1;
        for (column, bytes) in head.iter().enumerate() {
            self.latest.insert((step, column), self.cells.len());
            self.cells.push(Cell { slot: (step, column), bytes: bytes.clone(), list });
        }
        let Some(length) = tail else { return fits_if(items.is_empty()) };
        let (list, count) = self.open_list(step, length, input)?;
        fits_if(count.is_none_or(|count| count == items.len()))?;
        self.lists[list].items = items.to_vec();
        let cell = |bytes: &Range<usize>| Cell {
            slot: (step, singles),
            bytes: bytes.clone(),
            list: Some(list),
        };
        self.cells.extend(items.iter().map(cell));
        Some(())
    }

    fn repeat(&mut self, steps: &[Step], step: usize, length: &Length, input: &Text) -> Option<()> {
        let (list, count) = self.open_list(step, length, input)?;
        fits_if(count.is_none_or(|count| count <= input.lines.len() - self.next_line))?;
        let end = end_of(steps, step);
        loop {
            let has_more = match length {
                Length::Counted(_) => Some(self.lists[list].items.len()) < count,
                Length::Free => self.next_line < input.lines.len(),
                Length::Until(last) => input.line(self.next_line)? != last,
            };
            if !has_more {
                break;
            }
            let start = input.lines.get(self.next_line)?.0.start;
            self.sequence(steps, step + 1..end.unwrap_or(steps.len()), input, Some(list))?;
            if end.is_none() {
                return Some(());
            }
            self.lists[list].items.push(start..input.lines[self.next_line - 1].0.end);
        }
        self.is_vacuous |= end.is_none();
        Some(())
    }

    /// Its index, and how many items it must have.
    fn open_list(
        &mut self,
        step: usize,
        length: &Length,
        input: &Text,
    ) -> Option<(usize, Option<usize>)> {
        let mut counter = None;
        let mut count = None;
        if let Length::Counted(Count { slot, offset }) = length {
            let cell = *counter.insert(*self.latest.get(slot)?);
            let stated: u32 = input.text[self.cells[cell].bytes.clone()].parse().ok()?;
            count = Some(usize::try_from(i64::from(stated) + offset).ok()?);
        }
        self.lists.push(List { step, counter, items: Vec::new() });
        Some((self.lists.len() - 1, count))
    }
}

fn fits_if(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn end_of(steps: &[Step], repeat: usize) -> Option<usize> {
    (repeat + 1..steps.len()).find(|&end| depth(&steps[repeat..=end]) == 0)
}

/// How many lists are open after these steps.
pub fn depth(steps: &[Step]) -> usize {
    let count = |is_kind: fn(&&Step) -> bool| steps.iter().filter(is_kind).count();
    count(|step| matches!(step, Step::Repeat(_))) - count(|step| **step == Step::End)
}

/// The single tokens that are still current after these steps, the latest first.
pub fn visible(steps: &[Step]) -> Vec<Slot> {
    let mut slots = Vec::new();
    let mut closed = 0;
    for (index, step) in steps.iter().enumerate().rev() {
        match *step {
            Step::End => closed += 1,
            Step::Repeat(_) if closed > 0 => closed -= 1,
            Step::Line(singles, _) if closed == 0 => {
                slots.extend((0..singles.min(6)).map(|column| (index, column)))
            }
            _ => {}
        }
    }
    slots.truncate(8);
    slots
}
