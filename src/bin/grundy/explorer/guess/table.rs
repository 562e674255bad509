//! The table that a formula is wanted for.

use anyhow::{Context, Result, bail, ensure};

/// The sizes of the heaps. With one heap the second is 0.
pub type Point = [u64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entries {
    Numbers,
    /// 1 stands for a win, and 0 for a loss.
    Outcomes,
}

#[derive(Clone)]
pub struct Observed {
    /// The size of the first heap, and of both in a grid.
    pub from: u64,
    /// `None` for one heap.
    pub columns: Option<usize>,
    pub entries: Entries,
    /// Row by row.
    pub cells: Vec<u64>,
}

impl Observed {
    pub fn line(from: u64, cells: Vec<u64>) -> Observed {
        Observed { from, columns: None, entries: Entries::Numbers, cells }
    }

    pub fn grid(rows: &[Vec<u64>]) -> Observed {
        Observed { columns: rows.first().map(Vec::len), ..Observed::line(0, rows.concat()) }
    }

    /// Reads plain entries, or a table as the library prints it.
    pub fn parse(text: &str, from: u64, is_grid: bool) -> Result<Observed> {
        let mut lines: Vec<(usize, &str)> =
            (1..).zip(text.lines().flat_map(|line| line.split('\r'))).collect();
        let mut is_grid = is_grid;
        if let Some(rule) =
            lines.iter().position(|(_, line)| line.starts_with('-') && line.contains("-+-"))
        {
            is_grid |= rule > 0 && !lines[rule - 1].1.contains('+');
            lines = lines[rule + 1..]
                .iter()
                .map_while(|&(number, line)| Some((number, line.split_once('|')?.1)))
                .collect();
        }
        let mut table = Observed::line(from, Vec::new());
        for (number, line) in lines {
            let before = table.cells.len();
            for word in line.split_whitespace() {
                table.push(word).with_context(|| format!("line {number}"))?;
            }
            let width = table.cells.len() - before;
            if is_grid && width > 0 {
                let columns = *table.columns.get_or_insert(width);
                ensure!(
                    width == columns,
                    "line {number} has {width} entries, and the first row has {columns}"
                );
            }
        }
        ensure!(!table.cells.is_empty(), "the table is empty");
        Ok(table)
    }

    fn push(&mut self, word: &str) -> Result<()> {
        let (entries, value) = match (word, word.trim_matches(['[', ']']).parse()) {
            ("W" | "w", _) => (Entries::Outcomes, 1),
            ("L" | "l", _) => (Entries::Outcomes, 0),
            (_, Ok(number)) => (Entries::Numbers, number),
            _ => bail!(
                "expected a whole number from 0 up, W or L, found {:?}",
                word.chars().take(30).collect::<String>()
            ),
        };
        ensure!(self.cells.is_empty() || entries == self.entries, "numbers are mixed with W and L");
        self.entries = entries;
        self.cells.push(value);
        Ok(())
    }

    /// The same table, with only who wins.
    pub fn outcomes(&self) -> Observed {
        let cells = self.cells.iter().map(|&value| u64::from(value > 0)).collect();
        Observed { entries: Entries::Outcomes, cells, ..*self }
    }

    /// How many sizes the first heap takes.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns.unwrap_or(1)
    }

    pub fn point(&self, index: usize) -> Point {
        match self.columns {
            Some(columns) => {
                [self.from + (index / columns) as u64, self.from + (index % columns) as u64]
            }
            None => [self.from + index as u64, 0],
        }
    }

    pub fn points(&self) -> impl Iterator<Item = (Point, u64)> {
        self.cells.iter().enumerate().map(|(index, &value)| (self.point(index), value))
    }

    pub fn get(&self, [a, b]: Point) -> Option<u64> {
        let mut index = a.checked_sub(self.from)? as usize;
        if let Some(columns) = self.columns {
            let column = b.checked_sub(self.from).filter(|&column| column < columns as u64)?;
            index = index.checked_mul(columns)? + column as usize;
        }
        self.cells.get(index).copied()
    }
}
