//! What `test` and `submit` do around a run: show its progress, add advice, and keep its result.

use crate::compile::Profile;
use crate::judge::ProblemReport;
use crate::model::{Problem, Selection, Verdict};
use crate::report::screen::{self, YELLOW};
use crate::runner::{Judged, Solution, Stage, TestRun};
use crate::util::digest::Digest;
use crate::workspace::{ProblemIndex, Workspace, cases, catalogue, upgrade};
use anyhow::Result;
use std::sync::Mutex;

pub fn run(test: &TestRun, name: &str, index: &ProblemIndex) -> Result<Judged> {
    let display = Mutex::new(None);
    let mut judged = test.run(name, &|stage| {
        let Ok(mut display) = display.lock() else { return };
        match stage {
            Stage::Building => *display = Some(screen::spinner(format!("{name}: building"))),
            Stage::Judging { cases } => {
                *display = None;
                *display = Some(screen::progress_bar(name.to_owned(), cases as u64));
            }
            Stage::CaseJudged => {
                if let Some(bar) = &*display {
                    bar.inc(1);
                }
            }
        }
    })?;
    drop(display);
    if let Some(workspace) = &index.workspace
        && let Some((Verdict::CompileError, message)) = &judged.report.stopped
        && upgrade::would_help(workspace, message)
    {
        judged.report.notes.push(
            "this needs a newer library than the workspace has; run `grundy upgrade`".to_owned(),
        );
    }
    Ok(judged)
}

/// Why a solution that was accepted in place could not be submitted.
pub fn obstacle(test: &TestRun, index: &ProblemIndex) -> Result<Option<String>> {
    if matches!(test.builder.profile, Profile::Judge(_))
        || matches!(test.solution, Solution::Command(_))
    {
        return Ok(None);
    }
    let site = index.site_for(test.problem);
    let obstacle =
        crate::bundle::obstacle(&test.builder, &test.solution.source(test.problem)?, site)?;
    Ok(obstacle.map(|reason| format!("it cannot be submitted to {site}: {reason}")))
}

/// Adds the verdict to the history, if it was the user's own attempt at the problem's own cases.
pub fn record(test: &TestRun, report: &ProblemReport, index: &ProblemIndex) {
    if let Some(workspace) = &index.workspace
        && let Some(problem) = test.problem.filter(|problem| problem.is_own())
        && test.cases.is_none()
        && report.verdict() != Verdict::JudgeError
        && let Err(error) = record_attempt(workspace, problem, test, report.verdict())
    {
        screen::remark(YELLOW, "note", &format!("{error:#}"));
    }
}

fn record_attempt(
    workspace: &Workspace,
    problem: &Problem,
    test: &TestRun,
    verdict: Verdict,
) -> Result<()> {
    let source = test.solution.source(Some(problem))?;
    let is_authors = workspace.is_clone()
        && catalogue::has(&problem.name)
        && std::path::absolute(&source)?.starts_with(problem.folder());
    if is_authors || catalogue::is_reference(problem, &source) {
        return Ok(());
    }
    match test.selection {
        Selection::All => workspace.record_run(
            &problem.name,
            verdict,
            cases::coverage(problem)?,
            Digest::of_file(&source).ok(),
        ),
        Selection::Samples => workspace.record_samples(&problem.name, verdict),
        Selection::Named(_) => Ok(()),
    }
}
