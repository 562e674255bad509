//! `grundy show`

use super::Status;
use crate::cases::folder;
use crate::report::{markdown, page, screen};
use crate::util::text;
use crate::workspace::ProblemIndex;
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
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let problem = index.find_to_show(&self.problem)?;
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
            parts.push(markdown::render(&text::load(
                &problem.author_folder().join("editorial.md"),
            )?));
        }
        if self.solution {
            parts.push(text::load(&folder::solution(
                problem.original.as_deref().unwrap_or(&problem),
            )?)?);
        }
        if parts.is_empty() {
            parts.push(page::problem(&problem, &index.home().settings)?);
        }
        screen::print(&parts.join("\n"))?;
        Ok(Status::Success)
    }
}
