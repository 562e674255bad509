//! `grundy rename`, `grundy remove` and `grundy restore`

use super::Status;
use crate::report::screen::{self, YELLOW};
use crate::util::{paths, text};
use crate::workspace::{ProblemIndex, edit, removed};
use anyhow::{Result, ensure};
use std::path::Path;

#[derive(clap::Args)]
pub struct Rename {
    old: String,
    new: String,
}

#[derive(clap::Args)]
pub struct Remove {
    problem: String,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

#[derive(clap::Args)]
pub struct Restore {
    /// [default: list those that were removed]
    problem: Option<String>,
}

impl Rename {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let problem = index.find(&self.old)?;
        edit::rename(index.own()?, &problem, &self.new)?;
        screen::print(&format!("renamed {} to {}\n", problem.name, self.new))?;
        Ok(Status::Success)
    }
}

impl Remove {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let workspace = index.own()?;
        // One whose problem.toml is broken can be removed too.
        let problem = if workspace.has(&self.problem) {
            workspace.problem_with(&self.problem, Default::default())
        } else {
            index.find(&self.problem)?
        };
        problem.require_own()?;
        if !workspace.has(&self.problem)
            && let Ok(path) = paths::canonical(Path::new(&self.problem))
        {
            ensure!(
                paths::canonical(&problem.folder)? == path,
                "{} is only a part of {1}; `grundy case remove {1} CASE` removes a case, and `grundy remove {1}` all of it",
                self.problem,
                problem.name
            );
        }
        if !self.yes {
            let folders = format!(
                "{} and {}",
                text::shown(&problem.folder),
                text::shown(&problem.cases_folder)
            );
            screen::remark(YELLOW, "remove", &format!("{folders}, with your solution? [y/N]"));
            let mut answer = String::new();
            std::io::stdin().read_line(&mut answer)?;
            let is_yes = ["y", "yes"].contains(&answer.trim().to_lowercase().as_str());
            ensure!(is_yes, "nothing was removed; answer y, or give --yes");
        }
        removed::remove(workspace, &problem)?;
        screen::print(&format!(
            "removed {0}; `grundy restore {0}` brings it back\n",
            problem.name
        ))?;
        Ok(Status::Success)
    }
}

impl Restore {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let workspace = index.own()?;
        if let Some(name) = &self.problem {
            removed::restore(workspace, name)?;
            screen::print(&format!("restored {name}\n"))?;
        } else {
            screen::print(&grundy::kit::lines(removed::names(workspace)))?;
        }
        Ok(Status::Success)
    }
}
