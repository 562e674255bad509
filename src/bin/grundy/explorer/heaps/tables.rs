//! Values of the games whose positions are not sums, by dynamic programming.

use super::amounts::Amounts;
use super::rules::{Ending, Explorer, Position, Rules};
use grundy::games::mex;

impl Explorer {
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

    /// For both heaps from 0 to these sizes.
    pub(super) fn grid(&self, rows: usize, columns: usize) -> Vec<Vec<u64>> {
        if matches!(self.rules, Rules::Euclid) {
            self.euclid(rows, columns)
        } else {
            self.wythoff(rows, columns)
        }
    }

    fn euclid(&self, rows: usize, columns: usize) -> Vec<Vec<u64>> {
        let mut grid = vec![vec![self.final_value(); columns + 1]; rows + 1];
        for a in 1..=rows {
            for b in 1..=columns {
                let from_first = (1..=a / b).map(|times| grid[a - times * b][b]);
                let from_second = (1..=b / a).map(|times| grid[a][b - times * a]);
                grid[a][b] = mex(from_first.chain(from_second));
            }
        }
        grid
    }

    fn wythoff(&self, rows: usize, columns: usize) -> Vec<Vec<u64>> {
        let mut grid = vec![Vec::new(); rows + 1];
        // The values met so far along each row, column and diagonal, as bits.
        let empty = vec![0_u64; 1 + (rows + columns) / 32];
        let mut lines = [rows, columns, rows + columns].map(|last| vec![empty.clone(); last + 1]);
        for (a, row) in grid.iter_mut().enumerate() {
            for b in 0..=columns {
                let through = [a, b, a + columns - b];
                let met = |word: usize| {
                    (0..3).fold(0, |met, kind| met | lines[kind][through[kind]][word])
                };
                let full = (0..).take_while(|&word| met(word) == u64::MAX).count();
                let least_missing = 64 * full as u64 + u64::from(met(full).trailing_ones());
                let value = if a + b == 0 { self.final_value() } else { least_missing };
                for (line, index) in lines.iter_mut().zip(through) {
                    line[index][value as usize / 64] |= 1 << (value % 64);
                }
                row.push(value);
            }
        }
        grid
    }

    /// Single heaps of a subtraction game in misère play.
    pub(super) fn misere_subtraction(amounts: &Amounts, up_to: u64) -> Vec<u64> {
        let mut values = Vec::new();
        for heap in 0..=up_to {
            let options = amounts.within(heap).iter().map(|count| values[(heap - count) as usize]);
            values.push(if options.len() == 0 { 1 } else { mex(options) });
        }
        values
    }

    /// The values of the opening positions.
    pub(super) fn fibonacci(&self, up_to: usize) -> Vec<u64> {
        // By heap, and by the most that may be taken. Values this small fit the bits of a `u128`.
        let mut table: Vec<Vec<u8>> = Vec::new();
        for heap in 0..=up_to {
            let mut row = vec![self.final_value() as u8];
            let mut met = 0_u128;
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
