//! What a generator's inputs have in common. Where there is no validator, this stands in for one.

use super::grammar::{self, Length, Reading, Slot, Step, Text};
use super::infer;
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

/// With more different texts than this, a slot holds strings and not keywords.
const KEYWORDS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Integer,
    String,
    /// A keyword or a fraction, which is left as it is.
    Other,
}

impl Kind {
    fn of(tokens: &HashSet<&str>) -> Kind {
        let is_fraction = |token: &&str| token.contains('.') && token.parse::<f64>().is_ok();
        if tokens.iter().all(|token| integer(token).is_some()) {
            Kind::Integer
        } else if tokens.len() > KEYWORDS && !tokens.iter().any(is_fraction) {
            Kind::String
        } else {
            Kind::Other
        }
    }
}

/// Something that an input can show. A shrunk one may show only what some generated one did.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Parity(Slot, bool),
    /// How a value, or a string's length, compares with an earlier number.
    Against(Slot, Slot, Ordering),
    /// How it compares with the one before it in its list.
    Neighbour(Slot, Ordering),
    Duplicate(Slot),
    /// The first two columns of a list of lines, as edges, close a cycle.
    Cycle(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Quantity {
    Value(Slot),
    Length(usize),
}

pub struct Shape {
    pub steps: Vec<Step>,
    kinds: HashMap<Slot, Kind>,
    features: HashSet<Feature>,
    ranges: HashMap<Quantity, (i128, i128)>,
}

pub fn integer(token: &str) -> Option<i128> {
    token
        .parse()
        .ok()
        .filter(|value: &i128| value.to_string() == token && value.unsigned_abs() < 1 << 120)
}

impl Shape {
    pub fn of(inputs: &[&Text]) -> Shape {
        let steps = infer::format_of(inputs);
        let readings: Vec<_> =
            inputs.iter().filter_map(|it| Some((*it, grammar::read_all(&steps, it)?))).collect();
        let mut tokens = HashMap::<Slot, HashSet<&str>>::new();
        for (input, reading) in &readings {
            for cell in &reading.cells {
                tokens.entry(cell.slot).or_default().insert(&input.text[cell.bytes.clone()]);
            }
        }
        let kinds = tokens.into_iter().map(|(slot, tokens)| (slot, Kind::of(&tokens))).collect();
        let mut shape = Shape { steps, kinds, features: HashSet::new(), ranges: HashMap::new() };
        for (input, reading) in &readings {
            let (features, quantities) = shape.survey(input, reading);
            shape.features.extend(features);
            for (quantity, value) in quantities {
                let (low, high) = shape.ranges.entry(quantity).or_insert((value, value));
                *low = value.min(*low);
                *high = value.max(*high);
            }
        }
        shape
    }

    pub fn admits(&self, input: &Text, reading: &Reading) -> bool {
        let (features, quantities) = self.survey(input, reading);
        let is_in_range = |(quantity, value): &(Quantity, i128)| {
            self.ranges.get(quantity).is_some_and(|(low, high)| (low..=high).contains(&value))
        };
        features.is_subset(&self.features) && quantities.iter().all(is_in_range)
    }

    pub fn kind(&self, slot: Slot) -> Kind {
        self.kinds.get(&slot).copied().unwrap_or(Kind::Other)
    }

    /// Of the values seen there, the nearest to 0.
    pub fn least(&self, slot: Slot) -> i128 {
        self.ranges.get(&Quantity::Value(slot)).map_or(0, |&(low, high)| 0.clamp(low, high))
    }

    /// Whether the slot has only ever compared with `other` in these ways.
    pub fn only_compares(&self, slot: Slot, other: Slot, ways: &[Ordering]) -> bool {
        let was_seen =
            |way: &Ordering| self.features.contains(&Feature::Against(slot, other, *way));
        let mut seen = [Ordering::Less, Ordering::Equal, Ordering::Greater]
            .into_iter()
            .filter(was_seen)
            .peekable();
        seen.peek().is_some() && seen.all(|way| ways.contains(&way))
    }

    /// The earlier numbers that may set the length of this step's list in a way not understood.
    pub fn suspects(&self, step: usize) -> Vec<Slot> {
        let counts = |slot: &Slot| self.steps.iter().any(|step| step.counter() == Some(*slot));
        match self.steps[step] {
            Step::Line(_, Some(Length::Free)) => grammar::visible(&self.steps[..step]),
            Step::Repeat(Length::Free) => {
                grammar::visible(&self.steps[..step]).into_iter().filter(|it| !counts(it)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the step reads lines of several forms, such as queries, whose columns are unknown.
    pub fn is_irregular(&self, step: usize) -> bool {
        self.steps[step] == Step::Line(0, Some(Length::Free))
            && grammar::depth(&self.steps[..step]) > 0
    }

    fn survey(&self, input: &Text, reading: &Reading) -> (HashSet<Feature>, Vec<(Quantity, i128)>) {
        let mut features = HashSet::new();
        let lengths = reading
            .lists
            .iter()
            .map(|list| (Quantity::Length(list.step), list.items.len() as i128));
        let mut quantities: Vec<_> = lengths.collect();
        let earlier: Vec<_> =
            (0..self.steps.len()).map(|step| grammar::visible(&self.steps[..=step])).collect();
        let mut latest = HashMap::new();
        let mut seen = HashSet::new();
        let mut forest = Forest::default();
        for cell in &reading.cells {
            let slot = cell.slot;
            let token = &input.text[cell.bytes.clone()];
            let is_integer = self.kind(slot) == Kind::Integer;
            let value = integer(token).filter(|_| is_integer).unwrap_or(token.len() as i128);
            quantities.push((Quantity::Value(slot), value));
            features.insert(Feature::Parity(slot, value % 2 == 0));
            for other in earlier[slot.0].iter().filter(|&&other| other < slot) {
                features.extend(
                    latest.get(other).map(|(_, it)| Feature::Against(slot, *other, value.cmp(it))),
                );
            }
            let Some(list) = cell.list.filter(|_| is_integer) else {
                latest.insert(slot, (None, value));
                continue;
            };
            if let Some((_, before)) =
                latest.insert(slot, (cell.list, value)).filter(|it| it.0 == cell.list)
            {
                features.insert(Feature::Neighbour(slot, value.cmp(&before)));
            }
            if !seen.insert((list, slot, value)) {
                features.insert(Feature::Duplicate(slot));
            }
            let first = latest.get(&(slot.0, 0)).filter(|it| slot.1 == 1 && it.0 == cell.list);
            if first.is_some_and(|&(_, from)| !forest.join((list, from), (list, value))) {
                features.insert(Feature::Cycle(slot.0));
            }
        }
        (features, quantities)
    }
}

/// A list, and a number in it.
type Vertex = (usize, i128);

#[derive(Default)]
struct Forest(HashMap<Vertex, Vertex>);

impl Forest {
    /// Adds an edge, and tells whether its ends were apart.
    fn join(&mut self, a: Vertex, b: Vertex) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        a != b && self.0.insert(a, b).is_none()
    }

    fn root(&mut self, mut vertex: Vertex) -> Vertex {
        while let Some(&parent) = self.0.get(&vertex) {
            let next = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(vertex, next);
            vertex = next;
        }
        vertex
    }
}
