//! What some inputs have in common. Where there is no description, this stands in for one.

use super::expr::{Expr, Id, Range};
use super::infer::{self, Lines, Outline, Search, Step};
use super::read::{self, Reading, numbers};
use super::spec::{Item, Length, Spec};
use super::syntax;

/// With more different texts than this, a variable holds strings and not keywords.
const KEYWORDS: usize = 12;

/// An outline, and the tokens that some inputs have for each of its variables.
pub struct Observed<'a> {
    pub outline: Outline,
    pub inputs: &'a [String],
    /// Its variables are words, but for those that count.
    pub loose: Spec,
    pub tokens: Vec<Vec<&'a str>>,
}

/// How much is asked of an input that is like the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Format,
    /// Also that no list is empty, and that a positive number stays so.
    Signs,
    /// Also every range, order and structure that they all keep.
    Whole,
}

impl<'a> Observed<'a> {
    /// `None` if an input does not fit.
    pub fn of(outline: Outline, inputs: &'a [String]) -> Option<Observed<'a>> {
        let names = numbered_names(&outline);
        let shape = infer::written(&outline, &names);
        let counters = counters(&syntax::parse(&shape).ok()?);
        let words = (0..names.len())
            .filter(|id| !counters.contains(id))
            .map(|id| format!("v{id} is word\n"));
        let loose = syntax::parse(&format!("{shape}where\n{}", words.collect::<String>())).ok()?;
        let mut tokens = vec![Vec::new(); names.len()];
        for input in inputs {
            for cell in read::read(&loose, input.as_bytes())?.cells {
                tokens[cell.id].push(&input[cell.bytes]);
            }
        }
        Some(Observed { outline, inputs, loose, tokens })
    }

    /// By the simplest outline, or else as any lines of any tokens.
    pub fn simplest(inputs: &'a [String]) -> Option<Observed<'a>> {
        let mut lines: Vec<Lines> = inputs.iter().map(|input| Lines::of(input)).collect();
        lines.sort_by_key(|lines| lines.0.len());
        let found =
            Search { inputs: &lines, named_forms: None, most: 1, margin: 0 }.outlines().pop();
        let any =
            || vec![Step::Repeat(Length::ToEnd), Step::Line(0, Some(Length::ToEnd)), Step::End];
        Observed::of(found.map_or_else(any, |(_, outline)| outline), inputs)
    }

    /// `None` unless all its tokens are integers.
    pub fn range(&self, id: Id) -> Option<Range> {
        let mut range = Range { low: Range::ALL.high, high: Range::ALL.low };
        for token in &self.tokens[id] {
            let value = numbers::integer(token.as_bytes())?;
            range = Range { low: range.low.min(value), high: range.high.max(value) };
        }
        Some(range)
    }

    pub fn is_decimal(&self, id: Id) -> bool {
        self.range(id).is_none()
            && self.tokens[id].iter().all(|token| numbers::decimal(token.as_bytes()).is_some())
    }

    /// The text of a description that all the inputs fit, if this one is that.
    pub fn admits(&self, text: &str) -> bool {
        syntax::parse(text).is_ok_and(|spec| {
            self.inputs.iter().all(|input| read::check(&spec, input.as_bytes()).is_ok())
        })
    }

    pub fn spec(&self, likeness: Likeness) -> Option<Spec> {
        let mut text = infer::written(&self.outline, &numbered_names(&self.outline)) + "where\n";
        let ids = 0..self.tokens.len();
        let mut proposals = Vec::new();
        for id in ids.clone() {
            match (self.range(id), likeness) {
                (Some(range), _) if range.is_empty() => {}
                (Some(Range { low, high }), Likeness::Whole) => {
                    text += &format!("{low} <= v{id} <= {high}\n")
                }
                (Some(range), Likeness::Signs) => {
                    text += &format!("v{id} >= {}\n", range.low.min(1))
                }
                (Some(_), Likeness::Format) => {}
                (None, _) => text += &self.kind_of_word(id, likeness),
            }
            proposals.extend(self.proposals(id, likeness));
        }
        let base = text.clone();
        for proposal in proposals {
            if self.admits(&format!("{base}{proposal}")) {
                text += &format!("{proposal}\n");
            }
        }
        syntax::parse(&text).or_else(|_| syntax::parse(&base)).ok()
    }

    fn kind_of_word(&self, id: Id, likeness: Likeness) -> String {
        let mut tokens = self.tokens[id].clone();
        tokens.sort_unstable();
        tokens.dedup();
        let lengths = || tokens.iter().map(|token| token.len());
        let is_quotable = |token: &&str| !token.contains('"') && token.len() < 30;
        if self.is_decimal(id) {
            format!("v{id} is decimal\n")
        } else if tokens.len() <= KEYWORDS
            && self.tokens[id].len() > 3 * tokens.len()
            && tokens.iter().all(is_quotable)
        {
            format!("v{id} is \"{}\"\n", tokens.join("\" | \""))
        } else if likeness == Likeness::Whole {
            format!("len(v{id}) >= {}\n", lengths().min().unwrap_or(1))
        } else {
            format!("v{id} is word\n")
        }
    }

    /// The conditions that might hold for the variable.
    fn proposals(&self, id: Id, likeness: Likeness) -> Vec<String> {
        let variables = &self.loose.variables;
        let is_integer = |id: Id| self.range(id).is_some();
        let earlier: Vec<Id> = (0..id)
            .rev()
            .filter(|&it| is_integer(it) && variables[id].scope.starts_with(&variables[it].scope))
            .take(6)
            .collect();
        if !is_integer(id) {
            return earlier.iter().map(|other| format!("v{id} is [!-~]{{v{other}}}")).collect();
        }
        // These let a shrinker renumber, and do no harm if they hold only by chance.
        let mut proposals: Vec<String> =
            earlier.iter().map(|other| format!("v{id} <= v{other}")).collect();
        if likeness != Likeness::Whole {
            return if likeness == Likeness::Signs { proposals } else { Vec::new() };
        }
        for other in &earlier {
            proposals.extend(["<", "!=", ">="].map(|sign| format!("v{id} {sign} v{other}")));
        }
        proposals.extend(
            ["even", "odd", "distinct", "sorted", "nonincreasing"]
                .map(|word| format!("{word} v{id}")),
        );
        proposals.push(format!("v{id} <= i"));
        if id > 0 && is_integer(id - 1) {
            proposals.extend(
                ["forest", "simple", "distinct"].map(|word| format!("{word} (v{}, v{id})", id - 1)),
            );
        }
        proposals
    }
}

fn numbered_names(outline: &[Step]) -> Vec<String> {
    (0..outline.iter().map(Step::variables).sum::<usize>()).map(|id| format!("v{id}")).collect()
}

/// The variables that count a list or a loop.
pub fn counters(spec: &Spec) -> Vec<Id> {
    (0..spec.series.len()).filter_map(|series| spec.count_of(series)).flat_map(Expr::ids).collect()
}

/// Whether some list has a length that nothing explains, which an earlier number may set.
pub fn has_unexplained_length(spec: &Spec) -> bool {
    let is_whole_input = |series| matches!(spec.items[..], [Item::Loop(only, _)] if only == series);
    (0..spec.series.len())
        .any(|series| spec.series[series].length == Length::ToEnd && !is_whole_input(series))
}

/// The least and the greatest value of each variable in these readings.
pub fn ranges(readings: &[Reading], count: usize) -> Vec<Option<Range>> {
    let mut ranges: Vec<Option<Range>> = vec![None; count];
    for cell in readings.iter().flat_map(|reading| &reading.cells) {
        let range = ranges[cell.id].get_or_insert(Range { low: cell.value, high: cell.value });
        *range = Range { low: range.low.min(cell.value), high: range.high.max(cell.value) };
    }
    ranges
}
