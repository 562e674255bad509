//! Games in canonical form. Each is stored once, so equal games have equal indices.

use std::collections::HashMap;

/// Numbers are multiples of 2^-64.
pub const ONE: i128 = 1 << 64;
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// Left's options and Right's, as indices.
pub type Options = [Vec<usize>; 2];

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Number(i128),
    Other(Options),
}

#[derive(Default)]
pub struct Store {
    pub forms: Vec<Form>,
    indices: HashMap<Form, usize>,
    comparisons: HashMap<[usize; 2], bool>,
    sums: HashMap<[usize; 2], usize>,
    negations: HashMap<usize, usize>,
}

impl Store {
    pub fn index(&mut self, form: Form) -> usize {
        let forms = &mut self.forms;
        *self.indices.entry(form).or_insert_with_key(|form| {
            forms.push(form.clone());
            forms.len() - 1
        })
    }

    pub fn number(&self, game: usize) -> Option<i128> {
        match self.forms[game] {
            Form::Number(number) => Some(number),
            Form::Other(_) => None,
        }
    }

    pub fn options(&mut self, game: usize, side: usize) -> Vec<usize> {
        let number = match &self.forms[game] {
            Form::Number(number) => *number,
            Form::Other(options) => return options[side].clone(),
        };
        let toward = if side == LEFT { -1 } else { 1 };
        if number % ONE == 0 && number.signum() != -toward {
            return Vec::new();
        }
        let step = (number & -number).min(ONE);
        vec![self.index(Form::Number(number + toward * step))]
    }

    /// Whether `good` is at least as good for that side as `other`.
    pub fn is_as_good(&mut self, side: usize, good: usize, other: usize) -> bool {
        let [low, high] = if side == LEFT { [other, good] } else { [good, other] };
        if let (Some(low), Some(high)) = (self.number(low), self.number(high)) {
            return low <= high;
        }
        if let Some(&known) = self.comparisons.get(&[low, high]) {
            return known;
        }
        // No one needs to move in a number while something else is left.
        let mut holds = true;
        for (side, mover, rival) in [(LEFT, low, high), (RIGHT, high, low)] {
            if self.number(mover).is_none() {
                holds = holds && !self.has_as_good(side, mover, rival);
            }
        }
        self.comparisons.insert([low, high], holds);
        holds
    }

    fn has_as_good(&mut self, side: usize, game: usize, other: usize) -> bool {
        self.options(game, side).into_iter().any(|option| self.is_as_good(side, option, other))
    }

    /// The same comparison, where `other` is given by its options and is not yet simplified.
    fn beats_form(
        &mut self,
        side: usize,
        good: usize,
        other: &Options,
        known: &mut HashMap<[usize; 2], bool>,
    ) -> bool {
        if let Some(&holds) = known.get(&[side, good]) {
            return holds;
        }
        let holds = !other[side].iter().any(|&option| self.is_as_good(side, option, good))
            && !self
                .options(good, 1 - side)
                .into_iter()
                .any(|reply| self.beats_form(1 - side, reply, other, known));
        known.insert([side, good], holds);
        holds
    }

    /// Bypasses the reversible options, and drops the dominated ones.
    pub fn canonical(&mut self, given: Options) -> usize {
        let mut known = HashMap::new();
        let mut simple = Options::default();
        for side in [LEFT, RIGHT] {
            let mut pending = given[side].clone();
            while let Some(option) = pending.pop() {
                if simple[side].iter().any(|&kept| self.is_as_good(side, kept, option)) {
                    continue;
                }
                let mut replies = self.options(option, 1 - side).into_iter();
                if let Some(reply) =
                    replies.find(|&reply| self.beats_form(1 - side, reply, &given, &mut known))
                {
                    pending.extend(self.options(reply, side));
                } else {
                    simple[side].retain(|&kept| !self.is_as_good(side, option, kept));
                    simple[side].push(option);
                }
            }
            simple[side].sort_unstable();
        }
        let form = self.as_number(&simple).map_or(Form::Other(simple), Form::Number);
        self.index(form)
    }

    fn as_number(&self, simple: &Options) -> Option<i128> {
        match (&simple[LEFT][..], &simple[RIGHT][..]) {
            ([], []) => Some(0),
            (&[left], []) => Some(self.number(left)? + ONE),
            ([], &[right]) => Some(self.number(right)? - ONE),
            (&[left], &[right]) => {
                let gap = self.number(right)? - self.number(left)?;
                assert!(gap != 1, "a number needs more than 64 binary places");
                Some(self.number(left)? + gap / 2).filter(|_| gap > 0)
            }
            _ => None,
        }
    }

    pub fn sum(&mut self, a: usize, b: usize) -> usize {
        if let (Some(a), Some(b)) = (self.number(a), self.number(b)) {
            return self.index(Form::Number(a.checked_add(b).expect("a number is too large")));
        }
        let key = [a.min(b), a.max(b)];
        if let Some(&sum) = self.sums.get(&key) {
            return sum;
        }
        let mut options = Options::default();
        for (mover, other) in [(a, b), (b, a)] {
            if let Form::Other(own) = self.forms[mover].clone() {
                for side in [LEFT, RIGHT] {
                    for &option in &own[side] {
                        options[side].push(self.sum(option, other));
                    }
                }
            }
        }
        let sum = self.canonical(options);
        self.sums.insert(key, sum);
        sum
    }

    pub fn negation(&mut self, game: usize) -> usize {
        if let Some(&negation) = self.negations.get(&game) {
            return negation;
        }
        let form = match self.forms[game].clone() {
            Form::Number(number) => Form::Number(-number),
            Form::Other([left, right]) => Form::Other([right, left].map(|options| {
                let mut negated: Vec<usize> =
                    options.into_iter().map(|option| self.negation(option)).collect();
                negated.sort_unstable();
                negated
            })),
        };
        let negation = self.index(form);
        self.negations.insert(game, negation);
        negation
    }
}
