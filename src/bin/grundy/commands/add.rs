//! `grundy add`

use super::Status;
use crate::report::screen;
use crate::util::text;
use crate::workspace::ProblemIndex;
use crate::workspace::helper::{self, Helper};
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "WHAT")]
    helper: Helper,
    /// [default: the problem of the current folder]
    problem: Option<String>,
    /// [default: the workspace's]
    #[arg(long)]
    lang: Option<String>,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let workspace = index.own()?;
        let problem = index.named_or_current(self.problem.as_deref())?.context("name a problem")?;
        let file = helper::add(workspace, &problem, self.helper, self.lang.as_deref())?;
        let command = match self.helper {
            Helper::Generator | Helper::Brute | Helper::Validator => "stress",
            Helper::Checker | Helper::Interactor => "test",
        };
        screen::print(&format!(
            "Fill in {}. `grundy {command} {}` uses it.\n",
            text::shown(&file),
            problem.name
        ))?;
        Ok(Status::Success)
    }
}
