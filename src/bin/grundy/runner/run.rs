//! A run on stored cases.

use super::hint;
use super::plan::{Plan, Request};
use super::record::Record;
use super::scoring::Scheme;
use crate::cases::CaseSet;
use crate::compile::CompileError;
use crate::judge::CaseRecord;
use crate::model::{Answer, Selection, Verdict};
use crate::platform::interrupt;
use crate::util::parallel;
use crate::workspace::Attempt;
use anyhow::{Context, Result};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Which cases to judge, and how many at once.
pub struct StoredCases<'a> {
    /// A folder or a zip file, in place of the problem's own cases.
    pub place: Option<&'a Path>,
    pub selection: Selection,
    pub jobs: NonZero<usize>,
    pub fail_fast: bool,
    /// Whether to look for the cause of a failure, with a second build that has checks on.
    pub wants_hint: bool,
}

/// What a run tells while it lasts.
pub enum Event<'a> {
    Planned {
        cases: u64,
    },
    CaseJudged,
    /// The verdict is in. Only the hint is still to come.
    Judged(&'a Record),
}

impl StoredCases<'_> {
    pub fn all() -> Self {
        let jobs = parallel::cores();
        StoredCases {
            place: None,
            selection: Selection::All,
            jobs,
            fail_fast: false,
            wants_hint: false,
        }
    }

    /// Only an interruption is an error; any other trouble is in the record.
    pub fn run(&self, request: &Request, tell: &(dyn Fn(Event) + Sync)) -> Result<Record> {
        let (mut set, plan) = parallel::both(|| self.find(request), || request.plan());
        let judged = match (&mut set, plan) {
            (Ok(set), Ok(plan)) => self.judge(&plan, set, tell),
            // Trouble on the judge's side comes before the solution's.
            (Err(_), Err(error)) if !error.is::<CompileError>() => Err(error),
            (Err(error), _) => Err(anyhow::anyhow!("{error:#}")),
            (Ok(_), Err(error)) => Err(error),
        };
        interrupt::check()?;
        let mut record = judged.unwrap_or_else(|error| request.stopped_by(&error));

        if let (Some(problem), Ok(set)) = (request.problem, &set)
            && self.place.is_none()
            && record.verdict != Verdict::JudgeError
        {
            let source = request.solution.source(Some(problem))?;
            let verdict = verdict_for_history(&record, set);
            let score = record.scores.as_ref().map(|scores| (scores.score, scores.max_score));
            record.attempt = Attempt::of(problem, &source, &self.selection, verdict, score)?;
        }
        tell(Event::Judged(&record));
        if self.wants_hint
            && let Ok(set) = &set
        {
            record.hint = hint::find(request, set, &record);
        }
        Ok(record)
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

    fn judge(
        &self,
        plan: &Plan,
        set: &mut CaseSet,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<Record> {
        let problem = plan.request.problem.filter(|_| self.place.is_none());
        let scheme =
            Scheme::of(set, &problem.map(|it| it.manifest.cases.clone()).unwrap_or_default())?;
        for case in &mut set.cases {
            case.limits = plan.own_limits(case.limits);
        }
        tell(Event::Planned { cases: set.cases.len() as u64 });
        let mut records = self.judge_each(plan, set, &scheme, tell)?;

        let scores = scheme.scores(&mut records);
        let cases: Vec<CaseRecord> = records.into_iter().flatten().collect();
        let skipped = set.cases.len() - cases.len();
        let mut verdict = Verdict::overall(cases.iter().map(|case| case.verdict));
        if let Some(scores) = &scores {
            let is_scored = |case: &CaseRecord| {
                let group =
                    scores.groups.iter().find(|group| Some(&group.name) == case.group.as_ref());
                group.is_some_and(|group| group.verdict == Verdict::Accepted)
            };
            verdict = scores
                .verdict(verdict, cases.iter().any(|it| it.verdict.is_failure() && !is_scored(it)));
        }
        Ok(Record { skipped, scores, ..plan.record(verdict, cases, &set.warnings)? })
    }

    /// A place for each case. What is skipped is the same however many run at once.
    fn judge_each(
        &self,
        plan: &Plan,
        set: &CaseSet,
        scheme: &Scheme,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<Vec<Option<CaseRecord>>> {
        let failures = Mutex::new(Vec::new());
        let known_failures = || failures.lock().unwrap_or_else(PoisonError::into_inner);
        let is_idle = |index: usize| {
            let mut progress = scheme.start();
            for &(failed, verdict) in known_failures().iter().filter(|(failed, _)| *failed < index)
            {
                scheme.note(failed, verdict, &mut progress);
            }
            scheme.is_idle(index, &progress)
        };
        let results =
            parallel::map_until(set.cases.iter().enumerate(), self.jobs, |(index, case)| {
                let mut judged = None;
                if set.groups.is_empty() || !is_idle(index) {
                    judged = Some(plan.judge.case(case, &plan.judge.scratch.file()));
                }
                tell(Event::CaseJudged);
                match &judged {
                    Some(Ok(case)) if case.verdict.is_failure() => {
                        known_failures().push((index, case.verdict))
                    }
                    Some(Err(_)) => return ControlFlow::Break(judged),
                    _ => return ControlFlow::Continue(judged),
                }
                if self.fail_fast {
                    ControlFlow::Break(judged)
                } else {
                    ControlFlow::Continue(judged)
                }
            });

        let mut progress = scheme.start();
        let mut records = Vec::new();
        for (index, result) in results.into_iter().enumerate() {
            let record = result.transpose()?.filter(|_| !scheme.is_idle(index, &progress));
            if let Some(record) = &record {
                scheme.note(index, record.verdict, &mut progress);
            }
            records.push(record);
        }
        records.resize(set.cases.len(), None);
        Ok(records)
    }
}

/// A run proves little if a case that has an answer went unjudged.
fn verdict_for_history(record: &Record, set: &CaseSet) -> Verdict {
    let unjudged = record.cases.iter().filter(|case| case.verdict == Verdict::Ran).count();
    let without_answer = set.cases.iter().filter(|case| case.answer == Answer::Unknown).count();
    if record.verdict == Verdict::Accepted && unjudged > without_answer {
        Verdict::Ran
    } else {
        record.verdict
    }
}
