//! `grundy run`

use super::Status;
use super::options::BuildOptions;
use super::target::Target;
use crate::compile;
use crate::model::Limits;
use crate::platform::{self, Ending, interrupt};
use crate::report::screen::{self, DIM, RED};
use crate::runner::Solution;
use crate::workspace::ProblemIndex;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name, a judge's id or a source [default: the problem of the current folder]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problem: Option<String>,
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
        let target = Target::find(index, self.problem.as_deref())?;
        let problem = target.as_ref().map(|target| &target.problem);
        ensure!(
            problem.is_some() || self.solution.is_some(),
            "name a problem, or a file with --solution"
        );
        let given = Solution::given(self.solution.as_deref());
        let source =
            target.as_ref().map_or(Ok(given), |target| target.solution(given))?.source(problem)?;
        let spinner = screen::spinner("building".to_owned());
        let program = compile::build(&index.builder(self.build.profile(), problem), &source)?;
        drop(spinner);
        screen::ask_to_type("the input");
        let limits = Limits::DEFAULT;
        let command = program.job(limits).command.args(self.arguments);
        let (ending, usage) = platform::run_attached(&command, limits.memory)?;
        // A child's peak includes what it shared with us at its start.
        let used = format!(
            "{} ms of CPU time, and at most {:.1} MiB",
            usage.cpu.as_millis(),
            usage.memory.in_mib()
        );
        screen::remark(DIM, "used", &used);
        match ending {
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
