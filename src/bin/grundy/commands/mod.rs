//! The command line. Each command is a file: arguments in, report out.

mod add;
mod bundle;
mod case;
mod copy;
mod course;
mod debug;
mod describing;
mod doctor;
mod edit;
mod game;
mod guess;
mod import;
mod init;
mod input;
mod judging;
mod list;
mod new;
mod options;
mod probe;
mod run;
mod score;
mod show;
mod stress;
mod subjects;
mod submit;
mod target;
mod test;
mod upgrade;
mod verify;
mod watch;

use crate::cache::Cache;
use crate::model::Verdict;
use crate::workspace::ProblemIndex;
use anyhow::Result;
use clap::{CommandFactory, Parser};

/// A contest workbench: judge solutions as the judge would, and learn impartial games.
#[derive(Parser)]
#[command(name = "grundy", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 success, 1 the solution is at fault, 2 anything else.")]
pub enum Command {
    /// List your problems, then the catalogue's in the order of the course
    List(list::Arguments),
    /// Print a problem's statement, link, limits and samples
    Show(show::Arguments),
    /// Read the course on games
    Course(course::Arguments),
    /// Build a solution and run it on stdin and stdout
    Run(run::Arguments),
    /// Judge solutions on stored cases
    Test(test::Arguments),
    /// Write the single file to submit
    Bundle(bundle::Arguments),
    /// Judge the bundle, and hand it to your submitting program or the judge's page
    Submit(submit::Arguments),
    /// Open a solution in gdb or lldb, with a case as its input
    Debug(debug::Arguments),
    /// Search for an input on which a solution fails, and shrink it
    Stress(stress::Arguments),
    /// Run a solution on extreme inputs, for time, memory, overflows and crashes
    Probe(probe::Arguments),
    /// Describe a problem's input, and check, make or read inputs by that
    #[command(subcommand)]
    Input(input::Action),
    /// Run a heuristic solution on many inputs, and compare its scores with earlier runs'
    Score(score::Arguments),
    /// Find a problem's rule by asking its brute force, and write the solution
    Guess(guess::Arguments),
    /// Make a workspace of your own
    Init(init::Arguments),
    /// Add an empty problem to the workspace
    New(new::Arguments),
    /// Add a catalogue problem to the workspace, with a blank solution
    Practice(new::Arguments),
    /// Add problems from a package, a folder or the browser
    Import(import::Arguments),
    /// Start a generator, a brute force, a validator, a checker or an interactor
    Add(add::Arguments),
    /// Give a problem another name
    Rename(edit::Rename),
    /// Take a problem out of the workspace, with its solution and its cases
    Remove(edit::Remove),
    /// Bring back a problem that was removed
    Restore(edit::Restore),
    /// Bring the workspace's library up to this release, keeping your edits
    Upgrade(upgrade::Arguments),
    /// Keep a case of your own, print one, or delete one
    #[command(subcommand)]
    Case(case::Action),
    /// Explore a game, or guess its formula
    #[command(subcommand)]
    Game(game::Action),
    /// Check a problem's cases against its kit and its wrong solutions
    Verify(verify::Arguments),
    /// Say which compilers were found, and build ahead what the first test would wait for
    Doctor(doctor::Arguments),
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    SolutionAtFault = 1,
    Trouble = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Accepted | Verdict::Ran => Status::Success,
            Verdict::JudgeError => Status::Trouble,
            _ => Status::SolutionAtFault,
        }
    }
}

impl Command {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let index = || ProblemIndex::open(cache);
        let index_for = |named: Option<&String>| ProblemIndex::open_for(cache, named);
        match self {
            Command::List(arguments) => arguments.run(&index()?),
            Command::Show(arguments) => arguments.run(&index()?),
            Command::Run(arguments) => {
                index_for(arguments.problem.as_ref()).and_then(|index| arguments.run(&index))
            }
            Command::Test(arguments) => {
                index_for(arguments.problems.first()).and_then(|index| arguments.run(&index))
            }
            Command::Bundle(arguments) => arguments.run(&index()?),
            Command::Stress(arguments) => {
                index_for(arguments.problem.as_ref()).and_then(|index| arguments.run(&index))
            }
            Command::Probe(arguments) => {
                index_for(arguments.problem.as_ref()).and_then(|index| arguments.run(&index))
            }
            Command::Input(action) => action.run(&index()?),
            Command::Score(arguments) => arguments.run(&index()?),
            Command::Guess(arguments) => arguments.run(&index()?),
            Command::Init(arguments) => arguments.run(cache),
            Command::New(arguments) => arguments.empty(&index()?),
            Command::Practice(arguments) => arguments.practice(&index()?),
            Command::Import(arguments) => arguments.run(&index()?),
            Command::Submit(arguments) => {
                index_for(arguments.problem.as_ref()).and_then(|index| arguments.run(&index))
            }
            Command::Debug(arguments) => {
                index_for(arguments.problem.as_ref()).and_then(|index| arguments.run(&index))
            }
            Command::Add(arguments) => arguments.run(&index()?),
            Command::Rename(arguments) => arguments.run(&index()?),
            Command::Remove(arguments) => arguments.run(&index()?),
            Command::Restore(arguments) => arguments.run(&index()?),
            Command::Upgrade(arguments) => arguments.run(&index()?),
            Command::Doctor(arguments) => arguments.run(&index()?),
            Command::Course(arguments) => arguments.run(),
            Command::Case(action) => action.run(&index()?),
            Command::Game(action) => action.run(),
            Command::Verify(arguments) => arguments.run(&index()?),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Command::command(), "grundy", &mut script);
                crate::report::screen::print(&String::from_utf8(script)?)?;
                Ok(Status::Success)
            }
        }
    }
}
