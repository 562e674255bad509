//! `grundy list`

use super::Status;
use crate::model::Problem;
use crate::report::list::{self, Row};
use crate::report::{json, screen};
use crate::workspace::{History, ProblemIndex, catalogue, renames};
use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Arguments {
    /// List only this contest's problems
    contest: Option<String>,
    /// Leave out those that are solved
    #[arg(long)]
    unsolved: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let mut rows = rows(index)?;
        if let Some(contest) = &self.contest {
            let is_in =
                |problem: &Problem| problem.manifest.letter_in(&contest.to_lowercase()).is_some();
            rows.retain(|row| row.problem.as_ref().is_ok_and(is_in));
            ensure!(
                !rows.is_empty(),
                "no contest is called `{contest}`; `grundy list` shows every problem"
            );
        }
        if self.unsolved {
            rows.retain(|row| !row.is_solved());
        }
        if self.json {
            json::print(&json::list(&rows))?;
        } else {
            screen::print(&list::page(&rows))?;
        }
        Ok(Status::Success)
    }
}

/// The user's own problems, then the catalogue's.
fn rows(index: &ProblemIndex) -> Result<Vec<Row>> {
    let mut history = History::of(index.home()).standings()?;
    let former =
        index.workspace.as_ref().map(renames::former_names).transpose()?.unwrap_or_default();
    if let Some(warning) = &history.warning {
        screen::remark(screen::YELLOW, "note", warning);
    }
    let mut rows = Vec::new();
    for (name, problem) in index.all() {
        let mut standing = None;
        if let Some(workspace) = index.workspace.as_ref().filter(|workspace| workspace.has(&name)) {
            standing = history.by_problem.remove(former.get(&name).unwrap_or(&name));
            if !(workspace.is_clone() && catalogue::has(&name)) {
                standing.get_or_insert_default();
            }
        }
        rows.push(Row { name, problem, standing });
    }
    rows.sort_by_key(|row| row.standing.is_none());
    Ok(rows)
}
