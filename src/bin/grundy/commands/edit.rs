//! `grundy rename` and `grundy remove`

use super::Status;
use crate::report::screen::{self, YELLOW};
use crate::util::text;
use crate::workspace::{ProblemIndex, edit};
use anyhow::{Result, ensure};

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
        if !self.yes {
            let folders = format!(
                "{} and {}",
                text::shown(&problem.folder()),
                text::shown(&problem.cases_folder())
            );
            screen::remark(YELLOW, "remove", &format!("{folders}, with your solution? [y/N]"));
            let mut answer = String::new();
            std::io::stdin().read_line(&mut answer)?;
            let is_yes = ["y", "yes"].contains(&answer.trim().to_lowercase().as_str());
            ensure!(is_yes, "nothing was removed; answer y, or give --yes");
        }
        edit::remove(workspace, &problem)?;
        screen::print(&format!("removed {}\n", problem.name))?;
        Ok(Status::Success)
    }
}
