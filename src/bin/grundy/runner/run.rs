//! A run on stored cases.

use super::plan::{Plan, Request};
use super::record::Record;
use crate::cases::CaseSet;
use crate::compile::CompileError;
use crate::model::{Selection, Verdict};
use crate::platform::interrupt;
use crate::util::parallel;
use crate::workspace::Attempt;
use anyhow::{Context, Result};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;

/// Which cases to judge, and how many at once.
pub struct StoredCases<'a> {
    /// A folder or a zip file, in place of the problem's own cases.
    pub place: Option<&'a Path>,
    pub selection: Selection,
    pub jobs: NonZero<usize>,
    pub fail_fast: bool,
}

/// What a run tells while it lasts.
pub enum Event {
    Planned { cases: u64 },
    CaseJudged,
}

impl StoredCases<'_> {
    pub fn all() -> Self {
        let jobs = parallel::cores();
        StoredCases { place: None, selection: Selection::All, jobs, fail_fast: false }
    }

    /// Only an interruption is an error; any other trouble is in the record.
    pub fn run(&self, request: &Request, tell: &(dyn Fn(Event) + Sync)) -> Result<Record> {
        let judged = match parallel::both(|| self.find(request), || request.plan()) {
            (Ok(set), Ok(plan)) => self.judge(&plan, &set, tell),
            // Trouble on the judge's side comes before the solution's.
            (Err(error), Err(refusal)) if refusal.is::<CompileError>() => Err(error),
            (_, Err(error)) | (Err(error), _) => Err(error),
        };
        interrupt::check()?;
        let record = judged.unwrap_or_else(|error| request.stopped_by(&error));
        let mut attempt = None;
        if let Some(problem) = request.problem
            && self.place.is_none()
            && record.verdict != Verdict::JudgeError
        {
            attempt =
                Attempt::of(problem, &request.solution.source(Some(problem))?, &self.selection)?;
        }
        Ok(Record { attempt, ..record })
    }

    pub fn find(&self, request: &Request) -> Result<CaseSet> {
        let Some(place) = self.place else {
            let problem = request.problem.context("name a PROBLEM, whose cases are meant")?;
            return CaseSet::of_problem(problem, &self.selection, &request.builder);
        };
        let mut set = CaseSet::in_folder(place, &self.selection)?;
        if let Some(problem) = request.problem {
            for case in &mut set.cases {
                case.arguments = problem.manifest.arguments_for(&case.name);
            }
        }
        Ok(set)
    }

    fn judge(&self, plan: &Plan, set: &CaseSet, tell: &(dyn Fn(Event) + Sync)) -> Result<Record> {
        tell(Event::Planned { cases: set.cases.len() as u64 });
        let results = parallel::map_until(set.cases.iter(), self.jobs, |case| {
            let judged = plan.judge.case(case, &plan.judge.scratch.file());
            tell(Event::CaseJudged);
            match &judged {
                Ok(case) if case.verdict == Verdict::Accepted || !self.fail_fast => {
                    ControlFlow::Continue(judged)
                }
                _ => ControlFlow::Break(judged),
            }
        });
        let cases = results.into_iter().collect::<Result<Vec<_>>>()?;
        let skipped = set.cases.len() - cases.len();
        let verdict = Verdict::overall(cases.iter().map(|case| case.verdict));
        Ok(Record { skipped, ..plan.record(verdict, cases, &set.warnings)? })
    }
}
