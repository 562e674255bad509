//! `grundy verify`

use super::Status;
use super::options::RuleOptions;
use super::trial::{Cases, Solution, Trial};
use crate::build::{Builder, Profile};
use crate::bundle::Layout;
use crate::cache::Cache;
use crate::digest::Digest;
use crate::judge::{Keep, Scratch, Verdict};
use crate::parallel;
use crate::platform::interrupt;
use crate::problem::{CaseSet, Kit, Problem, Selection, Shelf};
use crate::report::screen::{self, BOLD, GREEN, RED};
use crate::text::{self, LastLine};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// Names or judges' ids [default: the problem of the current folder, else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let shelf = Shelf::open(cache)?;
        let names = match shelf.current() {
            _ if !self.problems.is_empty() => self.problems,
            Some(current) => vec![current],
            None => shelf.home().problem_names(),
        };
        let mut status = Status::Success;
        for name in names {
            let problem = &shelf.find(&name)?;
            screen::print(&format!("{BOLD}{}{BOLD:#}\n", problem.name))?;
            let kit = Kit::of(problem, &Builder::new(cache, &shelf, Profile::Optimised));
            let audit = Audit { cache, shelf: &shelf, problem, kit };
            for check in [Audit::stored_cases, Audit::generated_cases, Audit::wrong_solutions] {
                let finding = check(&audit);
                interrupt::check()?;
                screen::print(&match finding {
                    Ok(finding) => format!("  {GREEN}ok{GREEN:#}     {finding}\n"),
                    Err(error) => {
                        status = Status::Trouble;
                        format!("  {RED}FAILED{RED:#} {error:#}\n")
                    }
                })?;
            }
        }
        Ok(status)
    }
}

struct Audit<'a> {
    cache: &'a Cache,
    shelf: &'a Shelf,
    problem: &'a Problem,
    kit: Kit<'a>,
}

impl Audit<'_> {
    fn stored_cases(&self) -> Result<String> {
        let cases = CaseSet::in_folder(&self.problem.cases_folder(), &Selection::All)?.cases;
        let scratch = Scratch::new()?;
        parallel::try_map(cases.iter(), parallel::cores(), |case| {
            let check = || {
                let trusted = scratch.file();
                self.kit.answer(&scratch.plain(&case.input, LastLine::Terminated)?, &trusted)?;

                let stored = scratch.plain(
                    case.answer.as_ref().context("it has no answer file")?,
                    LastLine::Terminated,
                )?;
                ensure!(
                    Digest::of_file(&stored)? == Digest::of_file(&trusted)?,
                    "kit.rs gives another answer"
                );
                Ok(())
            };
            check().with_context(|| format!("the case {}", case.name))
        })?;
        Ok(format!("{}: valid, with the kit's answers", text::count(cases.len(), "stored case")))
    }

    fn generated_cases(&self) -> Result<String> {
        let recipes = &self.problem.manifest.generated;
        let unpinned = parallel::try_map(recipes.iter(), parallel::cores(), |recipe| {
            let folder = self.cache.draft()?;
            let [input, answer] = self
                .kit
                .make(recipe, folder.path())
                .with_context(|| format!("the case {}", recipe.name()))?;
            Ok(match recipe.input_sha256.is_some() && recipe.answer_sha256.is_some() {
                true => String::new(),
                false => format!(
                    "\n# {}\ninput-sha256 = {:?}\nanswer-sha256 = {:?}",
                    recipe.name(),
                    input.as_str(),
                    answer.as_str()
                ),
            })
        })?;
        ensure!(
            unpinned.concat().is_empty(),
            "pin these generated cases in problem.toml:{}",
            unpinned.concat()
        );
        Ok(format!("{}: valid, and as pinned", text::count(recipes.len(), "generated case")))
    }

    fn wrong_solutions(&self) -> Result<String> {
        let sources = self.problem.wrong_solutions();
        ensure!(
            !sources.is_empty(),
            "there is no wrong solution in {}",
            text::shown(&self.problem.folder().join("wrong"))
        );
        let rejections: Vec<String> =
            sources.iter().map(|source| self.rejection(source)).collect::<Result<_>>()?;
        Ok(format!("rejected: {}", rejections.join(", ")))
    }

    fn rejection(&self, source: &Path) -> Result<String> {
        let trial = Trial {
            cache: self.cache,
            shelf: self.shelf,
            problem: Some(self.problem),
            solution: Solution::Source(source),
            cases: Cases { folder: None, selection: Selection::All },
            profile: Profile::Optimised,
            layout: Layout::Readable,
            rules: &RuleOptions::default(),
            keep: Keep::Evidence,
            jobs: parallel::cores(),
            fail_fast: true,
        };
        let (report, _) = trial.report(&self.problem.name)?;
        let name = source.file_name().unwrap_or_default().display();
        match (report.stopped, report.cases.last()) {
            (Some((_, reason)), _) => bail!("{name} was not judged: {reason}"),
            (_, Some(case)) if case.verdict == Verdict::JudgeError => {
                bail!("{name} was not judged: {}", case.message)
            }
            (_, Some(case)) if case.verdict != Verdict::Accepted => {
                Ok(format!("{name} ({} on {})", case.verdict, case.name))
            }
            _ => bail!("{name} is accepted on every case"),
        }
    }
}
