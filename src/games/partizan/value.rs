use super::store::{Form, LEFT, ONE, RIGHT, Store};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::marker::PhantomData;
use std::ops::{Add, Neg, Sub};

thread_local!(static STORE: RefCell<Store> = RefCell::default());

fn with_store<T>(work: impl FnOnce(&mut Store) -> T) -> T {
    STORE.with(|store| work(&mut store.borrow_mut()))
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Likes positive values.
    Left,
    /// Likes negative ones.
    Right,
}

/// Who wins a game with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
    /// Whoever starts.
    Next,
    /// Whoever does not start.
    Previous,
}

/// The exact value of a short game. It prints as books print it: `3/4`, `*2`, `↑`, `±1`.
///
/// Two values may be neither equal, less nor greater. Comparing or adding two takes time that
/// grows with the product of the sizes of their forms, and recurses as deep as they are. Numbers
/// must lie within ±2^62 and have at most 64 binary places, or an operation panics. A value belongs
/// to the thread that made it.
///
/// ```
/// use grundy::games::partizan::Value;
///
/// let zero = Value::integer(0);
/// let up = Value::new([zero], [Value::nimber(1)]);
/// assert!(up > zero && up < Value::fraction(1, 1024));
/// assert_eq!((up + up + Value::nimber(1)).to_string(), "⇑*");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(usize, PhantomData<*const Store>);

impl Value {
    fn made(work: impl FnOnce(&mut Store) -> usize) -> Value {
        Value(with_store(work), PhantomData)
    }

    /// The game in which Left and Right can move to these.
    pub fn new(
        left: impl IntoIterator<Item = Value>,
        right: impl IntoIterator<Item = Value>,
    ) -> Value {
        let left = left.into_iter().map(|option| option.0).collect();
        let right = right.into_iter().map(|option| option.0).collect();
        Value::made(|store| store.canonical([left, right]))
    }

    /// So many spare moves for Left, or for Right if it is negative.
    pub fn integer(number: i64) -> Value {
        Value::fraction(number, 1)
    }

    /// The number `numerator / denominator`.
    ///
    /// # Panics
    /// Unless the denominator is a power of two.
    pub fn fraction(numerator: i64, denominator: u64) -> Value {
        assert!(denominator.is_power_of_two(), "the denominator must be a power of two");
        Value::scaled(i128::from(numerator) * (ONE / i128::from(denominator)))
    }

    /// A Nim heap of this size. Its form has that many options, so keep it to a few hundred.
    pub fn nimber(size: u64) -> Value {
        let mut smaller = Vec::new();
        let mut heap = Value::integer(0);
        for _ in 0..size {
            smaller.push(heap.0);
            smaller.sort_unstable();
            heap =
                Value::made(|store| store.index(Form::Other([smaller.clone(), smaller.clone()])));
        }
        heap
    }

    /// What the player can move to in its simplest form.
    pub fn options(self, player: Player) -> Vec<Value> {
        let side = if player == Player::Left { LEFT } else { RIGHT };
        let options = with_store(|store| store.options(self.0, side));
        options.into_iter().map(|option| Value(option, PhantomData)).collect()
    }

    /// Its numerator and its denominator in lowest terms, if it is a number.
    pub fn as_fraction(self) -> Option<(i128, i128)> {
        let number = self.as_scaled()?;
        let shift = number.trailing_zeros().min(64);
        Some((number >> shift, ONE >> shift))
    }

    /// Who wins it.
    pub fn winner(self) -> Winner {
        match self.partial_cmp(&Value::integer(0)) {
            Some(Ordering::Greater) => Winner::Left,
            Some(Ordering::Less) => Winner::Right,
            Some(Ordering::Equal) => Winner::Previous,
            None => Winner::Next,
        }
    }

    /// Whether the player wins it by moving first.
    pub fn is_won_by_starting(self, player: Player) -> bool {
        let own = if player == Player::Left { Winner::Left } else { Winner::Right };
        [own, Winner::Next].contains(&self.winner())
    }

    pub(super) fn scaled(number: i128) -> Value {
        Value::made(|store| store.index(Form::Number(number)))
    }

    pub(super) fn as_scaled(self) -> Option<i128> {
        with_store(|store| store.number(self.0))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        let is_as_good = |side| with_store(|store| store.is_as_good(side, self.0, other.0));
        if self == other {
            Some(Ordering::Equal)
        } else if is_as_good(LEFT) {
            Some(Ordering::Greater)
        } else {
            is_as_good(RIGHT).then_some(Ordering::Less)
        }
    }
}

impl Add for Value {
    type Output = Value;

    fn add(self, other: Value) -> Value {
        Value::made(|store| store.sum(self.0, other.0))
    }
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        Value::made(|store| store.negation(self.0))
    }
}

impl Sub for Value {
    type Output = Value;

    fn sub(self, other: Value) -> Value {
        self + -other
    }
}

impl std::iter::Sum for Value {
    fn sum<Values: Iterator<Item = Value>>(values: Values) -> Value {
        values.fold(Value::integer(0), Add::add)
    }
}
