//! `grundy run`

use super::Status;
use super::options::BuildOptions;
use crate::build::Builder;
use crate::cache::Cache;
use crate::limits::Limits;
use crate::platform::{self, interrupt};
use crate::problem::Shelf;
use crate::process::Ending;
use crate::report::screen::{self, DIM, RED};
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
        let shelf = Shelf::open(cache)?;
        let problem = self.problem.or(shelf.current()).map(|name| shelf.find(&name)).transpose()?;
        let source = match self.solution {
            Some(source) => source,
            None => problem.context("name a problem, or a file with --solution")?.solution()?,
        };
        let spinner = screen::spinner("building".to_owned());
        let program = Builder::new(cache, &shelf, self.build.profile()).build(&source)?;
        drop(spinner);
        if std::io::stdin().is_terminal() {
            screen::remark(DIM, "note", "type the input, and end it with Ctrl-D");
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
