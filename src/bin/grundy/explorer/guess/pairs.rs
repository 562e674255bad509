//! Formulas that join two expressions of the bank. Given one, the other is looked up by the values
//! that it must have, so this reaches twice as deep as the bank.

use super::bank::{Expression, defined};
use super::fit::Fit;
use super::formula::Formula;
use super::operators::{AT_MOST, DIVIDE, EQUALS, MULTIPLY, XOR};
use std::collections::HashMap;

/// The costs up to which each side is taken from the bank.
const SMALLER: u32 = 3;
const LARGER: u32 = 4;
/// Many expressions agree on a few probes, and the cheap ones come first.
const MOST_ALIKE: usize = 40;

/// The same for rows that differ by a constant; `None` if a value is missing.
fn shape(row: impl Iterator<Item = Option<i128>>) -> Option<(u64, i128)> {
    let mut first = None;
    let mut hash = 0_u64;
    for value in row {
        let value = value?;
        hash = (hash.rotate_left(23) ^ (value - *first.get_or_insert(value)) as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    Some((hash, first?))
}

fn value(entry: &Expression, column: usize) -> Option<i128> {
    defined(entry.row[column]).map(i128::from)
}

impl<'a> Fit<'a> {
    fn operands(&self, most: u32) -> &'a [Expression] {
        self.bank.up_to(most.min(self.bound.saturating_sub(3)))
    }

    /// Sums, differences, XORs and products.
    pub fn try_pairs(&mut self) {
        let probes = self.probes.clone();
        let mut by_shape = HashMap::new();
        for entry in self.operands(LARGER) {
            if let Some((hash, first)) =
                shape(probes.iter().map(|&(column, _)| value(entry, column)))
            {
                by_shape.entry(hash).or_insert((entry, first));
            }
        }
        for entry in self.operands(SMALLER) {
            // The expression and the constant that give what is missing.
            let find = |missing: &dyn Fn(i128, i128) -> Option<i128>| {
                let (hash, first) = shape(
                    probes
                        .iter()
                        .map(|&(column, wanted)| missing(wanted.into(), value(entry, column)?)),
                )?;
                let (other, own_first) = by_shape.get(&hash)?;
                Some((other.formula.clone(), i64::try_from(first - own_first).ok()?))
            };
            let known = || entry.formula.clone();
            for (times, sign) in [(1, 1), (1, -1), (2, 1), (2, -1), (-1, 1)] {
                if let Some((other, constant)) =
                    find(&|wanted, x| Some(i128::from(sign) * (wanted - i128::from(times) * x)))
                {
                    self.offer(Formula::linear(
                        vec![(times, known()), (sign, other)],
                        sign.saturating_mul(constant),
                    ));
                }
            }
            if let Some((other, constant)) = find(&|wanted, x| Some(wanted ^ x)) {
                self.offer(known().with(&XOR, Formula::linear(vec![(1, other)], constant)));
            }
            if let Some((other, constant)) =
                find(&|wanted, x| (wanted.checked_rem(x)? == 0).then(|| wanted / x))
            {
                self.offer(known().with(&MULTIPLY, Formula::linear(vec![(1, other)], constant)));
            }
        }
    }

    pub fn try_quotients(&mut self) {
        let (column, wanted) = self.probes[0];
        let dividends = self.affordable(2);
        let at_first_probe: Vec<u64> = dividends.iter().map(|entry| entry.row[column]).collect();
        for divisor in self.operands(2) {
            let Some(least) = defined(divisor.row[column]).and_then(|by| by.checked_mul(wanted))
            else {
                continue;
            };
            for (dividend, first) in dividends.iter().zip(&at_first_probe) {
                if first.wrapping_sub(least) < divisor.row[column] {
                    let quotient = |column: usize| {
                        defined(dividend.row[column])?.checked_div(defined(divisor.row[column])?)
                    };
                    self.try_exactly(quotient, || {
                        dividend.formula.clone().with(&DIVIDE, divisor.formula.clone())
                    });
                }
            }
        }
    }

    /// For two values: one of them where two expressions are equal, or in order.
    pub fn try_comparisons(&mut self) {
        let Some([low, high]) = self.two_values else { return };
        for [then, otherwise] in [[low, high], [high, low]] {
            let columns: Vec<usize> =
                self.probes.iter().filter(|probe| probe.1 == then).map(|probe| probe.0).collect();
            let key =
                |entry: &Expression| shape(columns.iter().map(|&column| value(entry, column)));
            let mut alike = HashMap::<_, Vec<&Expression>>::new();
            for entry in self.operands(LARGER) {
                alike.entry(key(entry)).or_default().push(entry);
            }
            let smaller = self.operands(SMALLER);
            for left in smaller {
                let equal =
                    alike[&key(left)].iter().take(MOST_ALIKE).map(|&right| (&EQUALS, right));
                for (test, right) in equal.chain(smaller.iter().map(|right| (&AT_MOST, right))) {
                    let holds = |column: usize| {
                        (test.apply)(defined(left.row[column])?, defined(right.row[column])?)
                    };
                    let condition = || left.formula.clone().with(test, right.formula.clone());
                    self.try_exactly(
                        |column| Some(if holds(column)? == 1 { then } else { otherwise }),
                        || {
                            Formula::choice(
                                condition(),
                                Formula::Number(then),
                                Formula::Number(otherwise),
                            )
                        },
                    );
                }
            }
        }
    }
}
