//! Finds the lines and lists that some inputs share, by trying outlines in order of cost.

use super::expr::{Expr, Id, Operator};
use super::read::numbers;
use super::spec::Length;
use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// How many lines may be read in the search.
const EFFORT: usize = 1_500_000;
const MOST_DEPTH: usize = 3;
const MOST_SINGLES: usize = 12;
const MOST_STEPS: usize = 16;
/// How many of the latest numbers may count something.
const RECENT: usize = 8;

/// A description with no names and no conditions. Its variables count from 0 in reading order, and
/// `Expr::Place` is `i` in the innermost loop.
pub type Outline = Vec<Step>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// Some single values, and then perhaps a list.
    Line(usize, Option<Length>),
    /// The steps up to the matching `End`.
    Repeat(Length),
    /// A line of one of these forms, as the whole of a loop.
    Forms(Forms),
    End,
}

/// By its first word, how many values follow.
pub type Forms = BTreeMap<String, usize>;

/// The tokens of each line that has any.
pub struct Lines<'a>(pub Vec<Vec<&'a str>>);

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Lines<'a> {
        let lines = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        Lines(lines.filter(|tokens| !tokens.is_empty()).collect())
    }
}

impl Step {
    pub fn variables(&self) -> usize {
        match self {
            Step::Line(singles, list) => singles + usize::from(list.is_some()),
            Step::Forms(forms) => forms.values().sum(),
            Step::Repeat(_) | Step::End => 0,
        }
    }
}

pub struct Search<'a> {
    pub inputs: &'a [Lines<'a>],
    /// Kinds of queries that a statement names, which the inputs may not all show.
    pub named_forms: Option<Forms>,
    pub most: usize,
    /// How much dearer than the cheapest an outline may be.
    pub margin: u32,
}

impl Search<'_> {
    /// The cheapest first, with their costs.
    pub fn outlines(&self) -> Vec<(u32, Outline)> {
        let mut found: Vec<(u32, Outline)> = Vec::new();
        let mut queue = BinaryHeap::from([Reverse((0, Outline::new()))]);
        let mut effort = 0;
        while effort < EFFORT
            && found.len() < self.most
            && let Some(Reverse((cost, steps))) = queue.pop()
        {
            if found.first().is_some_and(|(least, _)| cost > least + self.margin) {
                break;
            }
            let Some(walks) = self.walks(&steps, &mut effort) else { continue };
            if depth(&steps) == 0 && walks.iter().all(|walk| walk.line == walk.lines.len()) {
                found.push((cost, steps));
                continue;
            }
            if steps.len() >= MOST_STEPS {
                continue;
            }
            effort += 200;
            for (extra, step) in self.next_steps(&steps, &walks) {
                effort += 10;
                queue.push(Reverse((cost + extra, [&steps[..], &[step]].concat())));
            }
        }
        found
    }

    /// One for each input that says something of what follows; `None` if an input does not fit.
    fn walks(&self, steps: &[Step], effort: &mut usize) -> Option<Vec<Walk<'_>>> {
        let mut walks = Vec::new();
        for Lines(lines) in self.inputs {
            let values = vec![None; steps.iter().map(Step::variables).sum()];
            let mut walk =
                Walk { lines, line: 0, values, place: 0, open_turns: None, is_vacuous: false };
            let fits = walk.sequence(steps, 0);
            *effort += 10 + walk.line;
            fits?;
            if !walk.is_vacuous {
                walks.push(walk);
            }
        }
        Some(walks)
    }

    /// What may come next, with its cost. A length that a number explains is the cheapest.
    fn next_steps(&self, steps: &[Step], walks: &[Walk]) -> Vec<(u32, Step)> {
        let mut options = Vec::new();
        let depth = depth(steps);
        let starts_loop = matches!(steps.last(), Some(Step::Repeat(_)));
        if depth > 0 && !starts_loop {
            options.push((0, Step::End));
        }
        let Some(first) = walks.first().filter(|_| !matches!(steps.last(), Some(Step::Forms(_))))
        else {
            return options;
        };
        let longest = walks
            .iter()
            .filter_map(|walk| walk.lines.get(walk.line))
            .max_by_key(|tokens| tokens.len());
        let Some(tokens) = longest else { return options };
        // Every input must go on in a way that the count allows, so most counts are dropped here.
        let is_plausible = |count: &Expr, is_list: bool| {
            walks.iter().all(|walk| {
                walk.count(count).is_some_and(|count| {
                    let width = walk.lines.get(walk.line).map_or(0, Vec::len);
                    count == 0
                        || if is_list {
                            count == width
                        } else {
                            count <= walk.lines.len() - walk.line
                        }
                })
            })
        };
        if tokens.len() <= MOST_SINGLES {
            options
                .push((2 + tokens.len().saturating_sub(3) as u32, Step::Line(tokens.len(), None)));
        }
        let counts = counts(steps, depth);
        for (cost, count) in &counts {
            if walks.iter().any(|walk| walk.count(count).is_none()) {
                continue;
            }
            // Anything at all may be counted by 0.
            let is_idle = walks.iter().all(|walk| walk.count(count) == Some(0));
            let cost = cost + if is_idle { 7 } else { 0 };
            if is_plausible(count, true) {
                options.push((cost + 1, Step::Line(0, Some(Length::Count(count.clone())))));
            }
            if depth < MOST_DEPTH && is_plausible(count, false) {
                options.push((
                    cost + 1 + 3 * u32::from(starts_loop),
                    Step::Repeat(Length::Count(count.clone())),
                ));
            }
        }
        let next_id: Id = steps.iter().map(Step::variables).sum();
        for singles in 1..=tokens.len().min(3) {
            for (counter, token) in tokens[..singles].iter().enumerate() {
                for factor in [1, 2].into_iter().filter(|factor| {
                    token
                        .parse::<u32>()
                        .is_ok_and(|it| it as usize * factor == tokens.len() - singles)
                }) {
                    let count = Expr::of(
                        Operator::Multiply,
                        Expr::Value(next_id + counter),
                        Expr::Number(factor as i128),
                    );
                    options.push((
                        (2 + singles + 2 * factor) as u32,
                        Step::Line(singles, Some(Length::Count(count))),
                    ));
                }
            }
            for (cost, count) in counts.iter().filter(|(cost, _)| *cost < 3 && singles == 1) {
                options.push((cost + 7, Step::Line(singles, Some(Length::Count(count.clone())))));
            }
        }
        options.push((14, Step::Line(0, Some(Length::ToEnd))));
        if tokens.len() > 4 {
            options
                .push((6, Step::Line(0, Some(Length::Count(Expr::Number(tokens.len() as i128))))));
        }
        if starts_loop {
            options.extend(self.named_forms.clone().map(|forms| (1, Step::Forms(forms))));
            options.extend(forms_in(walks).map(|forms| (5, Step::Forms(forms))));
        } else if depth < MOST_DEPTH {
            let left = first.lines.len() - first.line;
            for count in [3, 4, 5, 6, 8, 9, 10, left]
                .into_iter()
                .filter(|&count| 3 <= count && count <= left)
            {
                options.push((7, Step::Repeat(Length::Count(Expr::Number(count as i128)))));
            }
        }
        if depth == 0 {
            options.push((10, Step::Repeat(Length::ToEnd)));
            if let Some(last) = first.lines.last().filter(|last| {
                last.iter().all(|it| ["0", "-1", "#", "END", "end", "*", "."].contains(it))
            }) {
                options.push((
                    4,
                    Step::Repeat(Length::Until(last.iter().map(|it| it.to_string()).collect())),
                ));
            }
        }
        options.sort();
        options.dedup();
        options
    }
}

/// The expressions that may count something after these steps, with their costs.
fn counts(steps: &[Step], depth: usize) -> Vec<(u32, Expr)> {
    let used: Vec<Id> = steps
        .iter()
        .flat_map(|step| match step {
            Step::Repeat(Length::Count(count)) => count.ids(),
            _ => Vec::new(),
        })
        .collect();
    let visible = visible(steps);
    let mut counts = Vec::new();
    for (rank, &(id, level)) in visible.iter().enumerate() {
        let value = || Expr::Value(id);
        let twice = || Expr::of(Operator::Multiply, Expr::Number(2), value());
        let power = || Expr::of(Operator::Power, Expr::Number(2), value());
        let pairs = Expr::of(
            Operator::Divide,
            Expr::of(Operator::Multiply, value(), value().plus(-1)),
            Expr::Number(2),
        );
        // A test's sizes are its own, and the number of tests counts nothing else.
        let base = u32::from(level < depth) + u32::from(level < depth && used.contains(&id));
        let mut own = vec![
            (0, value()),
            (2, value().plus(-1)),
            (4, value().plus(1)),
            (4, twice()),
            (6, twice().plus(-1)),
            (6, value().plus(-2)),
            (7, twice().plus(1)),
            (6, Expr::of(Operator::Multiply, Expr::Number(3), value())),
            (5, power()),
            (6, power().plus(-1)),
            (6, Expr::of(Operator::Multiply, value(), value())),
            (7, pairs),
        ];
        if depth > 0 && level < depth {
            let rest = || Expr::of(Operator::Subtract, value(), Expr::Place(0));
            own.extend([(3, rest()), (4, rest().plus(1))]);
        }
        for &(other, _) in &visible[rank + 1..] {
            own.extend(
                [Operator::Multiply, Operator::Add]
                    .map(|operator| (6, Expr::of(operator, Expr::Value(other), value()))),
            );
        }
        counts.extend(own.into_iter().map(|(cost, count)| (cost + base, count)));
    }
    if depth > 0 {
        counts.push((5, Expr::Place(0)));
    }
    counts
}

/// The forms of the lines in the loop that each walk has just entered, if their widths differ.
fn forms_in(walks: &[Walk]) -> Option<Forms> {
    const MOST_FORMS: usize = 8;
    let mut forms = Forms::new();
    for walk in walks {
        for tokens in walk.lines[walk.line..].iter().take(walk.open_turns?) {
            let is_key = tokens[0].len() == 1
                || tokens[0].bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
            let width = *forms.entry(tokens[0].to_owned()).or_insert(tokens.len() - 1);
            if !is_key
                || tokens[0].contains('"')
                || width != tokens.len() - 1
                || width > MOST_SINGLES
                || forms.len() > MOST_FORMS
            {
                return None;
            }
        }
    }
    (forms.values().min() != forms.values().max()).then_some(forms)
}

/// How many loops are open after these steps.
fn depth(steps: &[Step]) -> usize {
    let opened = steps.iter().filter(|step| matches!(step, Step::Repeat(_))).count();
    opened - steps.iter().filter(|step| **step == Step::End).count()
}

/// The latest single values that are still current, each with the depth of its line.
fn visible(steps: &[Step]) -> Vec<(Id, usize)> {
    let mut visible = Vec::new();
    let mut next_id = 0;
    let mut level = 0;
    for step in steps {
        match step {
            Step::Repeat(_) => level += 1,
            Step::End => {
                level -= 1;
                visible.retain(|&(_, own)| own <= level);
            }
            Step::Line(singles, _) => {
                visible.extend((next_id..next_id + singles).take(6).rev().map(|id| (id, level)))
            }
            Step::Forms(_) => {}
        }
        next_id += step.variables();
    }
    visible.reverse();
    visible.truncate(RECENT);
    visible
}

/// An input, as far as some steps have read it. A loop with no `End` is entered once.
struct Walk<'a> {
    lines: &'a [Vec<&'a str>],
    line: usize,
    /// `None` for what cannot count anything.
    values: Vec<Option<u32>>,
    place: usize,
    /// The count of the loop that is still open.
    open_turns: Option<usize>,
    /// The steps end inside a loop that is empty here, so this input says nothing of what follows.
    is_vacuous: bool,
}

impl Walk<'_> {
    fn count(&self, count: &Expr) -> Option<usize> {
        let is_known = Cell::new(true);
        let value = count.evaluate(&|leaf| {
            let value = leaf.id().map_or(Some(self.place as u32), |id| self.values[id]);
            is_known.set(is_known.get() && value.is_some());
            value.unwrap_or(0).into()
        });
        usize::try_from(value).ok().filter(|_| is_known.get())
    }

    fn sequence(&mut self, mut steps: &[Step], mut id: Id) -> Option<()> {
        while let Some(step) = steps.first() {
            let mut size = 1;
            match step {
                Step::Line(singles, list) => self.one_line(id, *singles, list.as_ref())?,
                Step::Forms(forms) => {
                    let tokens = self.lines.get(self.line)?;
                    forms.get(tokens[0]).filter(|&&width| width + 1 == tokens.len())?;
                    self.line += 1;
                }
                Step::Repeat(length) => {
                    let end = (1..steps.len()).find(|&end| depth(&steps[..=end]) == 0);
                    size = end.map_or(steps.len(), |end| end + 1);
                    self.repeat(length, &steps[1..size], id, end.is_some())?;
                }
                Step::End => {}
            }
            id += steps[..size].iter().map(Step::variables).sum::<usize>();
            steps = &steps[size..];
        }
        Some(())
    }

    fn one_line(&mut self, id: Id, singles: usize, list: Option<&Length>) -> Option<()> {
        if let Some(Length::Count(count)) = list
            && singles == 0
            && self.count(count)? == 0
        {
            return Some(());
        }
        let (head, rest) = self.lines.get(self.line)?.split_at_checked(singles)?;
        self.line += 1;
        for (value, token) in self.values[id..].iter_mut().zip(head) {
            *value = numbers::integer(token.as_bytes()).and_then(|number| number.try_into().ok());
        }
        let fits = match list {
            Some(Length::Count(count)) => self.count(count)? == rest.len(),
            Some(_) => true,
            None => rest.is_empty(),
        };
        fits.then_some(())
    }

    fn repeat(&mut self, length: &Length, body: &[Step], id: Id, is_closed: bool) -> Option<()> {
        let count = if let Length::Count(count) = length {
            Some(self.count(count).filter(|&it| it <= self.lines.len())?)
        } else {
            None
        };
        let outer_place = self.place;
        for turn in 0..=self.lines.len() {
            let has_more = match length {
                Length::Count(_) => Some(turn) < count,
                Length::ToEnd => self.line < self.lines.len(),
                Length::Until(closing) => self.lines.get(self.line)? != closing,
            };
            if !has_more {
                self.line += usize::from(matches!(length, Length::Until(_)));
                self.is_vacuous |= !is_closed;
                self.place = outer_place;
                return Some(());
            }
            self.place = turn + 1;
            self.open_turns = count;
            self.sequence(body, id)?;
            if !is_closed {
                return Some(());
            }
        }
        None
    }
}

/// The first part of a description, with these names for its variables.
pub fn written(outline: &[Step], names: &[String]) -> String {
    let mut names_left = names.iter().cloned();
    let count = |count: &Expr| {
        count.written(&|leaf| leaf.id().map_or("i".to_owned(), |id| names[id].clone()))
    };
    let mut text = String::new();
    let mut level = 0;
    for (index, step) in outline.iter().enumerate() {
        let mut words: Vec<String> = Vec::new();
        match step {
            Step::Line(_, list) => {
                words.extend(names_left.by_ref().take(step.variables()));
                if let (Some(length), Some(last)) = (list, words.last_mut()) {
                    *last += &format!(
                        "[{}]",
                        if let Length::Count(it) = length { count(it) } else { String::new() }
                    );
                }
            }
            Step::Forms(forms) => {
                for (key, &width) in forms {
                    words.extend((!words.is_empty()).then(|| "|".to_owned()));
                    words.push(format!("\"{key}\""));
                    words.extend(names_left.by_ref().take(width));
                }
            }
            Step::Repeat(Length::Count(it)) => words.push(format!("{} times {{", count(it))),
            Step::Repeat(Length::ToEnd) => words.push("until end {".to_owned()),
            Step::Repeat(Length::Until(closing)) => {
                words.push(format!("until \"{}\" {{", closing.join(" ")))
            }
            Step::End => {
                level -= 1;
                words.push("}".to_owned());
            }
        }
        // A loop of one line stands on one line.
        let opens_short_loop = |at: usize| {
            matches!(outline.get(at), Some(Step::Repeat(_)))
                && outline.get(at + 2) == Some(&Step::End)
        };
        if (1..=2).any(|back| index.checked_sub(back).is_some_and(opens_short_loop)) {
            text += " ";
        } else if index > 0 {
            text += &format!("\n{}", "  ".repeat(level));
        }
        text += &words.join(" ");
        level += usize::from(matches!(step, Step::Repeat(_)));
    }
    text + "\n"
}
