//! `grundy show`

use super::Status;
use crate::cache::Cache;
use crate::problem::Shelf;
use crate::report::{page, screen};
use crate::text;
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// A name, or a judge's id such as poj1067
    problem: String,
    /// Print a nudge in place of the statement
    #[arg(long)]
    hint: bool,
    /// Print why the answer is what it is
    #[arg(long)]
    editorial: bool,
    /// Print the solution's source; when practising, the reference's
    #[arg(long)]
    solution: bool,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let shelf = Shelf::open(cache)?;
        let problem = shelf.find(&self.problem)?;
        let mut parts = Vec::new();
        if self.hint {
            let hint = problem
                .manifest
                .hint
                .as_ref()
                .with_context(|| format!("{} has no hint", problem.name))?;
            parts.push(format!("{hint}\n"));
        }
        if self.editorial {
            parts.push(page::markdown(&problem.author_folder().join("editorial.md"))?);
        }
        if self.solution {
            parts.push(text::load(&problem.original.as_deref().unwrap_or(&problem).solution()?)?);
        }
        if parts.is_empty() {
            parts.push(page::problem(&problem)?);
        }
        screen::print(&parts.join("\n"))?;
        Ok(Status::Success)
    }
}
