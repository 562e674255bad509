//! `grundy stress`

use super::Status;
use super::describing;
use super::options::{BuildOptions, SolutionOptions};
use super::target::Target;
use crate::cases::Stored;
use crate::input::Bounds;
use crate::input::file::Description;
use crate::input::make::Generator;
use crate::model::{RuleFlags, Selection, Verdict};
use crate::platform::interrupt;
use crate::report::screen::{self, BOLD, DIM};
use crate::report::{json, terminal};
use crate::runner::{Record, Request, StoredCases};
use crate::stress::{Counterexample, Failure, Helpers, Inputs, Stress};
use crate::util::{parallel, text};
use crate::workspace::{ProblemIndex, cases};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use std::num::NonZero;

// Serialised, these are the flags that replay a run.
#[derive(clap::Args, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Arguments {
    /// [default: the problem of the current folder, if any]
    #[serde(skip)]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problem: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    solution: SolutionOptions,
    /// Prints an input, given a seed as its last argument [default: the problem's gen.*, kit.rs or input.spec]
    #[arg(long, value_name = "CMD")]
    generator: Option<String>,
    /// Prints the right answer [default: the problem's brute.* or kit.rs]
    #[arg(long, value_name = "CMD")]
    brute: Option<String>,
    /// Exits with 0 or 42 on a valid input [default: the problem's validator.* or kit.rs]
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[serde(skip)]
    seed: u64,
    /// How many seeds to try
    #[arg(long, value_name = "N", default_value = "1000")]
    #[serde(skip)]
    runs: NonZero<u64>,
    /// Report the failing input as the generator made it
    #[arg(long)]
    no_shrink: bool,
    /// Shrink this stored case, and search for no other
    #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "runs"])]
    from_case: Option<String>,
    /// Runs at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    #[serde(flatten)]
    build: BuildOptions,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let target = Target::find(index, self.problem.as_deref())?;
        let problem = target.as_ref().map(|target| &target.problem);
        let given = self.solution.chosen();
        let solution = target.as_ref().map_or(Ok(given), |target| target.solution(given))?;
        index.catch_up(problem)?;
        let builder = index.builder(self.build.profile(), problem);
        let request = Request::new(builder, problem, solution);
        let (record, found) = self.search(&Request { flags: self.rules.clone(), ..request })?;
        let Some(found) = found else {
            self.report_success(&record)?;
            return Ok(record.verdict.into());
        };
        let mut saved = None;
        if let Some(problem) = problem.filter(|problem| problem.is_own()) {
            let Failure { input, expected, .. } = found.certain();
            saved = Some(cases::add(
                index.own()?,
                problem,
                cases::FROM_STRESS,
                input,
                expected.as_deref(),
            )?);
        }
        self.report_failure(&record, &found, saved.as_deref())?;
        Ok(record.verdict.into())
    }

    fn search(&self, request: &Request) -> Result<(Record, Option<Counterexample>)> {
        let problem = request.problem;
        let helpers = Helpers::of(problem, &request.builder);
        let display = screen::spinner("building".to_owned());
        let (generator, plan) =
            parallel::both(|| helpers.generator(self.generator.as_deref()), || request.plan());
        let description = problem.map(Description::of).transpose()?.flatten();
        let mut inputs = generator?.map(Inputs::Program);
        let mut notes = Vec::new();
        if let (None, Some(description), Some(problem)) = (&inputs, &description, problem) {
            let (generator, open) = Generator::like(description, &describing::samples(problem)?)?;
            if !open.is_empty() {
                notes.push(format!(
                    "input.spec has no bounds for {}, so the samples' were used",
                    open.join(", ")
                ));
            }
            inputs = Some(Inputs::Described(generator.into()));
        }
        ensure!(
            inputs.is_some() || self.from_case.is_some(),
            "there is no generator; describe the input with `grundy input draft PROBLEM`, give --generator CMD, or start one with `grundy add gen PROBLEM`"
        );
        let brute_force = helpers.brute_force(self.brute.as_deref())?;
        let validator = helpers.validator(self.validator.as_deref())?;
        let plan = plan?;
        let judge = &plan.judge;
        ensure!(
            brute_force.is_some()
                || judge.task.interactor().is_some()
                || !judge.check.checkers.is_empty(),
            "there is no brute force; give --brute CMD or --checker CMD, or start one with `grundy add brute PROBLEM`"
        );
        let arguments = problem.map(|it| it.manifest.arguments_for("")).unwrap_or_default();
        let jobs = self.jobs.unwrap_or_else(parallel::cores);
        // A description that lacks bounds cannot vouch for a shrunk input.
        let spec = match &inputs {
            Some(Inputs::Described(generator)) => Some(generator.spec.clone()),
            _ => description
                .map(|it| it.spec)
                .filter(|spec| Bounds::of(spec).is_ok_and(|it| it.open_names(spec).is_empty())),
        };
        let stress = Stress {
            judge,
            inputs,
            spec: spec.as_ref(),
            brute_force,
            validator,
            arguments,
            jobs,
            is_narrow: false.into(),
        };

        let Some(failure) = self.find_failure(&stress, request, display)? else {
            return Ok((plan.record(Verdict::Accepted, Vec::new(), &notes)?, None));
        };
        let found = self.shrink(&stress, request, failure)?;
        let case = &found.smallest.record;
        Ok((plan.record(case.verdict, vec![case.clone()], &notes)?, Some(found)))
    }

    fn find_failure(
        &self,
        stress: &Stress,
        request: &Request,
        display: ProgressBar,
    ) -> Result<Option<Failure>> {
        if let Some(name) = &self.from_case {
            let selection = Selection::Named(vec![name.clone()]);
            let set = StoredCases { selection, ..StoredCases::all() }.find(request)?;
            return stress.try_case(set.called(name));
        }
        let end =
            self.seed.checked_add(self.runs.get()).context("--seed and --runs go past 2^64")?;
        screen::turn_into_bar(&display, request.described(), self.runs.get());
        stress.search(self.seed..end, &|| display.inc(1))
    }

    fn shrink(
        &self,
        stress: &Stress,
        request: &Request,
        failure: Failure,
    ) -> Result<Counterexample> {
        if self.no_shrink {
            return Ok(Counterexample::unshrunk(failure));
        }
        let mut examples = Vec::new();
        if let Some(problem) = request.problem.filter(|_| self.from_case.is_some()) {
            examples = Stored::of_problem(problem)?.cases;
        }
        let spinner = screen::spinner("shrinking".to_owned());
        stress.shrink(failure, &examples, &|size| {
            spinner.set_message(format!("shrinking: {size} bytes"))
        })
    }

    fn report_success(&self, record: &Record) -> Result<()> {
        let runs = if self.from_case.is_some() { 1 } else { self.runs.get() };
        if self.json {
            return json::print(&json::stress(record, runs, None));
        }
        let extent = match &self.from_case {
            Some(name) => format!("on the case {name}"),
            None => format!("in {}, from seed {}", text::count(runs as usize, "run"), self.seed),
        };
        screen::print(&format!(
            "{}: no failure {extent}\n{}",
            record.solution,
            terminal::notes(record)
        ))
    }

    fn report_failure(
        &self,
        record: &Record,
        found: &Counterexample,
        saved: Option<&str>,
    ) -> Result<()> {
        let seed = found.original.seed;
        let replay = self.replay(seed)?;
        if self.json {
            let runs = seed.map_or(1, |seed| seed - self.seed + 1);
            let failure = json::failure(found, saved, &replay);
            return json::print(&json::stress(record, runs, Some(failure)));
        }
        let before = found.original.input.len();
        let after = found.smallest.input.len();
        let mut page = format!("{BOLD}{}", record.solution);
        if after < before {
            page += &format!(", on an input shrunk from {before} bytes to {after}");
        }
        page +=
            &format!("{BOLD:#}\n{}{}", terminal::notes(record), terminal::counterexample(found));
        if let Some(name) = saved {
            let label = if found.is_valid { "saved" } else { "the original is saved" };
            page += &format!("{DIM}{label}:{DIM:#} grundy test {} --case {name}\n", record.name);
        }
        page += &format!("{DIM}replay:{DIM:#} {replay}\n");
        if !found.is_valid {
            page += &format!("{DIM}the original:{DIM:#} {replay} --no-shrink\n");
        }
        screen::print(&page)
    }

    /// This command, for one seed.
    fn replay(&self, seed: Option<u64>) -> Result<String> {
        let mut words = vec!["grundy".to_owned(), "stress".to_owned()];
        words.extend(self.problem.clone());
        words.extend(super::options::as_flags(self)?);
        if let Some(seed) = seed {
            words.extend(["--seed", &seed.to_string(), "--runs", "1"].map(str::to_owned));
        }
        Ok(shell_words::join(words))
    }
}
