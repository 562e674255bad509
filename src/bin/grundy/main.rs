//! The `grundy` command. Each module uses only those that docs/architecture.md lists before it.

mod bundle;
mod cache;
mod cases;
mod commands;
mod compile;
mod crates;
mod explorer;
mod heuristic;
mod import;
mod input;
mod judge;
mod model;
mod platform;
mod quiz;
mod report;
mod runner;
mod sites;
mod stress;
mod util;
mod workspace;

use cache::Cache;
use clap::Parser;
use commands::{Command, Status};
use compile::CompileError;
use report::screen::{self, RED};
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = platform::enter(|| run(Command::parse()));
    platform::interrupt::resume();
    let status = result.unwrap_or_else(|error| report(&error));
    ExitCode::from(status as u8)
}

fn run(command: Command) -> anyhow::Result<Status> {
    let cache = Cache::from_environment()?;
    let result = command.run(&cache);
    cache.trim();
    result
}

fn report(error: &anyhow::Error) -> Status {
    if let Some(CompileError(message)) = error.downcast_ref() {
        screen::remark(RED.bold(), "CE", &format!("the solution does not compile\n{message}"));
        return Status::SolutionAtFault;
    }
    screen::remark(RED.bold(), "error", &format!("{error:#}"));
    Status::Trouble
}
