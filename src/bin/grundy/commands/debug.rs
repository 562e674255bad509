//! `grundy debug`

use super::Status;
use super::target::Target;
use crate::cases::CaseSet;
use crate::compile::{self, Profile};
use crate::judge::Scratch;
use crate::model::{Driver, Limits, Selection};
use crate::platform::{self, CommandLine, Ending, interrupt};
use crate::report::screen::{self, DIM};
use crate::runner::Solution;
use crate::util::text::LastLine;
use crate::util::{files, paths};
use crate::workspace::ProblemIndex;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// The case's name in the folder where the debugger runs.
const INPUT: &str = "case.in";

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: the problem of the current folder]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problem: Option<String>,
    /// The case that is its input
    #[arg(long, value_name = "NAME")]
    case: String,
    /// Debug this source (.rs, .cpp or .c)
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let target = Target::required(index, self.problem.as_deref())?;
        target.require_cases()?;
        let problem = &target.problem;
        index.catch_up([problem])?;
        ensure!(
            !problem.manifest.is_interactive(),
            "an interactive problem's case is its interactor's input, so it cannot be debugged this way"
        );
        let source =
            target.solution(Solution::given(self.solution.as_deref()))?.source(Some(problem))?;
        let driver = problem.languages.of_existing(&source)?.driver;
        ensure!(
            matches!(driver, Driver::Rust | Driver::Cpp | Driver::C),
            "only Rust, C and C++ can be debugged"
        );
        let builder = index.builder(Profile::Debugger, Some(problem));
        let set =
            CaseSet::of_problem(problem, &Selection::Named(vec![self.case.clone()]), &builder)?;
        let case = set.called(&self.case);
        let spinner = screen::spinner("building".to_owned());
        let program = compile::build(&builder, &source)?;
        drop(spinner);

        let scratch = Scratch::new()?;
        let folder = scratch.folder()?;
        let input = scratch.plain(&case.input, LastLine::Terminated)?;
        files::copy(&input, &folder.path().join(INPUT))?;
        if let Some(name) = &problem.manifest.input_file {
            files::copy(&input, &folder.path().join(&name.0))?;
        }
        let executable = program.job(Limits::DEFAULT).command.program;
        let debugger = debugger(Path::new(&executable), &folder.path().join(INPUT), driver)?;
        screen::remark(
            DIM,
            "note",
            &format!("`run` starts it on the case {}, and it stops where it crashes", case.name),
        );
        interrupt::ignore_ctrl_c();
        let (ending, _) = platform::run_attached(
            &debugger.in_folder(folder.path()),
            builder.settings.limits_of(&problem.manifest).memory,
        )?;
        ensure!(ending == Ending::Exited(0), "the debugger {ending}");
        Ok(Status::Success)
    }
}

fn debugger(executable: &Path, input: &Path, driver: Driver) -> Result<CommandLine> {
    let path = platform::DEBUGGERS
        .iter()
        .find_map(|name| which::which(name).ok())
        .context("neither gdb nor lldb was found; install one")?;
    let input = paths::portable(input);
    let mut command = CommandLine::new(&path);
    if paths::stem(&path) == "gdb" {
        command = command.args(["-q", "-ex", &format!("set args < \"{input}\"")]);
        if driver == Driver::Rust {
            command = command.args([
                "-ex",
                "rbreak ^rust_panic$",
                "-ex",
                "break core::panicking::panic_fmt",
            ]);
        }
    } else {
        command = command.args(["-o", &format!("settings set target.input-path \"{input}\"")]);
        if driver == Driver::Rust {
            command = command.args(["-o", "breakpoint set --name rust_panic"]);
        }
    }
    Ok(command.arg(executable))
}
