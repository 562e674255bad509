//! `grundy list`

use super::Status;
use crate::cache::Cache;
use crate::problem::{Progress, Shelf};
use crate::report::{json, page, screen};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let shelf = Shelf::open(cache)?;
        let problems = shelf.all();
        let (history, damage) = shelf.home().progress()?;
        if let Some(damage) = damage {
            screen::remark(screen::YELLOW, "note", &damage);
        }
        let progress = |name: &str| {
            let is_own = shelf.workspace.as_ref().is_some_and(|workspace| workspace.has(name));
            is_own.then(|| history.get(name).copied().unwrap_or(Progress::Added))
        };
        if self.json {
            json::print(&json::list(&problems, &progress))?
        } else {
            screen::print(&page::list(&problems, &progress))?
        }
        Ok(Status::Success)
    }
}
