//! Tables of Grundy values, and their periods.

use super::rules::{Ending, Explorer, Position, Rules};
use crate::util::parallel;
use anyhow::{Result, bail, ensure};
use grundy::games::{Period, Table, bash, lasker};

const MOST_LISTED: u64 = 10_000_000;
const MOST_IN_GRID: u64 = 1000;
const MOST_FIBONACCI: u64 = 10_000;
/// Any game can be tabulated this far at once.
const GLANCE: u64 = 1 << 15;
/// Long work is done, and shown, in this many steps.
const STEPS: u64 = 100;

pub enum Values {
    Line(Vec<u64>, Option<Period>),
    Grid(Vec<Vec<u64>>),
}

pub enum Periodicity {
    Proved(Period),
    Apparent(Period),
    NoneFound,
    /// The values grow without bound.
    Never,
}

fn too_large(up_to: u64, limit: u64) -> anyhow::Error {
    anyhow::anyhow!("--up-to {up_to} is too large to compute; for this game the limit is {limit}")
}

impl Explorer {
    /// `progress` is told the heap that has been reached.
    pub fn values(&mut self, up_to: u64, progress: &dyn Fn(u64)) -> Result<Values> {
        let is_misere = self.ending == Ending::Misere;
        let values = match &self.rules {
            Rules::Wythoff | Rules::Euclid if up_to > MOST_IN_GRID => {
                return Err(too_large(up_to, MOST_IN_GRID));
            }
            Rules::Wythoff | Rules::Euclid => {
                return Ok(Values::Grid(self.grid(up_to as usize, up_to as usize)));
            }
            Rules::Fibonacci if up_to > MOST_FIBONACCI => {
                return Err(too_large(up_to, MOST_FIBONACCI));
            }
            Rules::Fibonacci => self.fibonacci(up_to as usize),
            _ if up_to > MOST_LISTED => {
                return Err(too_large(up_to, self.limit().min(MOST_LISTED)));
            }
            // One heap of these is a Nim heap, and misère play exchanges 0 and 1.
            Rules::Bash(_) | Rules::Moore(_) | Rules::Staircase => {
                let most = if let Rules::Bash(most) = self.rules { most } else { u64::MAX };
                let values = (0..=up_to).map(|heap| bash::grundy(heap, most));
                values.map(|value| value ^ u64::from(is_misere && value < 2)).collect()
            }
            Rules::Subtract(amounts) if is_misere => Self::misere_heaps(amounts, up_to)?,
            _ if is_misere => self.by_search(|value| {
                (0..=up_to).map(|heap| value(Position { heaps: vec![heap], most: 0 })).collect()
            })?,
            _ => {
                self.prove(up_to, progress)?;
                self.heap_values(&Vec::from_iter(0..=up_to))?
            }
        };
        Ok(Values::Line(
            values,
            if is_misere { None } else { self.prove(up_to.max(1000), &|_| {})? },
        ))
    }

    pub fn period(&mut self, up_to: u64, progress: &dyn Fn(u64)) -> Result<Periodicity> {
        ensure!(
            self.ending == Ending::Normal,
            "no period can be proved for misère play; `values --misere` shows small heaps"
        );
        Ok(match (self.prove(up_to, progress)?, &self.rules) {
            (Some(period), _) => Periodicity::Proved(period),
            (_, Rules::Wythoff | Rules::Euclid) => {
                bail!("a period is for one heap, and this game has two; try `values`")
            }
            (_, Rules::Bash(_) | Rules::Lasker | Rules::Staircase | Rules::Moore(_)) => {
                Periodicity::Never
            }
            _ => match self.values(up_to.min(MOST_LISTED), progress)? {
                Values::Line(values, _) => Table::new(values)
                    .apparent_period()
                    .map_or(Periodicity::NoneFound, Periodicity::Apparent),
                Values::Grid(_) => Periodicity::NoneFound,
            },
        })
    }

    /// How far `period` looks unless it is told.
    pub fn usual_reach(&mut self) -> u64 {
        match self.rules {
            Rules::Fibonacci => MOST_FIBONACCI,
            _ => (self.limit() / 4).min(1_000_000),
        }
    }

    /// The largest heap that can be tabulated.
    fn limit(&mut self) -> u64 {
        match &mut self.rules {
            Rules::Octal(_, game) | Rules::Grundy(game) => game.limit() - 1,
            Rules::Subtract(amounts) => amounts.limit(),
            _ => u64::MAX,
        }
    }

    /// Tabulates heaps until a period is proved, or up to this one.
    pub fn prove(&mut self, up_to: u64, progress: &dyn Fn(u64)) -> Result<Option<Period>> {
        let is_tabulated =
            matches!(self.rules, Rules::Subtract(..) | Rules::Octal(..) | Rules::Grundy(_));
        if is_tabulated && up_to > GLANCE && up_to > self.limit() {
            // A short period makes the size harmless.
            return self
                .prove(GLANCE, progress)?
                .map(Some)
                .ok_or_else(|| too_large(up_to, self.limit()));
        }
        if is_tabulated {
            for heap in (1..STEPS).map(|step| up_to * step / STEPS) {
                self.heap_values(&[heap])?;
                progress(heap);
            }
        }
        Ok(match &mut self.rules {
            Rules::Bash(most) => {
                most.checked_add(1).map(|length| Period { start: 0, length: length as usize })
            }
            Rules::Subtract(amounts) => amounts.game.period(up_to),
            Rules::Octal(_, game) | Rules::Grundy(game) => game.period(up_to),
            _ => None,
        })
    }

    /// The values of the independent parts of a position; none if it is not a sum.
    pub(super) fn heap_values(&mut self, heaps: &[u64]) -> Result<Vec<u64>> {
        let heaps = heaps.iter().copied();
        Ok(match &mut self.rules {
            Rules::Bash(most) => heaps.map(|heap| bash::grundy(heap, *most)).collect(),
            Rules::Subtract(amounts) => {
                heaps.map(|heap| amounts.grundy(heap)).collect::<Result<_>>()?
            }
            Rules::Octal(_, game) | Rules::Grundy(game) => {
                let largest = heaps.clone().max().unwrap_or(0);
                if largest > GLANCE && largest < game.limit() {
                    game.prepare_on_threads(largest, parallel::cores().get());
                }
                heaps.map(|heap| game.grundy(heap)).collect::<Result<_, _>>()?
            }
            Rules::Lasker => heaps.map(lasker::grundy).collect(),
            Rules::Staircase => heaps.step_by(2).collect(),
            Rules::Wythoff | Rules::Euclid | Rules::Fibonacci | Rules::Moore(_) => Vec::new(),
        })
    }
}
