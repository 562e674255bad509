//! Which of a table's entries a formula is fitted to.

use super::table::{Observed, Point};
use grundy::kit::Rng;
use std::collections::HashMap;

/// Expressions are told apart by their values at this many points.
pub const PROBES: usize = 64;
const LONGEST_LINE: usize = 500;
const WIDEST_GRID: usize = 30;

pub struct Sample {
    /// The first part of the table, without its very start, where there may be exceptions.
    pub points: Vec<(Point, u64)>,
    /// Some of them, with every kind of value well represented.
    pub probes: Vec<(Point, u64)>,
}

impl Sample {
    pub fn of(table: &Observed) -> Sample {
        let reach = match table.columns {
            None => [(2 * table.rows() / 3).min(LONGEST_LINE), usize::MAX],
            Some(columns) => {
                [table.rows(), columns].map(|side| (3 * side).div_ceil(4).min(WIDEST_GRID))
            }
        };
        let is_early = |point: Point| {
            (0..2).all(|heap| point[heap].saturating_sub(table.from[heap]) < reach[heap] as u64)
        };
        let points: Vec<(Point, u64)> = table
            .points()
            .filter(|&(point, _)| is_early(point) && !is_at_start(table, point))
            .collect();

        let mut shuffled = points.clone();
        Rng::new(0).shuffle(&mut shuffled);
        // Otherwise a table with few losses could get no probe at one.
        let common = most_common(&points);
        let (usual, rare): (Vec<_>, Vec<_>) =
            shuffled.iter().partition(|&&(_, value)| Some(value) == common);
        let rare_count = (PROBES * rare.len() / points.len().max(1)).max(PROBES / 3);
        let probes = rare.into_iter().take(rare_count).chain(usual).take(PROBES).collect();
        Sample { points, probes }
    }
}

/// Whether a formula may have an exception here.
pub fn is_at_start(table: &Observed, point: Point) -> bool {
    let length = if table.columns.is_some() { 3 } else { (table.rows() as u64 / 8).clamp(2, 10) };
    (0..2).all(|heap| point[heap].saturating_sub(table.from[heap]) < length)
}

fn counts(values: impl Iterator<Item = u64>) -> HashMap<u64, usize> {
    let mut counts = HashMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts
}

pub fn most_common(points: &[(Point, u64)]) -> Option<u64> {
    let counts = counts(points.iter().map(|&(_, value)| value));
    counts.into_iter().max_by_key(|&(value, count)| (count, !value)).map(|(value, _)| value)
}

/// About how many bits it takes to write the values down with no formula: each by how often it
/// occurs, or else as the places where they change.
pub fn information(values: &[u64]) -> f64 {
    let total = values.len() as f64;
    let mut by_frequency = 0.0;
    for count in counts(values.iter().copied()).into_values() {
        by_frequency += count as f64 * (total / count as f64).log2();
    }
    let changes = values.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64;
    by_frequency.min(changes * ((total / changes.max(1.0)).log2() + 2.5))
}
