//! `grundy run`

use super::Status;
use super::options::BuildOptions;
use crate::compile;
use crate::model::Limits;
use crate::platform::{self, Ending, interrupt};
use crate::report::screen::{self, RED};
use crate::runner::Solution;
use crate::workspace::ProblemIndex;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name or a judge's id [default: the problem of the current folder]
    problem: Option<String>,
    /// Run this source
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    build: BuildOptions,
    /// Arguments for the program
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let problem = index.named_or_current(self.problem.as_deref())?;
        ensure!(
            problem.is_some() || self.solution.is_some(),
            "name a problem, or a file with --solution"
        );
        let source = Solution::given(self.solution.as_deref()).source(problem.as_ref())?;
        let spinner = screen::spinner("building".to_owned());
        let program =
            compile::build(&index.builder(self.build.profile(), problem.as_ref()), &source)?;
        drop(spinner);
        screen::ask_to_type("the input");
        let limits = Limits::DEFAULT;
        match platform::run_attached(
            &program.job(limits).command.args(self.arguments),
            limits.memory,
        )? {
            Ending::Exited(0) => Ok(Status::Success),
            // It has had its say on stderr.
            Ending::Exited(_) => Ok(Status::SolutionAtFault),
            ending => {
                interrupt::check()?;
                screen::remark(RED.bold(), "error", &format!("the solution {ending}"));
                Ok(Status::SolutionAtFault)
            }
        }
    }
}
