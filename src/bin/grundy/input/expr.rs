//! Integer expressions, and comparisons between them.

/// A variable, by its place in the description. A name that stands twice is two variables.
pub type Id = usize;
/// A list or a loop, likewise.
pub type SeriesId = usize;

/// Beyond any number that an input may hold, with room to add a few.
pub const INFINITY: i128 = 1 << 120;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expr {
    Number(i128),
    /// The value that was read last. That of a word is its length.
    Value(Id),
    /// `i`, from 1.
    Place(SeriesId),
    /// Of a list that has ended: its element at the place that another series has come to.
    Along(Id, SeriesId),
    /// Of a list that has ended.
    Least(Id),
    Most(Id),
    Apply(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
}

/// Both ends are in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Operator {
    /// Division rounds down, and by 0 it gives 0. Nothing overflows.
    #[inline]
    pub fn apply(self, a: i128, b: i128) -> i128 {
        let exact = match self {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a.saturating_mul(b),
            Operator::Divide => (a * b.signum()).checked_div_euclid(b.abs()).unwrap_or(0),
            Operator::Remainder => a.checked_rem_euclid(b).unwrap_or(0),
            Operator::Power if b < 0 => 0,
            Operator::Power => a.saturating_pow(b.min(200 + b % 2) as u32),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
        };
        exact.clamp(-INFINITY, INFINITY)
    }

    fn over(self, a: Range, b: Range) -> Range {
        let has_turning_point = match self {
            Operator::Remainder => return Range { low: 0, high: b.high.abs().max(b.low.abs()) },
            Operator::Divide => b.low <= 0 && b.high >= 0,
            Operator::Power => a.low < 0,
            _ => false,
        };
        if has_turning_point {
            return Range::ALL;
        }
        let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
        let values = corners.map(|(a, b)| self.apply(a, b));
        Range {
            low: values.into_iter().fold(INFINITY, i128::min),
            high: values.into_iter().fold(-INFINITY, i128::max),
        }
    }
}

impl Range {
    pub const ALL: Range = Range { low: -INFINITY, high: INFINITY };

    /// Arithmetic on infinity leaves a number that is still huge.
    pub fn has_low(self) -> bool {
        self.low > -INFINITY >> 10
    }

    pub fn has_high(self) -> bool {
        self.high < INFINITY >> 10
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn has(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn count(self) -> i128 {
        self.high - self.low + 1
    }

    /// Of a range that is not empty, the member nearest to this value.
    pub fn nearest(self, value: i128) -> i128 {
        value.clamp(self.low, self.high)
    }
}

impl Expr {
    pub fn of(operator: Operator, left: Expr, right: Expr) -> Expr {
        match (operator, &left, &right) {
            (_, &Expr::Number(a), &Expr::Number(b)) => Expr::Number(operator.apply(a, b)),
            (Operator::Add | Operator::Subtract, _, Expr::Number(0)) => left,
            (Operator::Multiply | Operator::Divide, _, Expr::Number(1)) => left,
            _ => Expr::Apply(operator, Box::new([left, right])),
        }
    }

    pub fn plus(self, number: i128) -> Expr {
        let operator = if number < 0 { Operator::Subtract } else { Operator::Add };
        Expr::of(operator, self, Expr::Number(number.abs()))
    }

    /// `leaf` gives the value of each part that is neither a number nor an operation.
    #[inline]
    pub fn evaluate(&self, leaf: &impl Fn(&Expr) -> i128) -> i128 {
        match self {
            Expr::Number(number) => *number,
            Expr::Apply(operator, sides) => evaluate_operation(*operator, sides, leaf),
            _ => leaf(self),
        }
    }

    /// A range that holds all its values.
    pub fn range(&self, leaf: &impl Fn(&Expr) -> Range) -> Range {
        match self {
            &Expr::Number(number) => Range { low: number, high: number },
            Expr::Apply(operator, sides) => {
                operator.over(sides[0].range(leaf), sides[1].range(leaf))
            }
            _ => leaf(self),
        }
    }

    pub fn leaves(&self) -> Vec<&Expr> {
        match self {
            Expr::Apply(_, sides) => [sides[0].leaves(), sides[1].leaves()].concat(),
            _ => vec![self],
        }
    }

    /// The variable, if this is a leaf that names one.
    pub fn id(&self) -> Option<Id> {
        match *self {
            Expr::Value(id) | Expr::Along(id, _) | Expr::Least(id) | Expr::Most(id) => Some(id),
            _ => None,
        }
    }

    pub fn ids(&self) -> Vec<Id> {
        self.leaves().into_iter().filter_map(Expr::id).collect()
    }

    /// With each leaf replaced; `None` if `change` gives that for one.
    pub fn map(&self, change: &mut impl FnMut(&Expr) -> Option<Expr>) -> Option<Expr> {
        match self {
            Expr::Number(_) => Some(self.clone()),
            Expr::Apply(operator, sides) => {
                Some(Expr::of(*operator, sides[0].map(change)?, sides[1].map(change)?))
            }
            _ => change(self),
        }
    }

    pub fn uses(&self, wanted: Operator) -> bool {
        let Expr::Apply(operator, sides) = self else { return false };
        *operator == wanted || sides.iter().any(|side| side.uses(wanted))
    }

    /// As a description writes it. `leaf` gives the names.
    pub fn written(&self, leaf: &impl Fn(&Expr) -> String) -> String {
        let (operator, sides) = match self {
            Expr::Number(number) => return number.to_string(),
            Expr::Apply(operator, sides) => (*operator, sides),
            _ => return leaf(self),
        };
        let [left, right] = [0, 1].map(|side| {
            let text = sides[side].written(leaf);
            let inner = sides[side].strength();
            let is_loose = inner < self.strength()
                || inner == self.strength() && (side == 1 || operator == Operator::Power);
            if is_loose && self.strength() < ATOM { format!("({text})") } else { text }
        });
        match operator {
            Operator::Add => format!("{left} + {right}"),
            Operator::Subtract => format!("{left} - {right}"),
            Operator::Multiply => format!("{left} * {right}"),
            Operator::Divide => format!("{left} / {right}"),
            Operator::Remainder => format!("{left} % {right}"),
            Operator::Power => format!("{left}^{right}"),
            Operator::Min => format!("min({left}, {right})"),
            Operator::Max => format!("max({left}, {right})"),
        }
    }

    /// How tightly it binds.
    fn strength(&self) -> u8 {
        match self {
            Expr::Apply(Operator::Add | Operator::Subtract, _) => 0,
            Expr::Apply(Operator::Multiply | Operator::Divide | Operator::Remainder, _) => 1,
            Expr::Apply(Operator::Power, _) => 2,
            _ => ATOM,
        }
    }
}

const ATOM: u8 = 3;

/// Apart from `evaluate`, so that that can be inlined.
fn evaluate_operation(
    operator: Operator,
    sides: &[Expr; 2],
    leaf: &impl Fn(&Expr) -> i128,
) -> i128 {
    operator.apply(sides[0].evaluate(leaf), sides[1].evaluate(leaf))
}

impl Relation {
    pub const SIGNS: [(&str, Relation); 6] = [
        ("<", Relation::Less),
        ("<=", Relation::AtMost),
        ("=", Relation::Equal),
        ("!=", Relation::Unequal),
        (">=", Relation::AtLeast),
        (">", Relation::Greater),
    ];

    pub fn of(sign: &str) -> Option<Relation> {
        Relation::SIGNS.iter().find(|(known, _)| *known == sign).map(|(_, relation)| *relation)
    }

    pub fn sign(self) -> &'static str {
        Relation::SIGNS[self as usize].0
    }

    #[inline]
    pub fn holds(self, a: i128, b: i128) -> bool {
        match self {
            Relation::Less => a < b,
            Relation::AtMost => a <= b,
            Relation::Equal => a == b,
            Relation::Unequal => a != b,
            Relation::AtLeast => a >= b,
            Relation::Greater => a > b,
        }
    }

    /// With its sides exchanged.
    pub fn mirrored(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::AtLeast => Relation::AtMost,
            Relation::Greater => Relation::Less,
            same => same,
        }
    }
}

impl Comparison {
    pub fn leaves(&self) -> Vec<&Expr> {
        [self.left.leaves(), self.right.leaves()].concat()
    }

    pub fn ids(&self) -> Vec<Id> {
        [self.left.ids(), self.right.ids()].concat()
    }

    pub fn map(&self, change: &mut impl FnMut(&Expr) -> Option<Expr>) -> Option<Comparison> {
        Some(Comparison {
            left: self.left.map(change)?,
            relation: self.relation,
            right: self.right.map(change)?,
        })
    }
}
