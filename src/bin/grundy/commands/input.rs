//! `grundy input draft`, `check`, `gen` and `code`

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Status;
use super::describing::StatementOptions;
use crate::cases::Stored;
use crate::input::Spec;
use crate::input::code::{self, Dialect, Extra};
use crate::input::file::{self, Description};
use crate::input::make::{Generator, Shape, Small};
use crate::input::read::{self, Failure, Misfit};
use crate::judge::Scratch;
use crate::model::Problem;
use crate::report::json;
use crate::report::screen::{self, DIM, RED, YELLOW};
use crate::util::parallel;
use crate::util::text::{self, LastLine};
use crate::workspace::ProblemIndex;

/// The most numbers in an input that is printed.
const MOST_VALUES: i128 = 30_000_000;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Write input.spec from the samples and the statement, and print it
    Draft(Draft),
    /// Say whether a file, or else every stored case, fits the description
    Check {
        /// [default: the problem of the current folder]
        problem: Option<String>,
        file: Option<PathBuf>,
    },
    /// Print a valid input
    Gen(Gen),
    /// Print a program that reads such an input
    Code {
        /// [default: the problem of the current folder]
        problem: Option<String>,
        /// rs, cpp or py [default: the workspace's]
        #[arg(long)]
        lang: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct Draft {
    /// [default: the problem of the current folder]
    problem: Option<String>,
    #[command(flatten)]
    statement: StatementOptions,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Gen {
    /// [default: the problem of the current folder]
    problem: Option<String>,
    /// [default: small, or max with a shape]
    #[arg(long)]
    size: Option<Size>,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// One of those that `probe` tries, such as highest, sorted or path
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Size {
    Small,
    Max,
}

impl Action {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let find = |name: &Option<String>| {
            index.named_or_current(name.as_deref())?.context("name a problem")
        };
        match self {
            Action::Draft(draft) => draft.run(&find(&draft.problem)?, index)?,
            Action::Check { problem, file } => return check(&find(&problem)?, file),
            Action::Gen(arguments) => arguments.run(&find(&arguments.problem)?)?,
            Action::Code { problem, lang } => {
                let dialect = Dialect::of(index.home().settings.language(lang.as_deref())?)?;
                let spec = Description::required(&find(&problem)?)?.spec;
                screen::print(&code::program(&spec, dialect, &Extra::default())?)?;
            }
        }
        Ok(Status::Success)
    }
}

impl Draft {
    fn run(&self, problem: &Problem, index: &ProblemIndex) -> Result<()> {
        let path = text::shown(&file::path(problem));
        ensure!(
            !file::is_users(problem)?,
            "you wrote or edited {path}, so it is not replaced; delete it to draft anew"
        );
        let draft = self.statement.draft(problem, index)?;
        if self.json {
            return json::print(
                &serde_json::json!({ "spec": draft.text, "sure": draft.is_sure, "unread": draft.unread }),
            );
        }
        screen::print(&draft.text)?;
        if problem.is_own() {
            screen::remark(DIM, "wrote", &path);
        }
        if !draft.is_sure {
            screen::remark(
                YELLOW,
                "note",
                "not all was read: check the lines, and mend what the comments mark",
            );
        }
        Ok(())
    }
}

fn check(problem: &Problem, file: Option<PathBuf>) -> Result<Status> {
    let spec = Description::required(problem)?.spec;
    let inputs = match file {
        Some(file) => vec![file],
        None => Stored::of_problem(problem)?.cases.into_iter().map(|case| case.input).collect(),
    };
    ensure!(!inputs.is_empty(), "{} has no stored case to check; name a file", problem.name);
    let scratch = Scratch::new()?;
    let misfits = parallel::try_map(inputs.iter(), parallel::cores(), |input| {
        misfit(&spec, input, &scratch)
    })?;
    let mut status = Status::Success;
    for (input, misfit) in inputs.iter().zip(misfits) {
        if let Some(misfit) = misfit {
            screen::print(&format!("{RED}{}{RED:#}, {misfit}\n", text::shown(input)))?;
            status = Status::SolutionAtFault;
        }
    }
    if status == Status::Success {
        screen::print(&format!("{} checked: all valid\n", text::count(inputs.len(), "input")))?;
    }
    Ok(status)
}

fn misfit(spec: &Spec, input: &Path, scratch: &Scratch) -> Result<Option<Misfit>> {
    let cannot_read = || format!("cannot read {}", text::shown(input));
    let outcome = if input.as_os_str() == "-" {
        read::check(spec, std::io::stdin().lock())
    } else if input.is_file() {
        read::check(spec, File::open(&*scratch.plain(input, LastLine::AsSaved)?)?)
    } else {
        read::check(spec, File::open(input).with_context(cannot_read)?)
    };
    match outcome {
        Ok(()) => Ok(None),
        Err(Failure::Misfit(misfit)) => Ok(Some(misfit)),
        Err(Failure::Unreadable(error)) => Err(error).with_context(cannot_read),
    }
}

impl Gen {
    fn run(&self, problem: &Problem) -> Result<()> {
        let generator = Generator::new(Description::required(problem)?.spec)
            .with_context(|| text::shown(&file::path(problem)))?;
        let small = Shape::small(Small { tests: 1 + i128::from(self.seed % 3), ..Small::USUAL });
        let shape = match (&self.shape, self.size) {
            (None, Some(Size::Max)) => Shape::largest(),
            (None, _) => small,
            (Some(name), Some(Size::Small)) => {
                Shape { sizes: small.sizes, ..generator.shape(name)? }
            }
            (Some(name), _) => generator.shape(name)?,
        };
        let mut stdout = std::io::stdout().lock();
        let made = match generator.write(&shape, self.seed, MOST_VALUES, &mut stdout) {
            Ok(made) => made,
            Err(error) => return screen::unless_reader_left(Err(error.downcast()?)),
        };
        if made.is_cut {
            screen::remark(
                YELLOW,
                "note",
                &format!("the description allows more, and the limit is {MOST_VALUES} values"),
            );
        }
        screen::unless_reader_left(stdout.flush())
    }
}
