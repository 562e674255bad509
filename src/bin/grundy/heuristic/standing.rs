//! How a run compares with the best scores so far, and with another run.

use std::collections::HashMap;

use super::runs::Outcome;
use crate::model::{Objective, Score, Verdict};

/// The best score that each input has had.
pub struct Standing {
    objective: Objective,
    best: HashMap<String, Score>,
}

/// Two runs, on the inputs that they share.
pub struct Difference {
    /// Each case that changed, by how many points of its relative score; the greatest gain first.
    pub changes: Vec<(String, f64)>,
    pub shared: usize,
}

impl Standing {
    pub fn of<'a>(objective: Objective, outcomes: impl Iterator<Item = &'a Outcome>) -> Standing {
        let mut best = HashMap::new();
        for outcome in outcomes.filter(|it| it.verdict == Verdict::Accepted) {
            let known = best.entry(outcome.input.clone()).or_insert(outcome.score);
            if objective.prefers(outcome.score.0, known.0) {
                *known = outcome.score;
            }
        }
        Standing { objective, best }
    }

    pub fn best(&self, outcome: &Outcome) -> Option<Score> {
        self.best.get(&outcome.input).copied()
    }

    /// As a percentage of the best. A failure has 0.
    fn relative(&self, outcome: &Outcome) -> f64 {
        let Some(best) = self.best(outcome).filter(|_| outcome.verdict == Verdict::Accepted) else {
            return 0.0;
        };
        // Whichever way scores go, and whatever their sign, the best is the one that gets 100.
        let ratio = outcome.score.0 / best.0;
        let is_larger_better = (self.objective == Objective::Maximize) == (best.0 > 0.0);
        100.0 * if is_larger_better { ratio } else { 1.0 / ratio }.max(0.0)
    }

    pub fn mean_relative(&self, outcomes: &[Outcome]) -> f64 {
        outcomes.iter().map(|outcome| self.relative(outcome)).sum::<f64>() / outcomes.len() as f64
    }

    pub fn difference(&self, before: &[Outcome], after: &[Outcome]) -> Difference {
        let earlier: HashMap<&String, &Outcome> = before.iter().map(|it| (&it.input, it)).collect();
        let mut changes = Vec::new();
        for outcome in after {
            if let Some(earlier) = earlier.get(&outcome.input) {
                changes
                    .push((outcome.name.clone(), self.relative(outcome) - self.relative(earlier)));
            }
        }
        let shared = changes.len();
        changes.retain(|(_, change)| *change != 0.0);
        changes.sort_by(|a, b| b.1.total_cmp(&a.1));
        Difference { changes, shared }
    }
}

impl Difference {
    pub fn gains(&self) -> usize {
        self.changes.iter().filter(|(_, change)| *change > 0.0).count()
    }

    pub fn mean(&self) -> f64 {
        self.changes.iter().map(|(_, change)| change).sum::<f64>() / self.shared.max(1) as f64 + 0.0
    }

    /// How often noise alone would move the mean as far: a paired test that flips the sign of each
    /// change at random.
    pub fn chance(&self) -> f64 {
        const TRIALS: u32 = 2000;
        let seen = self.changes.iter().map(|(_, change)| change).sum::<f64>().abs();
        let mut rng = grundy::kit::Rng::new(0);
        let mut as_far = 0;
        for _ in 0..TRIALS {
            let flipped = self
                .changes
                .iter()
                .map(|(_, change)| if rng.one_in(2) { -change } else { *change });
            as_far += u32::from(flipped.sum::<f64>().abs() >= seen * (1.0 - 1e-9));
        }
        f64::from(as_far + 1) / f64::from(TRIALS + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance_of(changes: &[f64]) -> f64 {
        let changes: Vec<_> = changes.iter().map(|&change| (String::new(), change)).collect();
        Difference { shared: changes.len(), changes }.chance()
    }

    #[test]
    fn three_gains_come_by_chance_one_time_in_four() {
        assert!((0.22..0.28).contains(&chance_of(&[1.0, 2.0, 3.0])));
    }

    #[test]
    fn twenty_gains_are_no_noise_and_changes_that_cancel_are() {
        assert!(chance_of(&[0.5; 20]) < 0.01);
        assert_eq!(chance_of(&[1.0, -1.0, 2.0, -2.0]), 1.0);
    }
}
