//! A description of an input: its lines, its variables and the conditions on them.

use super::expr::{Comparison, Expr, Id, Relation, SeriesId};
use super::pattern::Pattern;

/// A decimal is held as an integer, this many times as large.
pub const DECIMAL_SCALE: i128 = 1_000_000_000_000_000;

#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub items: Vec<Item>,
    /// In the order in which they are read.
    pub variables: Vec<Variable>,
    pub series: Vec<Series>,
    pub sums: Vec<Sum>,
    pub structures: Vec<Structure>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Line(Vec<Field>),
    /// Each turn takes one of the forms. Where there are several, each starts with a literal.
    Loop(SeriesId, Vec<Vec<Item>>),
}

#[derive(Clone, Debug)]
pub enum Field {
    Literal(String),
    One(Id),
    List(Id, SeriesId),
}

/// A list or a loop.
#[derive(Clone, Debug)]
pub struct Series {
    pub length: Length,
    /// What it lies in.
    pub scope: Vec<Turn>,
    pub has_forms: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    Count(Expr),
    /// To the end of the line for a list, and of the input for a loop.
    ToEnd,
    /// Up to a line of these words, which closes it.
    Until(Vec<String>),
}

/// Inside one form of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub series: SeriesId,
    pub form: usize,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    /// The condition that gives it its kind, if one does.
    pub kind_wording: String,
    /// The outermost first. A list's own series is the last.
    pub scope: Vec<Turn>,
    /// Those of which it is the last variable to be read.
    pub checks: Vec<Check>,
    /// If later variables are compared with all its values: the series over which those are kept.
    pub kept_over: Option<SeriesId>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Integer,
    Decimal { places: u32 },
    Word(Pattern),
}

/// Where a condition stands in the description, and what it says there.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub line: usize,
    pub column: usize,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub comparison: Comparison,
    pub wording: Wording,
}

/// A condition on a total over the whole input.
#[derive(Clone, Debug)]
pub struct Sum {
    /// Each is added when its variable has been read.
    pub terms: Vec<(Id, Expr)>,
    pub relation: Relation,
    pub limit: Expr,
    pub wording: Wording,
}

/// A condition on all the turns of a series together.
#[derive(Clone, Debug)]
pub struct Structure {
    pub law: Law,
    /// Never empty, and in the order in which they are read.
    pub ids: Vec<Id>,
    pub series: SeriesId,
    pub wording: Wording,
}

#[derive(Clone, Debug)]
pub enum Law {
    /// Of the numbers from this one on.
    Permutation(i128),
    Distinct,
    /// Each value stands so to the next.
    Ordered(Relation),
    Graph(Graph),
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub traits: Traits,
    pub first_vertex: Expr,
    pub last_vertex: Expr,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// No loop, and no two edges between the same vertices.
    pub is_simple: bool,
    pub is_connected: bool,
    /// No cycle that follows the edges' directions.
    pub is_acyclic: bool,
    /// No cycle at all.
    pub is_forest: bool,
}

/// The loop of an input that holds several tests.
pub struct Tests<'a> {
    pub count: Id,
    pub series: SeriesId,
    pub body: &'a [Item],
}

impl Variable {
    /// The innermost series around it.
    pub fn series(&self) -> Option<SeriesId> {
        self.scope.last().map(|turn| turn.series)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }
}

impl Spec {
    /// If the input is one line that counts some blocks, and then those. They may be only points.
    pub fn blocks(&self) -> Option<Tests<'_>> {
        let [Item::Line(_), Item::Loop(series, forms)] = &self.items[..] else { return None };
        match (&self.series[*series].length, &forms[..]) {
            (&Length::Count(Expr::Value(count)), [body]) => {
                Some(Tests { count, series: *series, body })
            }
            _ => None,
        }
    }

    /// The same, if they are plainly tests, which have nothing to do with each other.
    pub fn tests(&self) -> Option<Tests<'_>> {
        let blocks = self.blocks()?;
        let name = self.variables[blocks.count].name.to_lowercase();
        let is_alone = matches!(&self.items[0], Item::Line(fields) if fields.len() == 1);
        let is_named_so = ["t", "tc", "tt", "tests", "cases"].contains(&name.as_str());
        (is_alone && (is_named_so || blocks.body.len() > 1)).then_some(blocks)
    }

    pub fn count_of(&self, series: SeriesId) -> Option<&Expr> {
        if let Length::Count(count) = &self.series[series].length { Some(count) } else { None }
    }

    /// What a description calls a leaf of an expression.
    pub fn name_of(&self, leaf: &Expr) -> String {
        match leaf.id().map(|id| &self.variables[id]) {
            Some(variable) if variable.is_word() => format!("len({})", variable.name),
            Some(variable) => variable.name.clone(),
            None => "i".to_owned(),
        }
    }

    /// A value of the variable, as an input would have it.
    pub fn shown(&self, id: Id, value: i128) -> String {
        match self.variables[id].kind {
            Kind::Decimal { .. } => (value as f64 / DECIMAL_SCALE as f64).to_string(),
            Kind::Integer | Kind::Word(_) => value.to_string(),
        }
    }

    pub fn written(&self, expr: &Expr) -> String {
        expr.written(&|leaf| self.name_of(leaf))
    }
}
