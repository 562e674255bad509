//! One solution on one set of cases: problem → build → judge, with progress on the screen.

use super::options::RuleOptions;
use crate::build::{Builder, Profile, Program};
use crate::bundle::{self, Layout};
use crate::cache::Cache;
use crate::judge::{CaseReport, Judge, Keep, ProblemReport, Scratch, Verdict};
use crate::platform::interrupt;
use crate::problem::{CaseSet, Problem, Selection, Shelf};
use crate::report::screen;
use crate::{parallel, text};
use anyhow::{Context, Result};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub enum Solution<'a> {
    OfProblem,
    Source(&'a Path),
    Command(&'a str),
}

impl Solution<'_> {
    pub fn source(&self, problem: Option<&Problem>) -> Result<PathBuf> {
        match self {
            Solution::Source(source) => Ok(source.to_path_buf()),
            Solution::Command(line) => Ok(line.into()),
            Solution::OfProblem => {
                problem.context("name a PROBLEM, or give --solution or --command")?.solution()
            }
        }
    }

    pub fn describe(&self, problem: Option<&Problem>) -> Result<String> {
        let source = self.source(problem)?;
        Ok(match (self, problem) {
            (Solution::Command(line), _) => format!("`{line}`"),
            (_, Some(problem)) => problem.describe(&source),
            (_, None) => text::shown(&source),
        })
    }

    pub fn build(&self, problem: Option<&Problem>, builder: &Builder) -> Result<Program> {
        match self {
            Solution::Command(line) => builder.command(line, Path::new("")),
            _ => builder.build(&self.source(problem)?),
        }
    }
}

pub struct Cases<'a> {
    /// In place of the problem's own.
    pub folder: Option<&'a Path>,
    pub selection: Selection,
}

pub struct Trial<'a> {
    pub cache: &'a Cache,
    pub shelf: &'a Shelf,
    pub problem: Option<&'a Problem>,
    pub solution: Solution<'a>,
    pub cases: Cases<'a>,
    pub profile: Profile,
    /// Of the bundle, if the profile is a judge's.
    pub layout: Layout,
    pub rules: &'a RuleOptions,
    pub keep: Keep,
    pub jobs: NonZero<usize>,
    pub fail_fast: bool,
}

impl Trial<'_> {
    /// The report, and the bundle if one was judged. Only an interruption is an error; any other
    /// trouble is in the report.
    pub fn report(&self, name: &str) -> Result<(ProblemReport, Option<String>)> {
        let mut report = ProblemReport::new(name);
        let judged = self.judge(&mut report);
        interrupt::check()?;
        Ok(match judged {
            Ok(bundle) => (report, bundle),
            Err(error) => (report.stopped_by(error), None),
        })
    }

    fn judge(&self, report: &mut ProblemReport) -> Result<Option<String>> {
        let builder = &Builder::new(self.cache, self.shelf, self.profile);
        let spinner = screen::spinner(format!("{}: building", report.name));
        let prepare =
            || anyhow::Ok((self.find_cases(builder)?, self.rules.arbiter(self.problem, builder)?));
        let (prepared, built) = parallel::both(prepare, || self.build(builder, report));
        drop(spinner);
        let ((cases, arbiter), (program, bundle)) = (prepared?, built?);

        let (limits, note) = self.rules.limits(self.problem, &program);
        (report.limits, report.keep) = (Some(limits), self.keep);
        report.notes.extend(note.into_iter().chain(cases.warnings.clone()));

        let scratch = &Scratch::new()?;
        let judge =
            Judge { program: &program, limits, arbiter: &arbiter, keep: self.keep, scratch };
        let bar = screen::progress_bar(report.name.clone(), cases.cases.len() as u64);
        let judged = parallel::map_until(cases.cases.iter(), self.jobs, |case| {
            let judged = judge.case(case);
            bar.inc(1);
            match judged {
                Ok(CaseReport { verdict: Verdict::Accepted, .. }) => ControlFlow::Continue(judged),
                Ok(_) if !self.fail_fast => ControlFlow::Continue(judged),
                _ => ControlFlow::Break(judged),
            }
        });
        report.cases = judged.into_iter().collect::<Result<_>>()?;
        report.skipped = cases.cases.len() - report.cases.len();
        Ok(bundle)
    }

    fn find_cases(&self, builder: &Builder) -> Result<CaseSet> {
        match self.cases.folder {
            Some(folder) => {
                let mut set = CaseSet::in_folder(folder, &self.cases.selection)?;
                for (case, problem) in set.cases.iter_mut().zip(self.problem.iter().cycle()) {
                    case.arguments = problem.manifest.arguments_for(&case.name);
                }
                Ok(set)
            }
            None => CaseSet::of_problem(
                self.problem.context("there are no cases")?,
                &self.cases.selection,
                builder,
            ),
        }
    }

    fn build(
        &self,
        builder: &Builder,
        report: &mut ProblemReport,
    ) -> Result<(Program, Option<String>)> {
        report.solution = self.solution.describe(self.problem)?;
        let Profile::Judge(target) = self.profile else {
            return Ok((self.solution.build(self.problem, builder)?, None));
        };
        let source = self.solution.source(self.problem)?;
        report.solution += &format!(", bundled for {target}");
        let bundle = bundle::make(builder, &source, target, self.layout)?;
        report.notes.extend(bundle.notes);
        Ok((bundle.program, Some(bundle.text)))
    }
}
