//! The list of problems.

use super::screen::{BOLD, DIM, RED};
use crate::model::{Objective, Problem, Score, Verdict};
use crate::sites;
use crate::util::text;
use crate::workspace::{Coverage, Progress, Standing};
use anyhow::Result;
use unicode_width::UnicodeWidthStr;

pub struct Row {
    pub name: String,
    pub problem: Result<Problem>,
    /// `None` unless it is the user's own.
    pub standing: Option<Standing>,
}

impl Row {
    /// Whether it has been accepted on more than its samples.
    pub fn is_solved(&self) -> bool {
        self.standing.as_ref().is_some_and(|it| {
            it.progress == Progress::Solved && it.coverage != Some(Coverage::Samples)
        })
    }

    pub fn passes_samples(&self) -> bool {
        self.standing.as_ref().is_some_and(|standing| standing.passes_samples)
    }

    /// The verdict of its latest run, if that failed.
    pub fn failure(&self) -> Option<Verdict> {
        self.standing.as_ref()?.latest.filter(|verdict| verdict.is_failure())
    }

    /// With its maximum.
    pub fn best_score(&self) -> Option<(Score, Option<Score>)> {
        let objective = self.problem.as_ref().ok()?.manifest.objective.unwrap_or_default();
        let scores = self.standing.as_ref()?.scores.iter().copied();
        // A rejected run scores 0, which is no success where less is better.
        let counted =
            scores.filter(|(score, _)| objective == Objective::Maximize || score.0 != 0.0);
        counted.reduce(|best, next| if objective.prefers(next.0.0, best.0.0) { next } else { best })
    }

    fn status(&self) -> String {
        let Some(standing) = &self.standing else { return String::new() };
        let word = if self.is_solved() {
            "solved"
        } else if standing.passes_samples {
            "passes its samples"
        } else if standing.latest.is_some() {
            "tried"
        } else {
            "added"
        };
        let mut status = word.to_owned();
        if let Some((score, most)) = self.best_score() {
            status += &format!(", best {}", super::scores::out_of(score, most));
        }
        if let Some(verdict) = self.failure() {
            status += &format!(", latest {verdict}");
        }
        status
    }

    fn judge(&self) -> String {
        let listing =
            self.problem.as_ref().ok().and_then(|problem| problem.manifest.judges.first());
        listing.map(|listing| text::label(&sites::label(listing))).unwrap_or_default()
    }

    fn topic(&self) -> String {
        match &self.problem {
            Ok(problem) => {
                text::label(problem.manifest.topic.as_deref().unwrap_or(problem.title()))
            }
            Err(error) => {
                format!("{RED}{}{RED:#}", format!("{error:#}").lines().next().unwrap_or_default())
            }
        }
    }
}

pub fn page(rows: &[Row]) -> String {
    let mut lines = vec![["PROBLEM", "STATUS", "JUDGE", "TOPIC"].map(str::to_owned).to_vec()];
    for row in rows {
        lines.push(vec![row.name.clone(), row.status(), row.judge(), row.topic()]);
    }
    if rows.iter().all(|row| row.standing.is_none()) {
        for line in &mut lines {
            line.remove(1);
        }
    }
    format!("{}\n{DIM}{}{DIM:#}\n", table(&lines), footer(rows))
}

/// The counts, and what to try next.
fn footer(rows: &[Row]) -> String {
    let mut footer = text::count(rows.len(), "problem");
    let own: Vec<&Row> = rows.iter().filter(|row| row.standing.is_some()).collect();
    if !own.is_empty() {
        let solved = own.iter().filter(|row| row.is_solved()).count();
        let passing = own.iter().filter(|row| row.passes_samples() && !row.is_solved()).count();
        footer += &format!("; {} yours: {solved} solved, {passing} passing samples", own.len());
    }
    let unfinished = own.iter().find(|row| !row.passes_samples() || row.failure().is_some());
    if let Some(row) = unfinished {
        footer += &format!(". Next: grundy test {}", row.name);
    } else if let Some(row) = rows.iter().find(|row| row.standing.is_none()) {
        footer += &format!(". Next: grundy practice {}", row.name);
    }
    footer
}

/// Aligned columns, under a first row of headings.
fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let mut table = String::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line += cell;
            line += &" ".repeat(width + 2 - cell.width());
        }
        let style = if table.is_empty() { BOLD } else { anstyle::Style::new() };
        table += &format!("{style}{}{style:#}\n", line.trim_end());
    }
    table
}
