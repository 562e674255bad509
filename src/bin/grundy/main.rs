//! The `grundy` command. Data flows one way: problem → build → judge → report.

mod archive;
mod build;
mod bundle;
mod cache;
mod commands;
mod digest;
mod explorer;
mod files;
mod import;
mod judge;
mod limits;
mod parallel;
mod platform;
mod problem;
mod process;
mod report;
mod source;
mod stress;
mod text;
mod workspace;

use build::CompileError;
use cache::Cache;
use clap::Parser;
use commands::{Command, Status};
use report::screen::{self, RED};
use std::process::ExitCode;

fn main() -> ExitCode {
    platform::serve_if_launcher();
    let command = Command::parse();
    let result = Cache::from_environment().and_then(|cache| {
        let result = command.run(&cache);
        cache.trim();
        result
    });
    platform::interrupt::resume();
    let status = result.unwrap_or_else(|error| match error.downcast_ref() {
        Some(CompileError(message)) => {
            screen::remark(RED.bold(), "CE", &format!("the solution does not compile\n{message}"));
            Status::SolutionAtFault
        }
        None => {
            screen::remark(RED.bold(), "error", &format!("{error:#}"));
            Status::Trouble
        }
    });
    ExitCode::from(status as u8)
}
