//! Domineering boards. Left places dominoes upright, and Right places them flat.

use anyhow::{Context, Result, ensure};
use grundy::games::partizan::Player;

/// The most cells of a board whose shorter side is 1, 2, and more.
const MOST_CELLS: [u64; 3] = [60, 28, 25];

/// The free cells as bits, row by row. Each row has one more bit, which is never free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    free: u128,
    stride: u32,
}

impl Board {
    pub fn empty(rows: u64, columns: u64) -> Result<Board> {
        if rows == 0 || columns == 0 {
            return Ok(Board { free: 0, stride: 1 });
        }
        let limit = MOST_CELLS[rows.min(columns).min(3) as usize - 1];
        ensure!(
            rows.saturating_mul(columns) <= limit,
            "{rows}x{columns} is too large to compute; the limit for this shape is {limit} cells"
        );
        let stride = columns as u32 + 1;
        let free = (0..rows as u32).map(|row| ((1 << columns) - 1) << (row * stride)).sum();
        Ok(Board { free, stride })
    }

    /// `3x4`, or rows of `.` and `#` with `/` between them.
    pub fn parse(text: &str) -> Result<Board> {
        let misread = || format!("expected a board such as 3x4 or ..#/..., found `{text}`");
        if let Some((rows, columns)) = text.split_once(['x', 'X', '×']) {
            return Board::empty(
                rows.parse().ok().with_context(misread)?,
                columns.parse().ok().with_context(misread)?,
            );
        }
        let rows: Vec<&str> = text.split('/').collect();
        ensure!(
            rows.iter().all(
                |row| row.len() == rows[0].len() && row.chars().all(|cell| ".#".contains(cell))
            ),
            misread()
        );
        let mut board = Board::empty(rows.len() as u64, rows[0].len() as u64)?;
        for (row, cells) in (0..).zip(rows) {
            for (column, _) in cells.match_indices('#') {
                board.free &= !(1 << (row * board.stride + column as u32));
            }
        }
        Ok(board)
    }

    /// Each move, as the row and the column of its first cell, from 1, and the board after it.
    pub fn moves(self, player: Player) -> Vec<([u64; 2], Board)> {
        let reach = if player == Player::Left { self.stride } else { 1 };
        let mut starts = self.free & (self.free >> reach);
        let mut moves = Vec::new();
        while starts != 0 {
            let cell = starts.trailing_zeros();
            starts &= starts - 1;
            let place = [cell / self.stride + 1, cell % self.stride + 1].map(u64::from);
            moves.push((
                place,
                Board { free: self.free ^ (1 << cell) ^ (1 << (cell + reach)), ..self },
            ));
        }
        moves
    }

    /// The regions that a domino fits in. Those of one shape are equal, wherever they lie.
    pub fn regions(self) -> Vec<Board> {
        let mut regions = Vec::new();
        let mut rest = self.free;
        while rest != 0 {
            let mut region = 0;
            let mut grown = rest & rest.wrapping_neg();
            while grown != region {
                region = grown;
                grown = rest
                    & (region
                        | region << 1
                        | region >> 1
                        | region << self.stride
                        | region >> self.stride);
            }
            rest ^= region;
            if region.count_ones() > 1 {
                regions.push(Board { free: region, ..self }.normalised());
            }
        }
        regions
    }

    /// The least of its mirror images, moved to the corner.
    fn normalised(self) -> Board {
        let rows: Vec<u128> = self.rows().into_iter().filter(|&row| row != 0).collect();
        let columns = rows.iter().fold(0, |all, row| all | row);
        let width = columns.ilog2() + 1 - columns.trailing_zeros();
        let plain: Vec<u128> = rows.iter().map(|row| row >> columns.trailing_zeros()).collect();
        let mirrored: Vec<u128> =
            plain.iter().map(|row| row.reverse_bits() >> (128 - width)).collect();
        let append = |free: u128, row: &u128| free << (width + 1) | row;
        let images = [plain, mirrored]
            .map(|rows| rows.iter().fold(0, append).min(rows.iter().rfold(0, append)));
        Board { free: images[0].min(images[1]), stride: width + 1 }
    }

    fn rows(self) -> Vec<u128> {
        let rests = std::iter::successors(Some(self.free), |rest| Some(rest >> self.stride));
        rests.take_while(|&rest| rest != 0).map(|rest| rest & ((1 << self.stride) - 1)).collect()
    }

    /// As [`parse`](Self::parse) reads it.
    pub fn text(self) -> String {
        let row = |bits: u128| {
            (0..self.stride - 1)
                .map(|column| if bits >> column & 1 == 1 { '.' } else { '#' })
                .collect()
        };
        let rows: Vec<String> = self.rows().into_iter().map(row).collect();
        if rows.is_empty() { "#".to_owned() } else { rows.join("/") }
    }
}
