//! The table that a formula is wanted for.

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
    /// The heaps of the first entry.
    pub from: Point,
    /// `None` for one heap.
    pub columns: Option<usize>,
    pub entries: Entries,
    /// Row by row.
    pub cells: Vec<u64>,
}

impl Observed {
    pub fn line(from: u64, cells: Vec<u64>) -> Observed {
        Observed { from: [from, 0], columns: None, entries: Entries::Numbers, cells }
    }

    pub fn grid(rows: &[Vec<u64>]) -> Observed {
        Observed { columns: rows.first().map(Vec::len), ..Observed::line(0, rows.concat()) }
    }

    /// In a grid that repeats along this heap: from which size, and every how many.
    pub fn repeats_along(&self, heap: usize) -> Option<(u64, u64)> {
        let side = [self.rows(), self.columns?][heap] as u64;
        let start = self.from[heap] + side / 4;
        let holds = |length: &u64| {
            self.points().filter(|(point, _)| point[heap] >= start).all(|(mut point, value)| {
                point[heap] += length;
                self.get(point).is_none_or(|later| later == value)
            })
        };
        (1..=side / 4).find(holds).map(|length| (start, length))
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
                [self.from[0] + (index / columns) as u64, self.from[1] + (index % columns) as u64]
            }
            None => [self.from[0] + index as u64, 0],
        }
    }

    pub fn points(&self) -> impl Iterator<Item = (Point, u64)> {
        self.cells.iter().enumerate().map(|(index, &value)| (self.point(index), value))
    }

    pub fn get(&self, [a, b]: Point) -> Option<u64> {
        let mut index = a.checked_sub(self.from[0])? as usize;
        if let Some(columns) = self.columns {
            let column = b.checked_sub(self.from[1]).filter(|&column| column < columns as u64)?;
            index = index.checked_mul(columns)? + column as usize;
        }
        self.cells.get(index).copied()
    }
}
