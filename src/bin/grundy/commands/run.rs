//! `grundy run`

use super::Status;
use super::options::BuildOptions;
use crate::cache::Cache;
use crate::cases::folder;
use crate::model::Limits;
use crate::platform::{self, END_OF_INPUT, Ending, interrupt};
use crate::report::screen::{self, DIM, RED};
use crate::workspace::ProblemIndex;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name or a judge's id [default: the problem of the current folder]
    problem: Option<String>,
    /// Run this source (.rs, .cpp, .c, .py or .java)
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    build: BuildOptions,
    /// Arguments for the program
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let index = ProblemIndex::open(cache)?;
        let problem = index.named_or_current(self.problem.as_deref())?;
        let source = match self.solution {
            Some(source) => source,
            None => {
                folder::solution(&problem.context("name a problem, or a file with --solution")?)?
            }
        };
        let spinner = screen::spinner("building".to_owned());
        let program = index.builder(self.build.profile()).build(&source)?;
        drop(spinner);
        if std::io::stdin().is_terminal() {
            screen::remark(DIM, "note", &format!("type the input, and end it with {END_OF_INPUT}"));
        }
        let limits = Limits::DEFAULT;
        match platform::run_attached(&program.command(limits).args(self.arguments), limits.memory)?
        {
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
