//! `grundy verify`

use super::Status;
use crate::compile::Profile;
use crate::platform::interrupt;
use crate::report::screen::{self, BOLD, GREEN, RED};
use crate::runner::Audit;
use crate::workspace::{ProblemIndex, renames};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Names or judges' ids [default: the problem of the current folder, else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        if let Some(workspace) = &index.workspace {
            renames::catch_up(workspace)?;
        }
        let mut names = self.problems;
        if names.is_empty() {
            names = index.current().map_or_else(|| index.home().problem_names(), |it| vec![it]);
        }
        let mut status = Status::Success;
        for name in names {
            let problem = &index.find(&name)?;
            screen::print(&format!("{BOLD}{}{BOLD:#}\n", problem.name))?;
            let audit = Audit::of(problem, index.builder(Profile::Local, Some(problem)));
            for check in [Audit::stored_cases, Audit::generated_cases, Audit::wrong_solutions] {
                let finding = check(&audit);
                interrupt::check()?;
                match finding {
                    Ok(finding) => screen::print(&format!("  {GREEN}ok{GREEN:#}     {finding}\n"))?,
                    Err(error) => {
                        status = Status::Trouble;
                        screen::print(&format!("  {RED}FAILED{RED:#} {error:#}\n"))?;
                    }
                }
            }
        }
        Ok(status)
    }
}
