//! `grundy list`

use super::Status;
use crate::cache::Cache;
use crate::model::Problem;
use crate::report::list::{self, Entry};
use crate::report::{json, screen};
use crate::workspace::{ProblemIndex, catalogue, edit};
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
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let index = ProblemIndex::open(cache)?;
        // A workspace that cannot be written can still be listed.
        if let Some(Err(error)) = index.workspace.as_ref().map(edit::synchronise) {
            screen::remark(screen::YELLOW, "note", &format!("{error:#}"));
        }
        let mut entries = entries(&index)?;
        if let Some(contest) = &self.contest {
            let is_in = |problem: &Problem| {
                problem.manifest.contest.as_ref() == Some(&contest.to_lowercase())
            };
            entries.retain(|entry| entry.problem.as_ref().is_ok_and(is_in));
            ensure!(
                !entries.is_empty(),
                "no contest is called `{contest}`; `grundy list` shows every problem"
            );
        }
        if self.unsolved {
            entries.retain(|entry| !entry.is_solved());
        }
        if self.json {
            json::print(&json::list(&entries))?;
        } else {
            screen::print(&list::page(&entries))?;
        }
        Ok(Status::Success)
    }
}

/// The user's own problems, then the catalogue's.
fn entries(index: &ProblemIndex) -> Result<Vec<Entry>> {
    let mut history = index.home().history()?;
    if let Some(warning) = &history.warning {
        screen::remark(screen::YELLOW, "note", warning);
    }
    let mut entries = Vec::new();
    for (name, problem) in index.all() {
        let mut standing = None;
        if let Some(workspace) = index.workspace.as_ref().filter(|workspace| workspace.has(&name)) {
            standing = history.standings.remove(&name);
            if !(workspace.is_clone() && catalogue::has(&name)) {
                standing.get_or_insert_default();
            }
        }
        entries.push(Entry { name, problem, standing });
    }
    entries.sort_by_key(|entry| entry.standing.is_none());
    Ok(entries)
}
