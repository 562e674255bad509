//! `grundy case add` and `grundy case show`

use super::Status;
use crate::build::{Builder, Profile};
use crate::cache::Cache;
use crate::judge::Scratch;
use crate::platform::interrupt;
use crate::problem::{CaseSet, Problem, Selection, Shelf};
use crate::report::screen::{self, BOLD, DIM};
use crate::stress::Oracle;
use crate::text::{self, LastLine};
use crate::workspace;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Keep a case of your own. What no file gives is typed, or comes from the brute force
    Add(Add),
    /// Print a case, generated ones too; with no CASE, list them
    Show(Show),
}

#[derive(clap::Args)]
pub struct Add {
    problem: String,
    /// [default: own-1, own-2, ...]
    name: Option<String>,
    /// [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// [default: typed, else from the brute force]
    #[arg(long, value_name = "FILE", conflicts_with = "brute")]
    answer: Option<PathBuf>,
    /// Take the answer from this program [default: the problem's brute.* or kit.rs]
    #[arg(long, value_name = "CMD")]
    brute: Option<String>,
}

#[derive(clap::Args)]
pub struct Show {
    problem: String,
    case: Option<String>,
    /// Print only the input, exactly
    #[arg(long, requires = "case", conflicts_with = "answer")]
    input: bool,
    /// Print only the answer, exactly
    #[arg(long, requires = "case")]
    answer: bool,
}

impl Action {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let shelf = Shelf::open(cache)?;
        let builder = &Builder::new(cache, &shelf, Profile::Optimised);
        match self {
            Action::Add(add) => add.run(&shelf.find(&add.problem)?, builder)?,
            Action::Show(show) => show.run(&shelf.find(&show.problem)?, builder)?,
        }
        Ok(Status::Success)
    }
}

impl Add {
    fn run(&self, problem: &Problem, builder: &Builder) -> Result<()> {
        problem.require_own()?;
        let read =
            |file: &Path| fs::read(file).with_context(|| format!("cannot read {}", file.display()));
        let input = self.input.as_deref().map_or_else(|| typed("the input"), read)?;
        ensure!(
            self.input.is_some() || !input.trim_ascii().is_empty(),
            "the input is empty; type it, pipe it, or give --input"
        );
        let answer = match &self.answer {
            Some(file) => read(file)?,
            None if self.brute.is_some() => Vec::new(),
            None => typed("the answer (or nothing, to ask the brute force)")?,
        };
        interrupt::catch()?;
        let scratch = Scratch::new()?;
        let (raw, computed) = (scratch.holding(&input)?, scratch.file());
        let input = scratch.plain(&raw, LastLine::Terminated)?;
        let answer = if self.answer.is_some() || !answer.trim_ascii().is_empty() {
            answer
        } else {
            let oracle = Oracle::find(self.brute.as_deref(), Some(problem), builder)?;
            oracle
                .context("there is no answer; give --answer FILE or --brute CMD")?
                .answer(&input, &computed)?;
            fs::read(&*computed)?
        };
        let name = workspace::add_case(
            problem,
            self.name.as_deref().unwrap_or("own-"),
            &fs::read(&*input)?,
            &answer,
        )?;
        screen::print(&format!(
            "{} has the case {name}, in {}\n",
            problem.name,
            text::shown(&problem.cases_folder())
        ))
    }
}

fn typed(what: &str) -> Result<Vec<u8>> {
    if std::io::stdin().is_terminal() {
        screen::remark(DIM, "type", &format!("{what}, and end it with Ctrl-D"));
    }
    let mut text = Vec::new();
    std::io::stdin().read_to_end(&mut text)?;
    Ok(text)
}

impl Show {
    fn run(&self, problem: &Problem, builder: &Builder) -> Result<()> {
        let Some(name) = &self.case else {
            let generated = problem.manifest.generated.iter().map(|recipe| recipe.name());
            let names = CaseSet::stored_for(problem)?.names().into_iter().chain(generated);
            return screen::print(&names.map(|name| name + "\n").collect::<String>());
        };
        interrupt::catch()?;
        let set = CaseSet::of_problem(problem, &Selection::Named(vec![name.clone()]), builder)?;
        let (scratch, shows_both) = (Scratch::new()?, !self.input && !self.answer);
        for case in &set.cases {
            for (role, file, is_wanted) in [
                ("input", Some(&case.input), self.input),
                ("answer", case.answer.as_ref(), self.answer),
            ] {
                if let Some(file) = file.filter(|_| is_wanted || shows_both) {
                    if shows_both {
                        screen::print(&format!("{BOLD}{} {role}{BOLD:#}\n", case.name))?;
                    }
                    screen::print_raw(&fs::read(&*scratch.plain(file, LastLine::Terminated)?)?)?;
                }
            }
        }
        Ok(())
    }
}
