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
    /// For a problem that runs the solution up to this many times on each case
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..))]
    passes: Option<u8>,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let workspace = index.own()?;
        let problem = index.named_or_current(self.problem.as_deref())?.context("name a problem")?;
        let file =
            helper::add(workspace, &problem, self.helper, self.lang.as_deref(), self.passes)?;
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
