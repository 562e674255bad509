//! What a `PROBLEM|FILE` on the command line means. A source that is named is the one judged.

use crate::cache::Entry;
use crate::cases::Stored;
use crate::import::beside;
use crate::model::{Commands, Manifest, Origin, Problem};
use crate::runner::Solution;
use crate::util::{paths, text};
use crate::workspace::ProblemIndex;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

pub struct Target {
    pub problem: Problem,
    /// If a source was named.
    pub source: Option<PathBuf>,
    /// Where its cases really lie, if another tool keeps them.
    pub kept_in: Option<PathBuf>,
    /// Holds the copies of those.
    _copies: Option<Entry>,
}

impl From<Problem> for Target {
    fn from(problem: Problem) -> Target {
        Target { problem, source: None, kept_in: None, _copies: None }
    }
}

impl Target {
    /// With no name, the problem of the current folder, if there is one.
    pub fn find(index: &ProblemIndex, name: Option<&str>) -> Result<Option<Target>> {
        if let Some(file) = name.filter(|name| is_source(index, name)) {
            return Target::of_file(index, Path::new(file)).map(Some);
        }
        Ok(index.named_or_current(name)?.map(Target::from))
    }

    pub fn required(index: &ProblemIndex, name: Option<&str>) -> Result<Target> {
        Target::find(index, name)?.context("name a problem or a source file")
    }

    pub fn of_file(index: &ProblemIndex, file: &Path) -> Result<Target> {
        let source = Some(file.to_owned());
        if let Some(problem) = index.problem_holding(file)? {
            return Ok(Target { source, ..problem.into() });
        }
        let languages = index.home().settings.languages.clone();
        languages.of_existing(file)?;
        let path = paths::canonical(file)?;
        let found = beside::find(&path, &languages)?;
        if found.is_none()
            && let Some(problem) = index.named_or_current(None)?
        {
            return Ok(Target { source, ..problem.into() });
        }
        let copies = index.cache().draft()?;
        let mut problem = Problem {
            name: paths::stem(file),
            manifest: Manifest::default(),
            root: paths::folder(&path).to_owned(),
            folder: paths::folder(&path).to_owned(),
            cases_folder: copies.path().join("cases"),
            remark: None,
            origin: Origin::InPlace,
            languages,
            original: None,
        };
        let kept_in = found.as_ref().map(|found| found.folder.clone());
        if let Some(found) = found {
            adopt(found, &mut problem, copies.path())?;
        }
        Ok(Target { problem, source, kept_in, _copies: Some(copies) })
    }

    /// `given` is what the flags name.
    pub fn solution<'a>(&'a self, given: Solution<'a>) -> Result<Solution<'a>> {
        match (&self.source, given) {
            (None, given) => Ok(given),
            (Some(source), Solution::OfProblem) => Ok(Solution::Source(source)),
            (Some(source), _) => {
                bail!("{} is named as the solution, and a flag names another", source.display())
            }
        }
    }

    /// Fails if it is a source for which no cases were found.
    pub fn require_cases(&self) -> Result<()> {
        let Some(source) = self.source.as_ref().filter(|_| self.problem.origin == Origin::InPlace)
        else {
            return Ok(());
        };
        ensure!(
            self.problem.cases_folder.exists(),
            "no cases were found for {}; put 1.in and 1.ans beside it or in test/, or name a folder with --cases",
            source.display()
        );
        Ok(())
    }
}

/// Whether the argument is meant as a source, and not as a problem.
pub fn is_source(index: &ProblemIndex, argument: &str) -> bool {
    let path = Path::new(argument);
    index.home().settings.languages.is_source(path) && !path.is_dir() && !index.home().has(argument)
}

/// Copies the cases and any checker into `copies`, so that nothing is written beside the source.
fn adopt(found: beside::Found, problem: &mut Problem, copies: &Path) -> Result<()> {
    let draft = found.draft;
    for (name, content) in &draft.cases {
        content.write(&problem.cases_folder, name)?;
    }
    for (name, content) in &draft.files {
        content.write(copies, name)?;
    }
    problem.manifest = draft.manifest;
    if let Some(Commands::One(checker)) = &mut problem.manifest.checker {
        *checker = paths::portable(&copies.join(&checker));
    }
    let cases = text::count(Stored::of_problem(problem)?.cases.len(), "case");
    problem.remark = Some(format!("found {cases} {}", found.whence));
    Ok(())
}
