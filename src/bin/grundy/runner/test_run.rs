//! One solution on one set of cases: build, judge, report.

use super::rules::Rules;
use super::solution::Solution;
use crate::bundle::{self, Shaping};
use crate::cases::CaseSet;
use crate::compile::{Builder, Profile, Program};
use crate::judge::{Judge, Keep, ProblemReport, Scratch};
use crate::model::{Problem, RuleFlags, Selection, Verdict};
use crate::platform::interrupt;
use crate::util::parallel;
use anyhow::{Context, Result};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;

pub struct TestRun<'a> {
    /// With a judge's profile, the solution is bundled first.
    pub builder: Builder<'a>,
    pub problem: Option<&'a Problem>,
    pub solution: Solution<'a>,
    pub flags: &'a RuleFlags,
    /// A folder or a zip file, in place of the problem's own cases.
    pub cases: Option<&'a Path>,
    pub selection: Selection,
    pub shaping: Shaping,
    pub keep: Keep,
    pub jobs: NonZero<usize>,
    pub fail_fast: bool,
}

pub struct Judged {
    pub report: ProblemReport,
    /// The text of the bundle, if one was made.
    pub bundle: Option<Vec<u8>>,
}

/// How far a run has come.
pub enum Stage {
    Building,
    Judging { cases: usize },
    CaseJudged,
}

impl<'a> TestRun<'a> {
    /// The run of all the cases, with nothing out of the ordinary.
    pub fn new(
        builder: Builder<'a>,
        problem: Option<&'a Problem>,
        solution: Solution<'a>,
        flags: &'a RuleFlags,
    ) -> Self {
        TestRun {
            builder,
            problem,
            solution,
            flags,
            cases: None,
            selection: Selection::All,
            shaping: Shaping::default(),
            keep: Keep::Evidence,
            jobs: parallel::cores(),
            fail_fast: false,
        }
    }

    /// Only an interruption is an error; any other trouble is in the report.
    pub fn run(&self, name: &str, progress: &(dyn Fn(Stage) + Sync)) -> Result<Judged> {
        let mut judged = Judged { report: ProblemReport::new(name), bundle: None };
        let result = self.judge(&mut judged, progress);
        interrupt::check()?;
        if let Err(error) = result {
            judged.report = judged.report.stopped_by(error);
        }
        Ok(judged)
    }

    fn judge(&self, judged: &mut Judged, progress: &(dyn Fn(Stage) + Sync)) -> Result<()> {
        let report = &mut judged.report;
        progress(Stage::Building);
        let rules = Rules { flags: self.flags, problem: self.problem, builder: &self.builder };
        report.notes = rules.caveats();
        let prepare = || anyhow::Ok((rules.output_check()?, self.find_cases()?));
        let (prepared, built) = parallel::both(prepare, || self.build(report));
        let program = built.map(|(program, bundle)| {
            judged.bundle = bundle;
            program
        });
        let (check, set) = prepared?;
        let program = program?;

        let (limits, note) = rules.limits(&program);
        report.limits = Some(limits);
        report.keep = self.keep;
        report.notes.extend(program.notes.iter().chain(&note).chain(&set.warnings).cloned());

        progress(Stage::Judging { cases: set.cases.len() });
        let judge = Judge {
            program: &program,
            limits,
            files: rules.named_files(),
            check: &check,
            keep: self.keep,
            scratch: &Scratch::new()?,
        };
        let results = parallel::map_until(set.cases.iter(), self.jobs, |case| {
            let judged = judge.case(case);
            progress(Stage::CaseJudged);
            let goes_on = match &judged {
                Ok(case) => case.verdict == Verdict::Accepted || !self.fail_fast,
                Err(_) => false,
            };
            if goes_on { ControlFlow::Continue(judged) } else { ControlFlow::Break(judged) }
        });
        report.cases = results.into_iter().collect::<Result<_>>()?;
        report.skipped = set.cases.len() - report.cases.len();
        Ok(())
    }

    fn find_cases(&self) -> Result<CaseSet> {
        let Some(place) = self.cases else {
            let problem = self.problem.context("there are no cases")?;
            return CaseSet::of_problem(problem, &self.selection, &self.builder);
        };
        let mut set = CaseSet::in_folder(place, &self.selection)?;
        if let Some(problem) = self.problem {
            for case in &mut set.cases {
                case.arguments = problem.manifest.arguments_for(&case.name);
            }
        }
        Ok(set)
    }

    fn build(&self, report: &mut ProblemReport) -> Result<(Program, Option<Vec<u8>>)> {
        report.solution = self.solution.describe(self.problem)?;
        let Profile::Judge(site) = self.builder.profile else {
            return Ok((self.solution.build(self.problem, &self.builder)?, None));
        };
        let source = self.solution.source(self.problem)?;
        report.solution += &format!(", bundled for {site}");
        let bundle = bundle::make(&self.builder, &source, site, self.shaping)?;
        Ok((bundle.program, Some(bundle.text)))
    }
}
