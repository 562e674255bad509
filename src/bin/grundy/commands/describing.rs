//! How `input`, `probe` and `guess` come by a problem's description.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cases::Stored;
use crate::input::draft::{self, Advice, Draft, MOST_STATEMENT_MIB};
use crate::input::file::{self, Description};
use crate::model::{Case, Problem};
use crate::platform::clipboard;
use crate::report::screen::{self, DIM, YELLOW};
use crate::util::{files, text};
use crate::workspace::{ProblemIndex, edit};

/// A larger case tells nothing more of the shape.
const MOST_SAMPLE_BYTES: u64 = 100_000;
const MOST_SAMPLES: usize = 20;

#[derive(clap::Args, Default)]
pub struct StatementOptions {
    /// The problem's page as text, Markdown or LaTeX; `-` is stdin [default: its statement.md]
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Take the page from the clipboard
    #[arg(long, conflicts_with = "statement")]
    paste: bool,
}

impl StatementOptions {
    fn is_given(&self) -> bool {
        self.paste || self.statement.is_some()
    }

    /// As they were given.
    pub fn flags(&self) -> Vec<String> {
        match &self.statement {
            Some(path) => vec!["--statement".to_owned(), path.display().to_string()],
            None => self.paste.then(|| "--paste".to_owned()).into_iter().collect(),
        }
    }

    /// Empty if there is none.
    fn text(&self, problem: &Problem) -> Result<String> {
        if self.paste
            && let Some(pasted) = clipboard::paste().context("cannot read the clipboard")?
        {
            return text::read_at_most(pasted.as_bytes(), MOST_STATEMENT_MIB)
                .context("the clipboard");
        }
        if self.paste || self.statement.as_ref().is_some_and(|path| path.as_os_str() == "-") {
            screen::ask_to_type("or paste the statement");
            return text::read_at_most(std::io::stdin(), MOST_STATEMENT_MIB)
                .context("cannot read stdin");
        }
        let mut stored =
            ["statement.md", "statement.tex"].into_iter().map(|name| problem.folder.join(name));
        let Some(path) = self.statement.clone().or(stored.find(|path| path.exists())) else {
            return Ok(String::new());
        };
        let read = File::open(&path).and_then(|file| text::read_at_most(file, MOST_STATEMENT_MIB));
        read.with_context(|| format!("cannot read {}", text::shown(&path)))
    }

    /// Drafts it, and stores it if the problem is the workspace's. The caller has seen to it that
    /// the user has none of their own.
    pub fn draft(&self, problem: &Problem, index: &ProblemIndex) -> Result<Draft> {
        let statement = self.text(problem)?;
        let draft = draft::draft(&samples(problem)?, &statement)?;
        if problem.is_own() {
            files::replace(&file::path(problem), file::signed(&draft.text).as_bytes())?;
            adopt_limits(&statement, problem, index)?;
        }
        for advice in draft.advice.iter().filter_map(|advice| worded(advice, problem)) {
            screen::remark(YELLOW, "note", &advice);
        }
        Ok(draft)
    }

    /// The user's own, or an earlier draft unless a statement is given, or else a new draft.
    pub fn description(&self, problem: &Problem, index: &ProblemIndex) -> Result<Description> {
        let is_users = file::is_users(problem)?;
        if is_users && self.is_given() {
            let path = text::shown(&file::path(problem));
            screen::remark(
                YELLOW,
                "note",
                &format!("{path} is your own, so the statement is not read"),
            );
        }
        if (is_users || !self.is_given())
            && let Some(description) = Description::of(problem)?
        {
            return Ok(description);
        }
        Description::parse(self.draft(problem, index)?.text)
    }
}

/// Gives the problem those of the statement's limits that it lacks.
fn adopt_limits(statement: &str, problem: &Problem, index: &ProblemIndex) -> Result<()> {
    let mut limits = draft::limits::of(statement);
    limits.time_limit.take_if(|_| problem.manifest.time_limit.is_some());
    limits.memory_limit.take_if(|_| problem.manifest.memory_limit.is_some());
    if !limits.is_empty() {
        edit::save_flags(index.own()?, problem, &limits)?;
        let place = text::shown(&problem.manifest_path());
        screen::remark(DIM, "saved", &format!("the statement's limits, in {place}"));
    }
    Ok(())
}

/// The inputs of the samples, or of the small cases if none is called a sample.
pub fn samples(problem: &Problem) -> Result<Vec<String>> {
    let mut cases = Stored::of_problem(problem)?.cases;
    if cases.iter().any(|case| Case::is_sample(&case.name)) {
        cases.retain(|case| Case::is_sample(&case.name));
    }
    let size = |case: &Case| case.input.metadata().map_or(0, |found| found.len());
    cases.sort_by_key(size);
    let small = cases.iter().filter(|case| size(case) <= MOST_SAMPLE_BYTES).take(MOST_SAMPLES);
    small
        .map(|case| Ok(text::load(&case.input)?.replace("\r\n", "\n").replace('\r', "\n")))
        .collect()
}

/// `None` if the problem is judged so already.
fn worded(advice: &Advice, problem: &Problem) -> Option<String> {
    let manifest = &problem.manifest;
    let (what, flag, is_set) = match advice {
        Advice::Tolerance(error) => (
            format!("an error of {error}"),
            format!("--tolerance {error}"),
            manifest.tolerance.is_some(),
        ),
        Advice::AnyCase => {
            ("any letter case".into(), "--ignore-case".into(), manifest.ignore_case == Some(true))
        }
        Advice::SeveralAnswers => {
            ("several answers".into(), "--several-answers".into(), manifest.several_answers)
        }
    };
    let is_needed = !is_set && manifest.checker.is_none();
    is_needed
        .then(|| format!("the statement allows {what}: grundy test {} {flag} --save", problem.name))
}
