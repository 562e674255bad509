//! Lists of the form "A if C, else B if D, else E", found by a beam search.

use std::collections::HashSet;

use super::branches::{Branch, Branches};
use super::conditions::{Condition, Rows};
use super::features::Term;
use crate::explorer::guess::formula::Formula;
use crate::util::parallel;

/// A dearer rule is more often false than true.
pub const DEAREST_RULE: u32 = 26;
const BITS_A_UNIT: f64 = 4.0;
const BEAM: usize = 8;
const MOST_GUARDS: usize = 4;
/// How many of the cheapest conditions may guard a branch that is not a constant.
const RICH_GUARDS: usize = 500;
const ALL_GUARDS: usize = 20_000;
/// How many of the best lists are tried with a last branch, at each length.
const FINISHED: usize = 1200;
/// A guard this cheap may set apart a few small positions, which explains nothing by itself.
const SMALL_CASE: u32 = 3;

#[derive(Clone)]
struct Partial {
    branches: Vec<(Condition, Branch)>,
    left: Rows,
    cost: u32,
    /// Its own length and that of the answers that are left, in bits.
    length: f64,
}

pub struct Search<'a> {
    pub terms: &'a [Term],
    pub conditions: &'a [Condition],
    pub branches: &'a Branches<'a>,
}

impl Search<'_> {
    /// Some that are right on every row, with their costs.
    pub fn lists(&self, whole: Rows, mut most: u32) -> Vec<(u32, Formula)> {
        let mut found = Vec::new();
        let mut partials = vec![Partial {
            branches: Vec::new(),
            left: whole,
            cost: 0,
            length: self.information(whole),
        }];
        for _ in 0..=MOST_GUARDS {
            let is_small = |it: &Partial| {
                it.branches.last().is_some_and(|(guard, _)| guard.cost <= SMALL_CASE)
            };
            let tried: Vec<&Partial> = partials
                .iter()
                .enumerate()
                .filter(|(rank, it)| *rank < FINISHED || is_small(it))
                .map(|it| it.1)
                .collect();
            let lasts = parallel::map(&tried, |it| {
                self.branches
                    .covering(&it.left, self.affordable(it.left, most.checked_sub(it.cost)?))
            });
            for (partial, last) in tried.into_iter().zip(lasts) {
                if let Some(last) = last.filter(|last| partial.cost + last.cost <= most) {
                    found.push((partial.cost + last.cost, self.formula(partial, last)));
                    // Those that cost a little more are the runners-up.
                    most = most.min(partial.cost + last.cost + 2);
                }
            }
            let mut beam: Vec<&Partial> =
                partials.iter().filter(|it| it.cost + 4 <= most).take(BEAM).collect();
            beam.extend(
                partials
                    .iter()
                    .skip(BEAM)
                    .filter(|it| it.cost <= 2 * (SMALL_CASE + 1) && is_small(it))
                    .take(BEAM / 2),
            );
            let mut longer: Vec<Partial> =
                beam.into_iter().flat_map(|partial| self.longer(partial, most)).collect();
            longer.sort_by(|a, b| a.length.total_cmp(&b.length));
            let mut known = HashSet::new();
            longer.retain(|partial| known.insert(partial.left));
            partials = longer;
        }
        found
    }

    /// The bits that the answers on these rows take with no rule.
    fn information(&self, rows: Rows) -> f64 {
        let total = f64::from(rows.count());
        let counts =
            self.branches.classes.iter().map(|(_, class)| f64::from((*class & rows).count()));
        counts.filter(|&count| count > 0.0).map(|count| count * (total / count).log2()).sum()
    }

    /// The most that a branch for these rows may cost. A dearer one could fit them by chance.
    fn affordable(&self, rows: Rows, most: u32) -> u32 {
        most.min(((self.information(rows) / BITS_A_UNIT) as u32).max(2))
    }

    fn longer(&self, partial: &Partial, most: u32) -> Vec<Partial> {
        let room = most.saturating_sub(partial.cost + 2);
        let count = self.conditions.partition_point(|it| it.cost <= room).min(ALL_GUARDS);
        let before = self.information(partial.left);
        let with = |rank: usize, guard: Condition| {
            let taken = partial.left & guard.rows;
            let left = partial.left & !guard.rows;
            if taken.count() == 0 || left.count() == 0 {
                return None;
            }
            let rich =
                if rank < RICH_GUARDS { self.affordable(taken, room + 1 - guard.cost) } else { 1 };
            let is_constant = self.branches.classes.iter().any(|(_, class)| taken.is_within(class));
            let branch = *self
                .branches
                .covering(&taken, rich)
                .filter(|_| is_constant || rank < RICH_GUARDS)?;
            let own = guard.cost + branch.cost;
            let after = self.information(left);
            if before - after < BITS_A_UNIT * f64::from(own) && guard.cost > SMALL_CASE {
                return None;
            }
            let cost = partial.cost + own;
            let branches = [&partial.branches[..], &[(guard, branch)]].concat();
            Some(Partial { branches, left, cost, length: BITS_A_UNIT * f64::from(cost) + after })
        };
        let ranks: Vec<usize> = (0..count).collect();
        let (rich, plain) = ranks.split_at(count.min(RICH_GUARDS));
        let both = |&rank: &usize| {
            [with(rank, self.conditions[rank]), with(rank, self.conditions[rank].negated())]
        };
        [rich, plain]
            .into_iter()
            .flat_map(|ranks| parallel::map(ranks, both))
            .flatten()
            .flatten()
            .collect()
    }

    fn formula(&self, partial: &Partial, last: &Branch) -> Formula {
        let mut formula = self.branches.formula(last);
        for (guard, branch) in partial.branches.iter().rev() {
            formula =
                Formula::choice(guard.formula(self.terms), self.branches.formula(branch), formula);
        }
        formula
    }
}
