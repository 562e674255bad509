//! `grundy test`

use super::copy::Copying;
use super::options::{BuildOptions, ShapingOptions, SolutionOptions};
use super::subjects::{self, Subject};
use super::{Status, judging, watch};
use crate::compile::Profile;
use crate::judge::Keep;
use crate::model::{Problem, RuleFlags, Selection, Site, Verdict};
use crate::platform::interrupt;
use crate::report::screen::{self, DIM, YELLOW};
use crate::report::terminal::{self, Detail};
use crate::report::{json, junit};
use crate::runner::{Record, Request, Solution, StoredCases};
use crate::util::{files, parallel, text};
use crate::workspace::{ProblemIndex, edit};
use anyhow::{Context, Result, bail, ensure};
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("bundled").multiple(true))]
#[command(mut_arg("minify", |flag| flag.requires("bundled")))]
#[command(mut_arg("prune", |flag| flag.requires("bundled")))]
pub struct Arguments {
    /// Problems, contests or sources [default: the problem of the current folder, else all]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problems: Vec<String>,
    #[command(flatten)]
    solution: SolutionOptions,
    /// Take the cases from this folder or zip file; no PROBLEM is needed then
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    /// Bundle first, and build with this judge's edition and flags
    #[arg(long, value_name = "NAME", conflicts_with_all = ["command", "debug"], group = "bundled")]
    judge: Option<Site>,
    /// Judge the bundle, and put it on the clipboard only if it is accepted
    #[arg(long, conflicts_with_all = ["command", "debug"], group = "bundled")]
    copy: bool,
    #[command(flatten)]
    shaping: ShapingOptions,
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
    rules: RuleFlags,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let is_watcher = self.watch && !watch::is_one_of_its_runs();
        let copying = (self.copy && !is_watcher).then(Copying::expected);
        let solution = self.solution.chosen();
        let mut subjects = subjects::find(index, &self.problems, self.cases.as_deref(), solution)?;
        if is_watcher {
            return watch::rerun_on_save(index, &subjects, self.cases.as_deref(), solution);
        }
        index.catch_up(subjects.iter().filter_map(Subject::problem))?;
        if self.skip_unstarted {
            subjects.retain(|subject| !subject.is_unstarted());
        }
        self.check_flags(&subjects)?;

        let records = self.judge_all(subjects, index)?;
        if self.json {
            json::print_records(&records)?;
        }
        if let Some(path) = &self.junit {
            junit::write(&records, path)?;
        }
        match (&records[..], copying) {
            ([], _) => {
                screen::remark(DIM, "note", "no problem has both a solution and samples yet");
                return Ok(Status::Success);
            }
            ([only], Some(copying)) => copy_if_accepted(only, copying)?,
            _ => {}
        }
        if let [only] = &records[..]
            && is_not_judged(only)
        {
            bail!("{}", only.message);
        }
        Ok(Verdict::overall(records.iter().map(|record| record.verdict)).into())
    }

    /// Fails on whatever would go wrong only after the judging.
    fn check_flags(&self, subjects: &[Subject]) -> Result<()> {
        ensure!(!subjects.is_empty() || self.skip_unstarted, "this workspace has no problems");
        ensure!(!self.copy || subjects.len() == 1, "--copy takes one problem");
        if let Some(path) = &self.junit {
            files::require_replaceable(path, "JUnit report", junit::is_report)?;
        }
        if self.save {
            ensure!(
                !self.rules.is_empty(),
                "--save keeps limit and comparison flags, and none was given"
            );
            for subject in subjects {
                subject
                    .problem()
                    .context("--save needs a problem of the workspace")?
                    .require_own()?;
            }
        }
        Ok(())
    }

    /// Prints each record as it comes.
    fn judge_all(&self, subjects: Vec<Subject>, index: &ProblemIndex) -> Result<Vec<Record>> {
        let detail = if subjects.len() == 1 { Detail::Full } else { Detail::Brief };
        let mut records = Vec::new();
        for subject in subjects {
            let record = match subject {
                Subject::Problem(target) => {
                    let solution = target.solution(self.solution.chosen())?;
                    self.judge(
                        &target.problem.name,
                        Some(&target.problem),
                        solution,
                        detail,
                        index,
                    )?
                }
                Subject::Cases { name } => {
                    self.judge(&name, None, self.solution.chosen(), detail, index)?
                }
                Subject::Broken { name, error } => {
                    let record = Record::stopped(&name, &error);
                    self.show(&record, detail)?;
                    record
                }
            };
            let has_failed = record.verdict.is_failure();
            records.push(record);
            if has_failed && self.fail_fast {
                break;
            }
        }
        if !self.json && detail == Detail::Brief && !records.is_empty() {
            screen::print(&terminal::summary(&records))?;
        }
        Ok(records)
    }

    fn show(&self, record: &Record, detail: Detail) -> Result<()> {
        // With one problem, the reason why it was not judged is this command's error.
        if self.json || detail == Detail::Full && is_not_judged(record) {
            return Ok(());
        }
        screen::print(&terminal::problem(record, detail))
    }

    fn judge(
        &self,
        name: &str,
        problem: Option<&Problem>,
        solution: Solution,
        detail: Detail,
        index: &ProblemIndex,
    ) -> Result<Record> {
        let is_bundled = self.judge.is_some() || self.copy;
        let profile = if is_bundled { Profile::AsAtSite } else { self.build.profile() };
        let request = Request {
            name: name.to_owned(),
            builder: index.builder(profile, problem).for_site(self.judge),
            problem,
            solution,
            flags: self.rules.clone(),
            shaping: self.shaping.chosen(),
            keep: if self.show_output { Keep::AllOutput } else { Keep::Evidence },
        };
        let cases = StoredCases {
            place: self.cases.as_deref(),
            selection: self.selection(),
            jobs: self.jobs.unwrap_or_else(parallel::cores),
            fail_fast: self.fail_fast,
            wants_hint: detail == Detail::Full && !self.json,
        };
        let record = judging::run(&request, &cases, |record| self.show(record, detail))?;
        watch::report_sources(&record, &request);
        if let Some(problem) = problem.filter(|_| self.save) {
            self.save_rules(problem, &record, index)?;
        }
        // Only a run under the problem's own rules counts.
        if self.save || self.rules.is_empty() {
            judging::remember(&record, index);
        }
        Ok(record)
    }

    fn selection(&self) -> Selection {
        if self.samples {
            Selection::Samples
        } else if self.case.is_empty() {
            Selection::All
        } else {
            Selection::Named(self.case.clone())
        }
    }

    /// A setting is kept only once it has worked.
    fn save_rules(&self, problem: &Problem, record: &Record, index: &ProblemIndex) -> Result<()> {
        let names_program = self.rules.checker.is_some() || self.rules.interactor.is_some();
        if record.verdict == Verdict::JudgeError || record.is_stopped() && names_program {
            let reason = "the flags are kept once a solution has been judged with them";
            screen::remark(DIM, "not saved", reason);
            return Ok(());
        }
        edit::save_flags(index.own()?, problem, &self.rules)?;
        screen::remark(DIM, "saved", &text::shown(&problem.manifest_path()));
        Ok(())
    }
}

fn is_not_judged(record: &Record) -> bool {
    record.is_stopped() && record.verdict == Verdict::JudgeError
}

fn copy_if_accepted(record: &Record, copying: Copying) -> Result<()> {
    let name = &record.name;
    match (record.verdict, &record.bundle) {
        (Verdict::Accepted | Verdict::Ran, Some(submission)) => {
            copying.copy(&submission.text, &format!("{name}: {}", record.solution))?
        }
        (Verdict::CompileError, _) => {}
        _ => screen::remark(
            YELLOW,
            "note",
            &format!("to copy it without judging: `grundy bundle {name} --copy`"),
        ),
    }
    Ok(())
}
