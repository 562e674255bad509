//! Makes inputs that fit a description.
//!
//! Values are chosen in reading order. A turn of a loop that meets a dead end is made again, with
//! more chance in it, and so is the whole input, until a bounded effort is spent.

mod chooser;
mod graphs;
mod numbers;
mod roles;
mod shape;

pub use roles::Role;
pub use shape::{Fill, Shape, Sizes, Small};

use super::bounds::Bounds;
use super::expr::{Id, Operator, Range, SeriesId};
use super::file::Description;
use super::spec::{DECIMAL_SCALE, Field, Item, Kind, Length, Spec};
use super::{Expr, observed, read, syntax};
use anyhow::{Context, Result, bail, ensure};
use chooser::{Chooser, Stuck};
use roles::Roles;
use shape::{Forms, Text, Wiring};
use std::io::{self, Write};

/// What is held back, so that it can still be made again.
const HELD_BYTES: usize = 16 << 20;
const TRIES_A_TURN: i128 = 30;
const TRIES_IN_ALL: i128 = 300;
/// In bytes made in vain, of which each failure counts as some.
const EFFORT: usize = 60_000_000;
const COST_OF_FAILURE: usize = 100;
/// A list that runs to the end has no stated limit.
const FREE_LENGTH: i128 = 1000;
const LETTERS_A_VALUE: i128 = 5;

pub struct Generator {
    pub spec: Spec,
    pub bounds: Bounds,
    roles: Roles,
}

/// What an input turned out to be.
pub struct Made {
    /// The first value of each size and parameter.
    pub firsts: Vec<(Id, i128)>,
    /// Whether it is smaller than the description allows, to stay within the limit.
    pub is_cut: bool,
}

enum Trouble {
    Stuck(Option<Id>),
    TooLarge,
    Unwritable(io::Error),
}

impl Generator {
    /// Fails if a variable lacks a bound.
    pub fn new(spec: Spec) -> Result<Generator> {
        let bounds = Bounds::of(&spec)?;
        let open = bounds.open_names(&spec);
        ensure!(
            open.is_empty(),
            "the description needs bounds for {}, as in `1 <= {} <= 1e9`",
            open.join(", "),
            open[0]
        );
        Ok(Generator { roles: Roles::of(&spec, &bounds), spec, bounds })
    }

    /// As `new`, but where a bound is lacking it takes the widest that the samples show. Also gives
    /// the variables for which it did.
    pub fn like(description: &Description, samples: &[String]) -> Result<(Generator, Vec<String>)> {
        let spec = &description.spec;
        let bounds = Bounds::of(spec)?;
        let open = bounds.open_names(spec);
        let readings: Vec<_> =
            samples.iter().filter_map(|it| read::read(spec, it.as_bytes())).collect();
        let seen = observed::ranges(&readings, spec.variables.len());
        let mut text = description.text.clone();
        text +=
            if text.split_whitespace().any(|word| word == "where") { "\n" } else { "\nwhere\n" };
        for name in &open {
            let ids = (0..seen.len()).filter(|&id| spec.name_of(&Expr::Value(id)) == *name);
            let ids: Vec<Id> = ids.collect();
            let unit = if matches!(spec.variables[ids[0]].kind, Kind::Decimal { .. }) {
                DECIMAL_SCALE
            } else {
                1
            };
            let ranges = || ids.iter().filter_map(|&id| seen[id]);
            if let Some(low) =
                ranges().map(|it| it.low).min().filter(|_| !bounds.ranges[ids[0]].has_low())
            {
                text += &format!("{name} >= {}\n", low.div_euclid(unit).min(1));
            }
            if let Some(high) =
                ranges().map(|it| it.high).max().filter(|_| !bounds.ranges[ids[0]].has_high())
            {
                text += &format!("{name} <= {}\n", high / unit);
            }
        }
        Ok((Generator::new(syntax::parse(&text)?)?, open))
    }

    pub fn role(&self, id: Id) -> Role {
        self.roles.roles[id]
    }

    pub fn shapes(&self) -> Vec<Shape> {
        shape::all(&self.spec, &self.roles)
    }

    /// The shape with this name, whether or not it makes a difference here.
    pub fn shape(&self, name: &str) -> Result<Shape> {
        let shapes = self.shapes();
        let names: Vec<&str> =
            shapes.iter().filter(|it| it.applies).map(|it| it.name.as_str()).collect();
        let unknown = || format!("no shape is called `{name}`; there are: {}", names.join(", "));
        shapes.iter().find(|shape| shape.name == name).cloned().with_context(unknown)
    }

    pub fn bytes(&self, shape: &Shape, seed: u64) -> Result<Vec<u8>> {
        let mut input = Vec::new();
        self.write(shape, seed, 1 << 20, &mut input)?;
        Ok(input)
    }

    /// An input of about `most_values` numbers at most.
    pub fn write(
        &self,
        shape: &Shape,
        seed: u64,
        most_values: i128,
        sink: &mut dyn Write,
    ) -> Result<Made> {
        let mut maker = Maker {
            spec: &self.spec,
            chooser: Chooser::new(&self.spec, &self.bounds, &self.roles, shape.clone(), seed),
            shape,
            most_values,
            text: Vec::new(),
            sent: 0,
            sink,
            wasted: 0,
            firsts: vec![None; self.spec.variables.len()],
            test_series: self.spec.tests().map(|tests| tests.series),
        };
        let mut is_cut = false;
        let mut failures = 0;
        loop {
            let trouble = match maker.whole(failures) {
                Ok(()) => break,
                Err(Trouble::Unwritable(error)) => return Err(error.into()),
                Err(trouble) => trouble,
            };
            failures += i128::from(matches!(trouble, Trouble::Stuck(_)));
            let may_go_on = failures < TRIES_IN_ALL && maker.roll_back(0);
            match trouble {
                Trouble::TooLarge if may_go_on && self.cut_down(&mut maker) => is_cut = true,
                Trouble::TooLarge => bail!(
                    "every input that it describes is larger than the limit of {most_values} values"
                ),
                _ if may_go_on => {}
                Trouble::Stuck(Some(id)) => bail!(
                    "no input was found that satisfies the description: no value of {} fits",
                    self.spec.variables[id].name
                ),
                _ => bail!(
                    "no input was found that satisfies the description: its counts or sums do not come out"
                ),
            }
        }
        maker.sink.write_all(&maker.text)?;
        let is_told =
            |id: &Id| matches!(self.role(*id), Role::TestCount | Role::Size | Role::Parameter);
        let firsts =
            (0..maker.firsts.len()).filter(is_told).filter_map(|id| Some((id, maker.firsts[id]?)));
        Ok(Made { firsts: firsts.collect(), is_cut })
    }

    /// Fewer tests if that can be, and else smaller sizes. False if neither can.
    fn cut_down(&self, maker: &mut Maker) -> bool {
        let largest = |role| {
            self.roles.with(role).into_iter().filter_map(|id| maker.firsts[id]).max().unwrap_or(0)
        };
        let chooser = &mut maker.chooser;
        let tests = largest(Role::TestCount).min(chooser.most_tests);
        if tests > 1 {
            chooser.most_tests = tests / 2;
            return true;
        }
        let size = largest(Role::Size).max(chooser.state.values.iter().copied().max().unwrap_or(0));
        let size = if chooser.largest_size > maker.most_values * LETTERS_A_VALUE {
            maker.most_values * LETTERS_A_VALUE
        } else {
            size.min(chooser.largest_size)
        };
        chooser.largest_size = size * 3 / 4;
        size > 1
    }
}

struct Maker<'a> {
    spec: &'a Spec,
    chooser: Chooser<'a>,
    /// The chooser's own may change from test to test.
    shape: &'a Shape,
    most_values: i128,
    text: Vec<u8>,
    /// How many bytes came before `text`.
    sent: usize,
    sink: &'a mut dyn Write,
    wasted: usize,
    firsts: Vec<Option<i128>>,
    test_series: Option<SeriesId>,
}

impl From<Stuck> for Trouble {
    fn from(Stuck(id): Stuck) -> Trouble {
        Trouble::Stuck(Some(id))
    }
}

impl Maker<'_> {
    fn whole(&mut self, failures: i128) -> Result<(), Trouble> {
        self.chooser.failures = failures;
        self.chooser.state.totals.fill(0);
        self.firsts.fill(None);
        self.vary();
        self.items(&self.spec.items)?;
        if (0..self.spec.sums.len()).all(|sum| self.chooser.state.sum_holds(sum)) {
            Ok(())
        } else {
            Err(Trouble::Stuck(None))
        }
    }

    /// Draws the style of a small test. What the shape asks for stays.
    fn vary(&mut self) {
        let Sizes::Small(small) = self.shape.sizes else { return };
        let Chooser { rng, shape, .. } = &mut self.chooser;
        let items = numbers::random(rng, Range { low: small.items.min(2), high: small.items })
            .max(small.items * i128::from(rng.one_in(3)));
        let reach =
            small.reach.min(rng.choose(&[1, 2, 3, 5, 10, 10, 30, small.reach, small.reach]));
        shape.sizes = Sizes::Small(Small { items, reach, ..small });
        if self.shape.name != "small" {
            return;
        }
        let unusual = [
            Fill::Highest,
            Fill::Equal,
            Fill::Sorted,
            Fill::Reversed,
            Fill::Few,
            Fill::Alternating,
            Fill::Distinct,
        ];
        shape.values = if rng.one_in(4) { rng.choose(&unusual) } else { Fill::Random };
        shape.parameters =
            if rng.one_in(6) { rng.choose(&[Fill::Highest, Fill::Lowest]) } else { Fill::Random };
        shape.wiring = if rng.one_in(3) {
            rng.choose(&[Wiring::Path, Wiring::Star, Wiring::Caterpillar])
        } else {
            Wiring::Random
        };
        shape.text = rng.choose(&[
            Text::Random,
            Text::Random,
            Text::Random,
            Text::Few,
            Text::Few,
            Text::Few,
            Text::First,
            Text::Periodic,
        ]);
    }

    /// Takes back all from this offset on. False if it cannot, or has done so too often.
    fn roll_back(&mut self, offset: usize) -> bool {
        let Some(kept) = offset.checked_sub(self.sent) else { return false };
        self.wasted += self.text.len() - kept + COST_OF_FAILURE;
        self.text.truncate(kept);
        self.wasted < EFFORT + 100 * offset
    }

    fn items(&mut self, items: &[Item]) -> Result<(), Trouble> {
        for item in items {
            match item {
                Item::Line(fields) => self.line(fields)?,
                Item::Loop(series, forms) => self.repeat(*series, forms)?,
            }
        }
        Ok(())
    }

    fn line(&mut self, fields: &[Field]) -> Result<(), Trouble> {
        for field in fields {
            match field {
                Field::Literal(word) => {
                    self.text.extend(word.bytes());
                    self.text.push(b' ');
                }
                Field::One(id) => self.value(*id)?,
                Field::List(id, series) => {
                    for place in 1..=self.begin(*series)? {
                        self.chooser.state.places[*series] = place;
                        self.send_if_full()?;
                        self.value(*id)?;
                        self.chooser.end_turn(*series);
                    }
                }
            }
        }
        self.text.pop_if(|last| *last == b' ');
        self.text.push(b'\n');
        self.send_if_full()
    }

    #[inline]
    fn send_if_full(&mut self) -> Result<(), Trouble> {
        if self.text.len() < HELD_BYTES {
            return Ok(());
        }
        // The last byte may be a blank that a line break will replace.
        let end = self.text.len() - 1;
        self.sink.write_all(&self.text[..end]).map_err(Trouble::Unwritable)?;
        self.text.drain(..end);
        self.sent += end;
        if self.sent as i128 > 200 * self.most_values { Err(Trouble::TooLarge) } else { Ok(()) }
    }

    /// Gives the number of turns.
    fn begin(&mut self, series: SeriesId) -> Result<i128, Trouble> {
        let count = match (self.spec.count_of(series), self.chooser.shape.sizes) {
            (Some(count), _) => self.chooser.state.evaluate(count),
            (None, Sizes::Small(small)) => {
                numbers::random(&mut self.chooser.rng, Range { low: 1, high: small.items.max(1) })
            }
            (None, Sizes::Least) => 1,
            (None, _) => {
                (FREE_LENGTH.min(self.chooser.largest_size) >> self.chooser.failures.min(64)).max(1)
            }
        };
        if count < 0 {
            return Err(Trouble::Stuck(None));
        }
        if Operator::Multiply.apply(count, self.times_entered(&self.spec.series[series].scope))
            > self.most_values
        {
            return Err(Trouble::TooLarge);
        }
        self.chooser.begin(series, count);
        Ok(count)
    }

    /// From now on. Under a sum, the later tests may be far smaller than this one.
    fn times_entered(&self, scope: &[super::spec::Turn]) -> i128 {
        let mut times = 1;
        for turn in scope
            .iter()
            .filter(|turn| self.spec.sums.is_empty() || Some(turn.series) != self.test_series)
        {
            times = Operator::Multiply.apply(times, self.chooser.counts[turn.series]);
        }
        times
    }

    fn repeat(&mut self, series: SeriesId, forms: &[Vec<Item>]) -> Result<(), Trouble> {
        let count = self.begin(series)?;
        let outer_failures = self.chooser.failures;
        let mut totals = Vec::new();
        for place in 1..=count {
            self.chooser.state.places[series] = place;
            let start = self.sent + self.text.len();
            totals.clone_from(&self.chooser.state.totals);
            while let Err(trouble) = self.turn(series, forms) {
                self.chooser.failures += 1;
                if !matches!(trouble, Trouble::Stuck(_))
                    || self.chooser.failures > outer_failures + TRIES_A_TURN
                    || !self.roll_back(start)
                {
                    self.chooser.failures = outer_failures;
                    return Err(trouble);
                }
                self.chooser.state.totals.clone_from(&totals);
                self.chooser.state.undo_turn(series);
            }
            self.chooser.failures = outer_failures;
            self.chooser.end_turn(series);
        }
        if let Length::Until(closing) = &self.spec.series[series].length {
            self.text.extend(format!("{}\n", closing.join(" ")).bytes());
        }
        Ok(())
    }

    fn turn(&mut self, series: SeriesId, forms: &[Vec<Item>]) -> Result<(), Trouble> {
        if Some(series) == self.test_series {
            self.vary();
        }
        let chooser = &mut self.chooser;
        let last = forms.len() - 1;
        let form = match chooser.shape.forms {
            _ if last == 0 => 0,
            Forms::Only(form) if chooser.failures == 0 => form.min(last),
            Forms::InOrder if chooser.failures == 0 => {
                ((chooser.state.places[series] - 1) * forms.len() as i128 / chooser.counts[series])
                    as usize
            }
            _ => chooser.rng.within(0..=last as u64) as usize,
        };
        let start = self.sent + self.text.len();
        self.items(&forms[form])?;
        if let Length::Until(closing) = &self.spec.series[series].length
            && let Some(start) = start.checked_sub(self.sent)
            && self.text[start..]
                .trim_ascii_start()
                .starts_with(format!("{}\n", closing.join(" ")).as_bytes())
        {
            return Err(Trouble::Stuck(None));
        }
        Ok(())
    }

    #[inline]
    fn value(&mut self, id: Id) -> Result<(), Trouble> {
        let variable = &self.spec.variables[id];
        match &variable.kind {
            Kind::Integer => numbers::write(self.chooser.number(id, 1)?, &mut self.text),
            Kind::Decimal { places } => {
                let unit = 10_i128.pow(*places);
                let units = self.chooser.number(id, DECIMAL_SCALE / unit)?;
                let sign = if units < 0 { "-" } else { "" };
                let text = format!(
                    "{sign}{}.{:0width$}",
                    units.abs() / unit,
                    units.abs() % unit,
                    width = *places as usize
                );
                self.text.extend(text.bytes());
            }
            Kind::Word(pattern) => {
                let room =
                    self.most_values * LETTERS_A_VALUE / self.times_entered(&variable.scope).max(1);
                if !self.chooser.word(id, pattern, &mut self.text, room)? {
                    return Err(Trouble::TooLarge);
                }
            }
        }
        self.text.push(b' ');
        self.firsts[id].get_or_insert(self.chooser.state.values[id]);
        Ok(())
    }
}
