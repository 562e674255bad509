//! Shrinks an input through its generator's own choices.
//!
//! The generator is run again on a shorter or smaller record of the numbers that it drew. Whatever
//! it prints is then an input that it could have made, so a connected graph stays connected.

use crate::input::shrink::{Attempt, BYTES_A_TRY};
use anyhow::Result;
use grundy::kit::Rng;
use std::collections::{BTreeMap, HashSet};

/// A run of the generator alone costs this fraction of a try.
const RUNS_A_TRY: usize = 4;
/// How many fresh inputs are tried at each smaller size.
const FRESH_TRIES: usize = 25;
/// Sizes are drawn early, so only this many choices are taken for sizes when all else is redrawn.
const EARLY: usize = 4;

pub struct Generated {
    pub input: Vec<u8>,
    /// Each is how far above the least of its range it lay.
    pub choices: Vec<u64>,
}

impl Generated {
    fn is_simpler_than(&self, other: &Generated) -> bool {
        let key = |it: &'_ Generated| (it.input.len(), it.choices.len());
        key(self).cmp(&key(other)).then_with(|| self.choices.cmp(&other.choices)).is_lt()
    }
}

/// Gives `None` if the generator fails on that record.
type Generate<'a> = &'a dyn Fn(&[u64]) -> Result<Option<Generated>>;

/// Calls `trial` on simpler and simpler inputs, about `tries` times at most. The last that still
/// fails is the result.
pub fn shrink(
    start: Generated,
    tries: usize,
    generate: Generate,
    trial: &mut dyn FnMut(&[u8]) -> Result<Attempt>,
) -> Result<()> {
    let mut shrinker = Shrinker {
        generate,
        trial,
        best: start,
        passing: HashSet::new(),
        budget: tries * RUNS_A_TRY,
        rng: Rng::new(0),
    };
    loop {
        let before = shrinker.best.choices.clone();
        shrinker.redraw_smaller()?;
        shrinker.drop_counted_items()?;
        shrinker.lower_equal_choices()?;
        for index in 0..shrinker.best.choices.len() {
            shrinker.lower(&[index])?;
        }
        shrinker.drop_runs()?;
        if shrinker.best.choices == before || shrinker.budget == 0 {
            return Ok(());
        }
    }
}

struct Shrinker<'a> {
    generate: Generate<'a>,
    trial: &'a mut dyn FnMut(&[u8]) -> Result<Attempt>,
    best: Generated,
    /// Inputs that have been tried, and do not fail.
    passing: HashSet<Vec<u8>>,
    /// In runs of the generator.
    budget: usize,
    rng: Rng,
}

impl Shrinker<'_> {
    /// Lowers a size, and draws all that follows afresh. Small inputs are few, so this soon finds
    /// a failing one where the large one cannot be cut down, as in a dense graph.
    fn redraw_smaller(&mut self) -> Result<()> {
        for index in 0..EARLY {
            if self.item_length(index)?.is_none() {
                continue;
            }
            let mut size = 0;
            'sizes: while size < self.best.choices[index] {
                for _ in 0..FRESH_TRIES {
                    let mut choices = self.best.choices[..index].to_vec();
                    choices.push(size);
                    let rest = (self.best.choices.len() - index).min(10_000) as u64;
                    choices.extend(self.rng.list(rest..=rest, 0..=u64::MAX));
                    if self.attempt(&choices)? {
                        break 'sizes;
                    }
                }
                size += 1 + size / 3;
            }
        }
        Ok(())
    }

    /// Deletes the choices of some items, while lowering the choice that counted them.
    fn drop_counted_items(&mut self) -> Result<()> {
        let mut counter = 0;
        while counter < self.best.choices.len() && self.budget > 0 {
            if let Some(length) = self.item_length(counter)? {
                let mut items = self.best.choices[counter];
                while items > 0 {
                    self.drop_items(counter, items, length)?;
                    items /= 2;
                }
            }
            counter += 1;
        }
        Ok(())
    }

    fn drop_items(&mut self, counter: usize, items: u64, item_length: usize) -> Result<()> {
        let run = item_length.saturating_mul(items as usize);
        let mut start = counter + 1;
        while start.saturating_add(run) <= self.best.choices.len()
            && self.best.choices[counter] >= items
            && self.budget > 0
        {
            let mut choices = self.best.choices.clone();
            choices[counter] -= items;
            choices.drain(start..start + run);
            // Items may differ in length, as the cases of one input do. The first may start with its size.
            if self.attempt(&choices)? || items == 1 && self.drop_sized_item(counter, start)? {
                continue;
            }
            start += if items == 1 { 1 } else { run };
        }
        Ok(())
    }

    fn drop_sized_item(&mut self, counter: usize, start: usize) -> Result<bool> {
        let Some(size) =
            self.best.choices.get(start).filter(|&&size| size < 100 && start <= counter + 2)
        else {
            return Ok(false);
        };
        for run in 1..=3 * (*size as usize + 3) {
            let mut choices = self.best.choices.clone();
            choices[counter] -= 1;
            choices.drain(start..choices.len().min(start + run));
            if self.attempt(&choices)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How many choices fewer are drawn if this one is one less; `None` if it counts nothing.
    fn item_length(&mut self, index: usize) -> Result<Option<usize>> {
        let mut choices = self.best.choices.clone();
        match choices.get_mut(index) {
            Some(choice) if *choice > 0 => *choice -= 1,
            _ => return Ok(None),
        }
        let drawn = self.run(&choices)?.map_or(choices.len(), |generated| generated.choices.len());
        Ok(choices.len().checked_sub(drawn).filter(|&fewer| fewer > 0))
    }

    /// For lists that end when a coin says so, and for draws that were thrown away.
    fn drop_runs(&mut self) -> Result<()> {
        for run in [4, 3, 2, 1] {
            let mut start = 0;
            while start + run <= self.best.choices.len() && self.budget > 0 {
                let mut choices = self.best.choices.clone();
                choices.drain(start..start + run);
                if !self.attempt(&choices)? {
                    start += 1;
                }
            }
        }
        Ok(())
    }

    /// The failure may need them equal.
    fn lower_equal_choices(&mut self) -> Result<()> {
        let mut places = BTreeMap::<u64, Vec<usize>>::new();
        for (index, &choice) in self.best.choices.iter().enumerate() {
            places.entry(choice).or_default().push(index);
        }
        for together in places.values().filter(|together| together.len() > 1) {
            self.lower(together)?;
        }
        Ok(())
    }

    fn lower(&mut self, indices: &[usize]) -> Result<()> {
        let Some(&(mut high)) = self.best.choices.get(indices[0]) else { return Ok(()) };
        let mut low = 0;
        while low < high && self.budget > 0 {
            // The very least often works; after a few of those, bisect.
            let value = if low < 2 { low } else { low + (high - low) / 2 };
            let mut choices = self.best.choices.clone();
            for &index in indices.iter().filter(|&&index| index < self.best.choices.len()) {
                choices[index] = value;
            }
            if self.attempt(&choices)? {
                high = value;
            } else {
                low = value + 1;
            }
        }
        Ok(())
    }

    fn run(&mut self, choices: &[u64]) -> Result<Option<Generated>> {
        if self.budget == 0 {
            return Ok(None);
        }
        self.budget = self.budget.saturating_sub(1 + self.best.input.len() / BYTES_A_TRY);
        (self.generate)(choices)
    }

    /// Goes on from this record if it is simpler and still fails.
    fn attempt(&mut self, choices: &[u64]) -> Result<bool> {
        let Some(generated) = self.run(choices)? else { return Ok(false) };
        if !generated.is_simpler_than(&self.best) || self.passing.contains(&generated.input) {
            return Ok(false);
        }
        if generated.input != self.best.input {
            let attempt = (self.trial)(&generated.input)?;
            let cost = attempt.cost + generated.input.len() / BYTES_A_TRY;
            self.budget = self.budget.saturating_sub(cost * (RUNS_A_TRY - 1));
            if !attempt.still_fails {
                self.passing.insert(generated.input);
                return Ok(false);
            }
        }
        self.best = generated;
        Ok(true)
    }
}
