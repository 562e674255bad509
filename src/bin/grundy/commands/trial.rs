//! One solution on one set of cases: problem → build → judge, with progress on the screen.

use super::options::RuleOptions;
use crate::build::{Builder, Profile, Program};
use crate::bundle::{self, Layout};
use crate::cache::Cache;
use crate::judge::{CaseReport, Judge, Keep, ProblemReport, Scratch, Verdict};
use crate::platform::interrupt;
use crate::problem::{CaseSet, Manifest, Problem, Selection, Shelf};
use crate::report::screen;
use crate::{parallel, text};
use anyhow::{Context, Result};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;

pub enum Solution<'a> {
    OfProblem,
    Source(&'a Path),
    Command(&'a str),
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
        let (cases, program) =
            parallel::both(|| self.find_cases(builder), || self.build(builder, report));
        drop(spinner);
        let (cases, (program, bundle)) = (cases?, program?);

        let no_manifest = Manifest::default();
        let manifest = self.problem.map_or(&no_manifest, |problem| &problem.manifest);
        let (limits, note) = self.rules.limits(manifest, &program);
        report.limits = Some(limits);
        report.notes.extend(note.into_iter().chain(cases.warnings.clone()));

        let (comparison, scratch) = (self.rules.comparison(manifest), &Scratch::new()?);
        let judge = Judge { program: &program, limits, comparison, keep: self.keep, scratch };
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
            Some(folder) => CaseSet::in_folder(folder, &self.cases.selection),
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
        let source = match self.solution {
            Solution::Command(line) => {
                report.solution = format!("`{line}`");
                return Ok((builder.build_or_find(line)?, None));
            }
            Solution::Source(source) => source.to_owned(),
            Solution::OfProblem => self.problem.context("there is no solution")?.solution()?,
        };
        report.solution =
            self.problem.map_or_else(|| text::shown(&source), |problem| problem.describe(&source));
        let Profile::Judge(target) = self.profile else {
            return Ok((builder.build(&source)?, None));
        };
        report.solution += &format!(", bundled for {target}");
        let bundle = bundle::make(builder, &source, target, self.layout)?;
        report.notes.extend(bundle.notes);
        Ok((bundle.program, Some(bundle.text)))
    }
}
