//! `grundy test`

use super::Status;
use super::copy::Copying;
use super::options::{BuildOptions, RuleOptions};
use super::trial::{Cases, Solution, Trial};
use crate::build::{Profile, Target};
use crate::bundle::Layout;
use crate::cache::Cache;
use crate::judge::{Keep, ProblemReport, Verdict};
use crate::parallel;
use crate::platform::interrupt;
use crate::problem::{Problem, Selection, Shelf};
use crate::report::terminal::{self, Detail};
use crate::report::{json, junit, screen};
use anyhow::{Result, bail, ensure};
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("bundled").multiple(true))]
pub struct Arguments {
    /// Names or judges' ids [default: the problem of the current folder, else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge this source (.rs, .cpp, .c, .py or .java), built as a judge would
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// Judge this command line, split as a shell would split it
    #[arg(long, value_name = "CMD", conflicts_with = "debug")]
    command: Option<String>,
    /// Take the cases from this folder; no PROBLEM is needed then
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
    #[command(flatten)]
    build: BuildOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let copying = self.copy.then(Copying::expected);
        interrupt::catch()?;
        self.junit.as_deref().map(junit::require_replaceable).transpose()?;
        let shelf = Shelf::open(cache)?;
        let subjects = self.subjects(&shelf)?;
        ensure!(!self.copy || subjects.len() == 1, "--copy takes one problem");
        let detail = if subjects.len() == 1 { Detail::Full } else { Detail::Brief };
        let (mut reports, mut bundle) = (Vec::new(), None);
        for (name, problem) in subjects {
            let report = match problem.transpose() {
                Ok(problem) => {
                    let (report, judged) =
                        self.trial(cache, &shelf, problem.as_ref()).report(&name)?;
                    bundle = judged;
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

    /// What to judge, by name: problems, or else one bare folder of cases.
    fn subjects(&self, shelf: &Shelf) -> Result<Vec<(String, Option<Result<Problem>>)>> {
        let has_own_solution = self.solution.is_some() || self.command.is_some();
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
                ensure!(!all.is_empty(), "this workspace has no problems");
                return Ok(all);
            }
            (names, ..) => names.to_vec(),
        };
        let subject = |name: &String| {
            shelf.find(name).map(|problem| (problem.name.clone(), Some(Ok(problem))))
        };
        names.iter().map(subject).collect()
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
            solution: match (&self.solution, &self.command) {
                (Some(source), _) => Solution::Source(source),
                (None, Some(line)) => Solution::Command(line),
                (None, None) => Solution::OfProblem,
            },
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
