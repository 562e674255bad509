//! Checks a problem's cases against its kit and its wrong solutions. Each check gives what it
//! found to be sound, or fails with what is not.

use super::plan::Request;
use super::run::StoredCases;
use super::solution::Solution;
use crate::cases::{CaseSet, Kit, folder};
use crate::compile::Builder;
use crate::judge::Scratch;
use crate::model::{Case, Problem, Selection, Verdict};
use crate::util::digest::Digest;
use crate::util::text::{self, LastLine};
use crate::util::{parallel, paths};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

pub struct Audit<'a> {
    builder: Builder<'a>,
    problem: &'a Problem,
    kit: Kit<'a>,
}

impl<'a> Audit<'a> {
    pub fn of(problem: &'a Problem, builder: Builder<'a>) -> Self {
        Audit { kit: Kit::of(problem, &builder), builder, problem }
    }

    pub fn stored_cases(&self) -> Result<String> {
        let cases = CaseSet::in_folder(&self.problem.cases_folder, &Selection::All)?.cases;
        let scratch = Scratch::new()?;
        parallel::try_map(cases.iter(), parallel::cores(), |case| {
            self.stored_case(case, &scratch).with_context(|| format!("the case {}", case.name))
        })?;
        Ok(format!("{}: valid, with the kit's answers", text::count(cases.len(), "stored case")))
    }

    fn stored_case(&self, case: &Case, scratch: &Scratch) -> Result<()> {
        let trusted = scratch.file();
        self.kit.answer(&scratch.plain(&case.input, LastLine::Terminated)?, &trusted)?;
        let stored = case.answer.file().context("it has no answer file")?;
        let stored = scratch.plain(stored, LastLine::Terminated)?;
        let is_same = Digest::of_file(&stored)? == Digest::of_file(&trusted)?;
        ensure!(is_same, "kit.rs gives another answer");
        Ok(())
    }

    pub fn generated_cases(&self) -> Result<String> {
        let recipes = &self.problem.manifest.generated;
        let hashes = parallel::try_map(recipes.iter(), parallel::cores(), |recipe| {
            let made = self.kit.make(recipe, self.builder.cache.draft()?.path());
            made.with_context(|| format!("the case {}", recipe.name()))
        })?;
        let mut pins = String::new();
        for (recipe, [input, answer]) in recipes.iter().zip(hashes) {
            if recipe.input_sha256.is_none() || recipe.answer_sha256.is_none() {
                pins += &format!("\n# {}", recipe.name());
                pins += &format!("\ninput-sha256 = {:?}", input.as_str());
                pins += &format!("\nanswer-sha256 = {:?}", answer.as_str());
            }
        }
        ensure!(pins.is_empty(), "pin these generated cases in problem.toml:{pins}");
        Ok(format!("{}: valid, and as pinned", text::count(recipes.len(), "generated case")))
    }

    pub fn wrong_solutions(&self) -> Result<String> {
        let sources = folder::wrong_solutions(self.problem);
        let place = text::shown(&self.problem.folder.join("wrong"));
        ensure!(!sources.is_empty(), "there is no wrong solution in {place}");
        for name in self.problem.manifest.wrong.keys() {
            let is_there = sources.iter().any(|source| paths::name(source) == *name);
            ensure!(is_there, "problem.toml lists {name}, which is not in {place}");
        }
        let mut rejections = Vec::new();
        for source in sources {
            rejections.push(self.rejection(&source)?);
        }
        Ok(format!("rejected: {}", rejections.join(", ")))
    }

    fn rejection(&self, source: &Path) -> Result<String> {
        let name = paths::name(source);
        let request =
            Request::new(self.builder.clone(), Some(self.problem), Solution::Source(source));
        let record =
            StoredCases { fail_fast: true, ..StoredCases::all() }.run(&request, &|_| {})?;
        ensure!(!record.is_stopped(), "{name} was not judged: {}", record.message);
        let Some(case) = record.cases.iter().find(|case| case.verdict.is_failure()) else {
            bail!("{name} is accepted on every case");
        };
        ensure!(case.verdict != Verdict::JudgeError, "{name} was not judged: {}", case.message);
        let got = format!("{} on {}", case.verdict, case.name);
        match self.problem.manifest.wrong.get(&name) {
            Some(&wanted) if wanted == case.verdict => Ok(format!("{name} ({got})")),
            Some(wanted) => bail!("{name} must get {wanted}, and gets {got}: {}", case.message),
            None => Ok(format!("{name} ({got}; [wrong] in problem.toml states no verdict for it)")),
        }
    }
}
