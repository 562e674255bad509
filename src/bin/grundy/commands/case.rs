//! `grundy case add`, `show` and `remove`

use super::Status;
use crate::cases::{CaseSet, Stored};
use crate::compile::Profile;
use crate::judge::{NamedFiles, Scratch};
use crate::model::{Problem, Recipe, Selection};
use crate::platform::interrupt;
use crate::report::screen::{self, BOLD};
use crate::stress::Helpers;
use crate::util::text::{self, LastLine};
use crate::workspace::ProblemIndex;
use crate::workspace::cases::{self, CaseName};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Keep a case of your own. What no file gives is typed, or comes from the brute force
    Add(Add),
    /// Print a case, generated ones too; with no CASE, list them
    Show(Show),
    /// Delete a stored case
    Remove { problem: String, name: String },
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
    /// Keep it with no answer, to be run for time, memory and crashes
    #[arg(long, conflicts_with_all = ["answer", "brute"])]
    no_answer: bool,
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
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        match self {
            Action::Add(add) => add.run(&index.find(&add.problem)?, index)?,
            Action::Show(show) => show.run(&index.find_to_show(&show.problem)?, index)?,
            Action::Remove { problem, name } => {
                let problem = index.find(&problem)?;
                index.catch_up([&problem])?;
                let case = cases::removable(&problem, &name)?;
                cases::remove(index.own()?, &case)?;
                screen::print(&format!("removed the case {} of {}\n", case.name, problem.name))?;
            }
        }
        Ok(Status::Success)
    }
}

impl Add {
    fn run(&self, problem: &Problem, index: &ProblemIndex) -> Result<()> {
        problem.require_own()?;
        index.catch_up([problem])?;
        let read =
            |file: &Path| fs::read(file).with_context(|| format!("cannot read {}", file.display()));
        let input = self.input.as_deref().map_or_else(|| typed("the input"), read)?;
        ensure!(
            self.input.is_some() || !input.trim_ascii().is_empty(),
            "the input is empty; type it, pipe it, or give --input"
        );
        let mut answer = self.answer.as_deref().map(read).transpose()?;
        if answer.is_none()
            && self.brute.is_none()
            && !self.no_answer
            && !problem.manifest.is_interactive()
        {
            let text = typed("the answer (or nothing, to ask the brute force)")?;
            answer = Some(text).filter(|text| !text.trim_ascii().is_empty());
        }
        interrupt::catch()?;
        let scratch = Scratch::new()?;
        let raw = scratch.holding(&input)?;
        let input = scratch.plain(&raw, LastLine::Terminated)?;
        if answer.is_none() && !self.no_answer {
            answer = self.computed_answer(&input, problem, index, &scratch)?;
        }
        let name = self.name.as_deref().map_or(cases::OWN, CaseName::Exactly);
        let name = cases::add(index.own()?, problem, name, &fs::read(&*input)?, answer.as_deref())?;
        screen::print(&format!(
            "{} has the case {name}, in {}\n",
            problem.name,
            text::shown(&problem.cases_folder)
        ))
    }

    /// An interactor or a checker can do without one.
    fn computed_answer(
        &self,
        input: &Path,
        problem: &Problem,
        index: &ProblemIndex,
        scratch: &Scratch,
    ) -> Result<Option<Vec<u8>>> {
        let builder = &index.builder(Profile::Helper, Some(problem));
        let helpers = Helpers::of(Some(problem), builder);
        let Some(brute_force) = helpers.brute_force(self.brute.as_deref())? else {
            let needs_none =
                problem.manifest.is_interactive() || problem.manifest.checker.is_some();
            ensure!(
                needs_none,
                "there is no answer; give --answer FILE, --brute CMD or --no-answer"
            );
            return Ok(None);
        };
        let manifest = &problem.manifest;
        let files =
            NamedFiles { input: manifest.input_file.clone(), output: manifest.output_file.clone() };
        let answer = scratch.file();
        brute_force.answer(input, &answer, &files, scratch)?;
        Ok(Some(fs::read(&*answer)?))
    }
}

fn typed(what: &str) -> Result<Vec<u8>> {
    screen::ask_to_type(what);
    let mut text = Vec::new();
    std::io::stdin().read_to_end(&mut text)?;
    Ok(text)
}

impl Show {
    fn run(&self, problem: &Problem, index: &ProblemIndex) -> Result<()> {
        let Some(name) = &self.case else {
            let mut names = Stored::of_problem(problem)?.names();
            names.extend(problem.manifest.generated.iter().map(Recipe::name));
            return screen::print(&grundy::kit::lines(names));
        };
        interrupt::catch()?;
        let selection = Selection::Named(vec![name.clone()]);
        let set = CaseSet::of_problem(
            problem,
            &selection,
            &index.builder(Profile::Helper, Some(problem)),
        )?;
        for case in &set.cases {
            if !self.answer {
                self.print(&format!("{} input", case.name), &case.input)?;
            }
            if let Some(answer) = case.answer.file().filter(|_| !self.input) {
                self.print(&format!("{} answer", case.name), answer)?;
            }
        }
        Ok(())
    }

    fn print(&self, heading: &str, file: &Path) -> Result<()> {
        if !self.input && !self.answer {
            screen::print(&format!("{BOLD}{heading}{BOLD:#}\n"))?;
        }
        screen::print_raw(&fs::read(&*Scratch::new()?.plain(file, LastLine::Terminated)?)?)
    }
}
