//! `grundy test`

use super::Status;
use super::copy::Copying;
use super::options::{BuildOptions, RuleOptions, SolutionOptions};
use super::trial::{Cases, Solution, Trial};
use crate::build::{Profile, Target};
use crate::bundle::Layout;
use crate::cache::Cache;
use crate::judge::{Keep, ProblemReport, Verdict};
use crate::platform::interrupt;
use crate::problem::{CaseSet, Event, Problem, Selection, Shelf};
use crate::report::screen::{self, DIM, YELLOW};
use crate::report::terminal::{self, Detail};
use crate::report::{json, junit};
use crate::workspace::{self, Blank};
use crate::{parallel, text};
use anyhow::{Result, bail, ensure};
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("bundled").multiple(true))]
pub struct Arguments {
    /// Problems or contests [default: the problem of the current folder, else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    solution: SolutionOptions,
    /// Take the cases from this folder or zip file; no PROBLEM is needed then
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    /// Bundle first, and build with this judge's edition and flags
    #[arg(long, value_name = "NAME", conflicts_with_all = ["command", "debug"], group = "bundled")]
    judge: Option<Target>,
    /// Judge the bundle, and put it on the clipboard only if it is accepted
    #[arg(long, conflicts_with_all = ["command", "debug"], group = "bundled")]
    copy: bool,
    /// Minify the bundle
    #[arg(long, requires = "bundled")]
    minify: bool,
    /// Judge only the samples
    #[arg(long, conflicts_with = "case")]
    samples: bool,
    /// Judge only this case; may be repeated
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Print the solution's stdout and stderr for every case
    #[arg(long)]
    show_output: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Keep the limit and comparison flags in the problem's problem.toml
    #[arg(long)]
    save: bool,
    /// Pass over problems whose solution is still blank, or that have no samples
    #[arg(long)]
    skip_unstarted: bool,
    /// Judge again whenever a source or a case is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    build: BuildOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

/// What to judge, by name: a problem, or else a bare folder of cases.
type Subject = (String, Option<Result<Problem>>);

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        if self.watch {
            return super::watch::rerun_on_save(&self.watched(&Shelf::open(cache)?)?);
        }
        let copying = self.copy.then(Copying::expected);
        self.junit.as_deref().map(junit::require_replaceable).transpose()?;
        let shelf = Shelf::open(cache)?;
        let mut subjects = self.subjects(&shelf)?;
        if self.skip_unstarted {
            let is_unstarted = |it: &Problem| {
                Blank::is_untouched(it) || CaseSet::samples(it).is_ok_and(|it| it.is_empty())
            };
            subjects.retain(|(_, problem)| !matches!(problem, Some(Ok(it)) if is_unstarted(it)));
            if subjects.is_empty() {
                screen::remark(DIM, "note", "no problem has both a solution and samples yet");
                self.json.then(|| json::print(&json::verdicts(&[]))).transpose()?;
                return Ok(Status::Success);
            }
        }
        ensure!(!self.copy || subjects.len() == 1, "--copy takes one problem");
        if self.save {
            self.save_rules(&subjects)?;
        }
        let detail = if subjects.len() == 1 { Detail::Full } else { Detail::Brief };
        let (mut reports, mut bundle) = (Vec::new(), None);
        for (name, problem) in subjects {
            let report = match problem.transpose() {
                Ok(problem) => {
                    let (report, judged) =
                        self.trial(cache, &shelf, problem.as_ref()).report(&name)?;
                    bundle = judged;
                    problem.iter().for_each(|problem| self.record(problem, &report));
                    report
                }
                Err(error) => ProblemReport::new(&name).stopped_by(error),
            };
            // With one problem, the reason why it was not judged is this command's error.
            if !self.json
                && (detail == Detail::Brief
                    || !matches!(report.stopped, Some((Verdict::JudgeError, _))))
            {
                screen::print(&terminal::problem(&report, detail))?;
            }
            let has_failed = report.verdict() != Verdict::Accepted;
            reports.push(report);
            if has_failed && self.fail_fast {
                break;
            }
        }
        if self.json {
            json::print(&json::verdicts(&reports))?;
        } else if detail == Detail::Brief {
            screen::print(&terminal::summary(&reports))?;
        }
        self.junit.as_deref().map(|path| junit::write(&reports, path)).transpose()?;
        if let [ProblemReport { stopped: Some((Verdict::JudgeError, reason)), .. }] = &reports[..] {
            bail!("{reason}");
        }
        let verdict = Verdict::overall(reports.iter().map(ProblemReport::verdict));
        if let (Some(copying), Some(text), Verdict::Accepted) = (copying, bundle, verdict) {
            copying.copy(&text, &format!("{}: {}", reports[0].name, reports[0].solution))?;
        }
        Ok(verdict.into())
    }

    fn subjects(&self, shelf: &Shelf) -> Result<Vec<Subject>> {
        let has_own_solution = !matches!(self.solution.chosen(), Solution::OfProblem);
        let names = match (&self.problems[..], &self.cases, shelf.current()) {
            ([], Some(folder), _) if has_own_solution => {
                return Ok(vec![(folder.display().to_string(), None)]);
            }
            ([], _, Some(current)) => vec![current],
            ([], Some(_), None) => {
                bail!("--cases needs something to judge: a PROBLEM, --solution or --command")
            }
            ([], None, None) if has_own_solution => {
                bail!("there are no cases to judge it on; name a PROBLEM, or a folder with --cases")
            }
            ([], None, None) => {
                let all = shelf.all().into_iter().filter(|(name, _)| shelf.home().has(name));
                let all: Vec<_> = all.map(|(name, problem)| (name, Some(problem))).collect();
                ensure!(!all.is_empty() || self.skip_unstarted, "this workspace has no problems");
                return Ok(all);
            }
            (names, ..) => names.to_vec(),
        };
        let found: Vec<_> = names.iter().map(|name| shelf.find_all(name)).collect::<Result<_>>()?;
        Ok(found
            .into_iter()
            .flatten()
            .map(|problem| (problem.name.clone(), Some(Ok(problem))))
            .collect())
    }

    fn save_rules(&self, subjects: &[Subject]) -> Result<()> {
        for (_, problem) in subjects {
            let Some(Ok(problem)) = problem else {
                bail!("--save needs a problem of the workspace")
            };
            let settings = self.rules.settings(&problem.folder());
            ensure!(
                !settings.is_empty(),
                "--save keeps limit and comparison flags, and none was given"
            );
            let path = workspace::save_settings(problem, settings)?;
            screen::remark(DIM, "saved", &text::shown(&path));
        }
        Ok(())
    }

    /// Adds the verdict to the history, if it was a full and fair attempt.
    fn record(&self, problem: &Problem, report: &ProblemReport) {
        let is_full = !self.samples && self.case.is_empty() && self.cases.is_none();
        let is_fair = self.save || self.rules.settings(&problem.folder()).is_empty();
        let source = self.solution.chosen().source(Some(problem));
        let is_attempt =
            problem.require_own().is_ok() && source.is_ok_and(|it| !problem.is_reference(&it));
        if is_full && is_fair && is_attempt && report.verdict() != Verdict::JudgeError {
            let event = Event::Judged {
                problem: problem.name.clone(),
                verdict: report.verdict().to_string(),
            };
            if let Err(error) = problem.workspace.record(&event) {
                screen::remark(YELLOW, "note", &format!("{error:#}"));
            }
        }
    }

    /// The files and folders that a verdict depends on.
    fn watched(&self, shelf: &Shelf) -> Result<Vec<PathBuf>> {
        let mut paths: Vec<PathBuf> = self.cases.iter().cloned().collect();
        paths.extend(
            shelf.workspace.iter().flat_map(|it| [it.root.join("src"), it.root.join("Cargo.toml")]),
        );
        for (_, problem) in self.subjects(shelf)? {
            let own = problem.and_then(Result::ok).filter(|it| it.require_own().is_ok());
            paths.extend(own.iter().flat_map(|it| [it.folder(), it.cases_folder()]));
        }
        match self.solution.chosen() {
            Solution::Source(source) => paths.push(source.to_owned()),
            Solution::Command(line) => {
                let words = shell_words::split(line).unwrap_or_default().into_iter();
                paths.extend(
                    words.chain([line.to_owned()]).map(PathBuf::from).filter(|it| it.is_file()),
                );
            }
            Solution::OfProblem => {}
        }
        Ok(paths)
    }

    fn trial<'a>(
        &'a self,
        cache: &'a Cache,
        shelf: &'a Shelf,
        problem: Option<&'a Problem>,
    ) -> Trial<'a> {
        let selection = match &self.case[..] {
            _ if self.samples => Selection::Samples,
            [] => Selection::All,
            names => Selection::Named(names.to_vec()),
        };
        Trial {
            cache,
            shelf,
            problem,
            solution: self.solution.chosen(),
            cases: Cases { folder: self.cases.as_deref(), selection },
            profile: (self.judge.or(self.copy.then(|| shelf.target_for(problem))))
                .map_or(self.build.profile(), Profile::Judge),
            layout: if self.minify { Layout::Minified } else { Layout::Readable },
            rules: &self.rules,
            keep: if self.show_output { Keep::AllOutput } else { Keep::Evidence },
            jobs: self.jobs.unwrap_or_else(parallel::cores),
            fail_fast: self.fail_fast,
        }
    }
}
