//! Runs a solution on extreme inputs, for which no answer is known.

use std::fs::File;
use std::io::BufWriter;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::input::make::{Generator, Role, Shape};
use crate::judge::{CaseRecord, Judge};
use crate::model::{Answer, Case, Verdict};
use crate::runner::{Plan, Request};
use crate::util::parallel;

/// The most numbers in one input. Real tests seldom have more.
const MOST_VALUES: i128 = 5_000_000;
/// The shapes that are tried with checks on too, since overflows and bad indices lie at the ends.
const WORTH_CHECKING: [&str; 12] = [
    "highest",
    "least",
    "random",
    "tiny",
    "lowest",
    "widest",
    "path",
    "alternating",
    "square",
    "dense",
    "distinct",
    "flat",
];

/// A shorter run says little of how time grows.
const MEASURABLE: Duration = Duration::from_millis(20);
const SMALLER: i128 = 4;

pub struct Probe<'a> {
    pub plan: &'a Plan<'a>,
    pub generator: &'a Generator,
    pub jobs: NonZero<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    Optimised,
    Checked,
}

pub struct Trial {
    pub shape: Shape,
    pub build: Build,
    /// "n = 200000, k = 1".
    pub sizes: String,
    largest_size: i128,
    pub is_cut: bool,
    pub record: CaseRecord,
}

#[derive(Default)]
pub struct Findings {
    /// If one failed, it is the last.
    pub trials: Vec<Trial>,
    /// What could not be tried, and why.
    pub notes: Vec<String>,
    /// Time grows as the sizes to this power.
    pub growth: Option<f64>,
}

impl Findings {
    pub fn failure(&self) -> Option<&Trial> {
        self.trials.last().filter(|trial| trial.record.verdict.is_failure())
    }

    pub fn optimised(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| trial.build == Build::Optimised)
    }
}

impl Probe<'_> {
    /// Each shape that makes a difference, with its build, the likeliest to fail first.
    pub fn steps(&self, shapes: Vec<Shape>) -> Vec<(Shape, Build)> {
        let has_checks = self.plan.request.with_checks().is_some();
        let is_only = shapes.len() == 1;
        let mut steps = Vec::new();
        for shape in shapes.into_iter().filter(|shape| shape.applies || is_only) {
            steps.push((shape.clone(), Build::Optimised));
            if has_checks && (is_only || WORTH_CHECKING.contains(&shape.name.as_str())) {
                steps.push((shape, Build::Checked));
            }
        }
        steps
    }

    /// Ends at the first failure. `tick` is called after each step.
    pub fn run(&self, steps: Vec<(Shape, Build)>, tick: &(dyn Fn() + Sync)) -> Result<Findings> {
        let checked: Option<Request> = self.plan.request.with_checks();
        let checked_plan = OnceLock::new();
        let checked_judge = || -> Result<&Judge> {
            let plan = checked_plan.get_or_init(|| checked.as_ref().map(Request::plan));
            match plan {
                Some(Ok(plan)) => Ok(&plan.judge),
                Some(Err(error)) => anyhow::bail!("the build with checks failed: {error:#}"),
                None => anyhow::bail!("its language has no checks"),
            }
        };
        let results = parallel::map_until(steps.into_iter(), self.jobs, |(shape, build)| {
            let judge =
                if build == Build::Checked { checked_judge() } else { Ok(&self.plan.judge) };
            let trial = judge.and_then(|judge| self.trial(judge, shape, build));
            tick();
            let is_last = matches!(&trial, Ok(trial) if trial.is_finding());
            if is_last { ControlFlow::Break(trial) } else { ControlFlow::Continue(trial) }
        });
        crate::platform::interrupt::check()?;
        let mut findings = Findings::default();
        for result in results {
            match result {
                Ok(trial) if trial.is_finding() || !trial.record.verdict.is_failure() => {
                    findings.trials.push(trial)
                }
                Ok(_) => {}
                Err(error) if findings.notes.contains(&format!("{error:#}")) => {}
                Err(error) => findings.notes.push(format!("{error:#}")),
            }
        }
        ensure!(!findings.trials.is_empty(), "{}", findings.notes.join("\n"));
        match findings.failure() {
            Some(failure) => {
                ensure!(failure.record.verdict != Verdict::JudgeError, "{}", failure.record.message)
            }
            None => findings.growth = self.growth(&findings),
        }
        Ok(findings)
    }

    /// The same shape always gives the same input.
    pub fn write(&self, shape: &Shape, path: &Path) -> Result<crate::input::make::Made> {
        let mut file = BufWriter::new(File::create(path)?);
        let made = self.generator.write(shape, 0, MOST_VALUES, &mut file)?;
        file.into_inner()?;
        Ok(made)
    }

    fn trial(&self, judge: &Judge, shape: Shape, build: Build) -> Result<Trial> {
        let input = judge.scratch.file();
        let made = self.write(&shape, &input)?;
        let mut case = Case::new(shape.name.clone(), input.to_path_buf(), Answer::Unknown);
        case.arguments =
            self.plan.request.problem.map(|it| it.manifest.arguments_for("")).unwrap_or_default();
        let record = judge.case(&case, &judge.scratch.file())?;
        let spec = &self.generator.spec;
        let sizes: Vec<String> = made
            .firsts
            .iter()
            .take(5)
            .map(|&(id, value)| {
                format!(
                    "{} = {}",
                    spec.name_of(&crate::input::Expr::Value(id)),
                    spec.shown(id, value)
                )
            })
            .collect();
        let is_size = |id| self.generator.role(id) == Role::Size;
        let largest_size = made
            .firsts
            .iter()
            .filter(|(id, _)| is_size(*id))
            .map(|(_, value)| *value)
            .max()
            .unwrap_or(0);
        Ok(Trial {
            shape,
            build,
            sizes: sizes.join(", "),
            largest_size,
            is_cut: made.is_cut,
            record,
        })
    }

    /// From the slowest shape, run again at a smaller size.
    fn growth(&self, findings: &Findings) -> Option<f64> {
        let large = findings.optimised().max_by_key(|trial| trial.record.usage.cpu)?;
        let start = findings.optimised().map(|trial| trial.record.usage.cpu).min()?;
        let time = |trial: &Trial| {
            trial.record.usage.cpu.saturating_sub(start.min(large.record.usage.cpu / 2))
        };
        if time(large) < MEASURABLE {
            return None;
        }
        let small = self
            .trial(
                &self.plan.judge,
                Shape { divisor: SMALLER, ..large.shape.clone() },
                Build::Optimised,
            )
            .ok()?;
        if small.record.verdict.is_failure()
            || small.largest_size < 2
            || 2 * small.largest_size > large.largest_size
        {
            return None;
        }
        let slower = time(large).as_secs_f64() / time(&small).as_secs_f64().max(0.001);
        Some(slower.ln() / (large.largest_size as f64 / small.largest_size as f64).ln())
    }
}

impl Trial {
    /// Checks cost time, memory and stack, so under them only what they find counts.
    fn is_finding(&self) -> bool {
        match self.build {
            Build::Optimised => self.record.verdict.is_failure(),
            Build::Checked => {
                let is_stack = ["stack overflow", "SIGSEGV", "SIGABRT"]
                    .iter()
                    .any(|sign| self.record.message.contains(sign));
                self.record.verdict == Verdict::RuntimeError && !is_stack
            }
        }
    }
}
