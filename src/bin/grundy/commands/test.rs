//! `grundy test`

use super::copy::Copying;
use super::options::{BuildOptions, ShapingOptions, SolutionOptions};
use super::{Status, judging, watch};
use crate::cache::Cache;
use crate::cases::Stored;
use crate::compile::Profile;
use crate::judge::{Keep, ProblemReport};
use crate::model::{Problem, RuleFlags, Selection, Site, Verdict};
use crate::platform::interrupt;
use crate::report::screen::{self, DIM};
use crate::report::terminal::{self, Detail};
use crate::report::{json, junit};
use crate::runner::{Judged, Solution, TestRun};
use crate::util::{parallel, text};
use crate::workspace::{ProblemIndex, edit, template};
use anyhow::{Result, bail, ensure};
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("bundled").multiple(true))]
#[command(mut_arg("minify", |flag| flag.requires("bundled")))]
#[command(mut_arg("prune", |flag| flag.requires("bundled")))]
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

struct Subject {
    name: String,
    /// `None` for a bare folder of cases.
    problem: Option<Result<Problem>>,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        if self.watch {
            return watch::rerun_on_save(&self.watched(&ProblemIndex::open(cache)?)?);
        }
        let copying = self.copy.then(Copying::expected);
        if let Some(path) = &self.junit {
            junit::require_replaceable(path)?;
        }
        let index = ProblemIndex::open(cache)?;
        let mut subjects = self.subjects(&index)?;
        if let Some(workspace) = &index.workspace
            && subjects.iter().any(|subject| !workspace.is_registered(&subject.name))
        {
            edit::synchronise(workspace)?;
        }
        if self.skip_unstarted {
            subjects.retain(|subject| !subject.is_unstarted());
        }
        self.require_sense(&subjects)?;

        let (reports, bundle) = self.judge_all(subjects, &index)?;
        self.conclude(&reports)?;
        if reports.is_empty() {
            screen::remark(DIM, "note", "no problem has both a solution and samples yet");
            return Ok(Status::Success);
        }
        let verdict = Verdict::overall(reports.iter().map(ProblemReport::verdict));
        if let Some(copying) = copying
            && let Some(text) = bundle.filter(|_| verdict == Verdict::Accepted)
        {
            copying.copy(&text, &format!("{}: {}", reports[0].name, reports[0].solution))?;
        }
        Ok(verdict.into())
    }

    fn require_sense(&self, subjects: &[Subject]) -> Result<()> {
        ensure!(!self.copy || subjects.len() == 1, "--copy takes one problem");
        if self.save {
            ensure!(
                !self.rules.is_empty(),
                "--save keeps limit and comparison flags, and none was given"
            );
            for subject in subjects {
                let Some(Ok(problem)) = &subject.problem else {
                    bail!("--save needs a problem of the workspace")
                };
                problem.require_own()?;
            }
        }
        Ok(())
    }

    /// Prints each report as it comes. Gives them all, and the last bundle that was judged.
    fn judge_all(
        &self,
        subjects: Vec<Subject>,
        index: &ProblemIndex,
    ) -> Result<(Vec<ProblemReport>, Option<Vec<u8>>)> {
        let detail = if subjects.len() == 1 { Detail::Full } else { Detail::Brief };
        let mut reports = Vec::new();
        let mut last_bundle = None;
        for Subject { name, problem } in subjects {
            let Judged { report, bundle } = match problem.transpose() {
                Ok(problem) => self.judge_one(&name, problem.as_ref(), index)?,
                Err(error) => {
                    Judged { report: ProblemReport::new(&name).stopped_by(error), bundle: None }
                }
            };
            // With one problem, the reason why it was not judged is this command's error.
            let is_error =
                detail == Detail::Full && matches!(report.stopped, Some((Verdict::JudgeError, _)));
            if !self.json && !is_error {
                screen::print(&terminal::problem(&report, detail))?;
            }
            let has_failed = report.verdict() != Verdict::Accepted;
            reports.push(report);
            last_bundle = bundle;
            if has_failed && self.fail_fast {
                break;
            }
        }
        if !self.json && detail == Detail::Brief && !reports.is_empty() {
            screen::print(&terminal::summary(&reports))?;
        }
        Ok((reports, last_bundle))
    }

    fn judge_one(
        &self,
        name: &str,
        problem: Option<&Problem>,
        index: &ProblemIndex,
    ) -> Result<Judged> {
        let test = self.test_run(index, problem);
        let mut judged = judging::run(&test, name, index)?;
        let report = &mut judged.report;
        if report.verdict() == Verdict::Accepted {
            report.notes.extend(judging::obstacle(&test, index)?);
        } else if self.copy && judged.bundle.is_some() {
            let advice = format!(
                "to copy it all the same (there may be several right answers, or no interactor): `grundy bundle {name} --copy`"
            );
            match &mut report.stopped {
                Some((_, reason)) => *reason += &format!("\n{advice}"),
                None => report.notes.push(advice),
            }
        }
        if let Some(problem) = problem.filter(|_| self.save) {
            self.save_rules(problem, report, index)?;
        }
        if self.save || self.rules.is_empty() {
            judging::record(&test, report, index);
        }
        Ok(judged)
    }

    /// A setting is kept only once it has worked.
    fn save_rules(
        &self,
        problem: &Problem,
        report: &ProblemReport,
        index: &ProblemIndex,
    ) -> Result<()> {
        let names_program = self.rules.checker.is_some() || self.rules.interactor.is_some();
        let has_worked =
            report.verdict() != Verdict::JudgeError && (report.stopped.is_none() || !names_program);
        if has_worked {
            edit::save_flags(index.own()?, problem, &self.rules)?;
            screen::remark(DIM, "saved", &text::shown(&problem.manifest_path()));
        } else {
            screen::remark(
                DIM,
                "not saved",
                "the flags are kept once a solution has been judged with them",
            );
        }
        Ok(())
    }

    fn conclude(&self, reports: &[ProblemReport]) -> Result<()> {
        if self.json {
            json::print(&json::verdicts(reports))?;
        }
        if let Some(path) = &self.junit {
            junit::write(reports, path)?;
        }
        if let [ProblemReport { stopped: Some((Verdict::JudgeError, reason)), .. }] = reports {
            bail!("{reason}");
        }
        Ok(())
    }

    fn subjects(&self, index: &ProblemIndex) -> Result<Vec<Subject>> {
        let has_own_solution = !matches!(self.solution.chosen(), Solution::OfProblem);
        let mut subjects = Vec::new();
        let names = match (&self.problems[..], &self.cases, index.current()) {
            ([], Some(folder), _) if has_own_solution => {
                return Ok(vec![Subject { name: folder.display().to_string(), problem: None }]);
            }
            ([], _, Some(current)) => vec![current],
            ([], Some(_), None) => {
                bail!("--cases needs something to judge: a PROBLEM, --solution or --command")
            }
            ([], None, None) if has_own_solution => {
                bail!("there are no cases to judge it on; name a PROBLEM, or a folder with --cases")
            }
            ([], None, None) => {
                for (name, problem) in index.all() {
                    if index.home().has(&name) {
                        subjects.push(Subject { name, problem: Some(problem) });
                    }
                }
                ensure!(
                    !subjects.is_empty() || self.skip_unstarted,
                    "this workspace has no problems"
                );
                return Ok(subjects);
            }
            (names, ..) => names.to_vec(),
        };
        for name in names {
            for problem in index.find_all(&name)? {
                subjects.push(Subject { name: problem.name.clone(), problem: Some(Ok(problem)) });
            }
        }
        Ok(subjects)
    }

    /// The files and folders that a verdict depends on.
    fn watched(&self, index: &ProblemIndex) -> Result<Vec<PathBuf>> {
        let mut paths: Vec<PathBuf> = self.cases.iter().cloned().collect();
        if let Some(workspace) = &index.workspace {
            paths.extend([workspace.root.join("src"), workspace.root.join("Cargo.toml")]);
        }
        for subject in self.subjects(index)? {
            if let Some(Ok(problem)) = subject.problem
                && problem.is_own()
            {
                paths.extend([problem.folder(), problem.cases_folder()]);
            }
        }
        match self.solution.chosen() {
            Solution::Source(source) => paths.push(source.to_owned()),
            Solution::Command(line) => {
                let mut words = text::split_words(line).unwrap_or_default();
                words.push(line.to_owned());
                paths.extend(words.iter().map(PathBuf::from).filter(|word| word.is_file()));
            }
            Solution::OfProblem => {}
        }
        Ok(paths)
    }

    fn test_run<'a>(
        &'a self,
        index: &'a ProblemIndex,
        problem: Option<&'a Problem>,
    ) -> TestRun<'a> {
        let profile = match self.judge {
            Some(site) => Profile::Judge(site),
            None if self.copy => Profile::Judge(index.site_for(problem)),
            None => self.build.profile(),
        };
        let mut test =
            TestRun::new(index.builder(profile), problem, self.solution.chosen(), &self.rules);
        if self.samples {
            test.selection = Selection::Samples;
        } else if !self.case.is_empty() {
            test.selection = Selection::Named(self.case.clone());
        }
        if self.show_output {
            test.keep = Keep::AllOutput;
        }
        test.cases = self.cases.as_deref();
        test.shaping = self.shaping.chosen();
        test.jobs = self.jobs.unwrap_or_else(parallel::cores);
        test.fail_fast = self.fail_fast;
        test
    }
}

impl Subject {
    fn is_unstarted(&self) -> bool {
        let Some(Ok(problem)) = &self.problem else { return false };
        template::is_untouched(problem)
            || Stored::samples(problem).is_ok_and(|samples| samples.is_empty())
    }
}
