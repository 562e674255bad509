//! Tables of Grundy values, and their periods.

use super::{Ending, Explorer, Position, Rules};
use anyhow::{Result, bail, ensure};
use grundy::games::{Period, Table, mex};

const MOST_LISTED: u64 = 10_000_000;
const MOST_IN_GRID: u64 = 1000;
const MOST_FIBONACCI: u64 = 10_000;
const MOST_SUBTRACTED: u64 = (1 << 26) - 1;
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
                let values = (0..=up_to).map(|heap| grundy::games::bash::grundy(heap, most));
                values.map(|value| value ^ u64::from(is_misere && value < 2)).collect()
            }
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
            _ => MOST_SUBTRACTED,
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
        for heap in (1..STEPS).filter(|_| is_tabulated).map(|step| up_to * step / STEPS) {
            self.heap_values(&[heap])?;
            progress(heap);
        }
        Ok(match &mut self.rules {
            Rules::Bash(most) => {
                most.checked_add(1).map(|length| Period { start: 0, length: length as usize })
            }
            Rules::Subtract(_, game) => game.period(up_to),
            Rules::Octal(_, game) | Rules::Grundy(game) => game.period(up_to),
            _ => None,
        })
    }

    /// The Grundy value of a position that is not a sum, if it is small enough to tabulate.
    pub(super) fn small_value(&self, position: &Position) -> Option<u64> {
        match (&self.rules, &position.heaps[..]) {
            (Rules::Wythoff | Rules::Euclid, &[a @ ..=300, b @ ..=300]) => {
                self.grid(a as usize, b as usize).pop()?.pop()
            }
            (Rules::Fibonacci, &[heap @ ..=1000]) if position.most == heap.saturating_sub(1) => {
                self.fibonacci(heap as usize).pop()
            }
            _ => None,
        }
    }

    fn grid(&self, rows: usize, columns: usize) -> Vec<Vec<u64>> {
        let mut grid = vec![vec![0; columns + 1]; rows + 1];
        // The values met so far along each row, column and diagonal, as bits.
        let empty = || vec![0_u64; 1 + (rows + columns) / 32];
        let mut lines = [rows, columns, rows + columns].map(|last| vec![empty(); last + 1]);
        for (a, b) in (0..=rows).flat_map(|a| (0..=columns).map(move |b| (a, b))) {
            let through = [a, b, a + columns - b];
            let has_moves =
                if matches!(self.rules, Rules::Euclid) { a.min(b) > 0 } else { a.max(b) > 0 };
            grid[a][b] = match self.rules {
                _ if !has_moves => self.final_value(),
                Rules::Euclid => mex((1..=a / b)
                    .map(|times| grid[a - times * b][b])
                    .chain((1..=b / a).map(|times| grid[a][b - times * a]))),
                _ => {
                    let met = |word: usize| {
                        (0..3).fold(0, |met, kind| met | lines[kind][through[kind]][word])
                    };
                    let full = (0..).take_while(|&word| met(word) == u64::MAX).count();
                    64 * full as u64 + u64::from(met(full).trailing_ones())
                }
            };
            (0..3).for_each(|kind| {
                lines[kind][through[kind]][grid[a][b] as usize / 64] |= 1 << (grid[a][b] % 64)
            });
        }
        grid
    }

    /// The values of the opening positions.
    fn fibonacci(&self, up_to: usize) -> Vec<u64> {
        // By heap, and by the most that may be taken. Values this small fit the bits of a `u128`.
        let mut table: Vec<Vec<u8>> = Vec::new();
        for heap in 0..=up_to {
            let (mut row, mut met) = (vec![self.final_value() as u8], 0_u128);
            for count in 1..=heap {
                met |= 1 << table[heap - count][(2 * count).min(heap - count)];
                row.push(met.trailing_ones() as u8);
            }
            table.push(row);
        }
        table.iter().map(|row| row[row.len().saturating_sub(2)].into()).collect()
    }

    /// The value of a position with no move.
    fn final_value(&self) -> u64 {
        u64::from(self.ending == Ending::Misere)
    }
}
