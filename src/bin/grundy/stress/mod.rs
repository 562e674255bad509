//! Searches for an input on which a solution fails, and shrinks it. It prints nothing.

mod grammar;
mod infer;
mod shape;
mod shrink;
mod sources;

pub use sources::{Generator, Oracle, Validator};

use crate::judge::{CaseReport, Judge, Verdict};
use crate::parallel;
use crate::platform::interrupt;
use crate::problem::Case;
use crate::text::LastLine;
use anyhow::{Context, Result, ensure};
use grammar::Text;
use shape::Shape;
use shrink::{Attempt, Validity};
use std::fs;
use std::io::Read;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::path::Path;

/// How much of the generator's work is read to learn its shape.
const SAMPLE_BYTES: u64 = 4 << 20;
/// Waiting for a time limit costs as much as this many ordinary tries.
const COST_OF_WAITING: usize = 100;

pub struct Stress<'a> {
    pub judge: Judge<'a>,
    pub generator: Generator<'a>,
    /// An interactor needs none.
    pub oracle: Option<Oracle<'a>>,
    pub validator: Option<Validator<'a>>,
    /// For a Kattis validator.
    pub arguments: Vec<String>,
    pub jobs: NonZero<usize>,
}

pub struct Failure {
    pub seed: u64,
    pub report: CaseReport,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub output: Vec<u8>,
}

impl Stress<'_> {
    /// The failure with the lowest seed. `tick` is called after each run.
    pub fn search(&self, seeds: Range<u64>, tick: &(dyn Fn() + Sync)) -> Result<Option<Failure>> {
        let attempt = |seed| {
            let raw = self.judge.scratch.file();
            self.generator.generate(seed, &raw)?;
            self.trial(seed, &self.judge.scratch.plain(&raw, LastLine::Terminated)?)
        };
        let mut results = parallel::map_until(seeds, self.jobs, |seed| {
            tick();
            match attempt(seed).with_context(|| format!("with seed {seed}")) {
                Ok(None) => ControlFlow::Continue(None),
                other => ControlFlow::Break(Some(Box::new(other))),
            }
        });
        results.pop().flatten().map_or(Ok(None), |result| *result)
    }

    /// A failure with the same verdict, on an input as small as can be found.
    pub fn shrink(&self, mut failure: Failure, tick: &dyn Fn(usize)) -> Result<Failure> {
        let Ok(input) = String::from_utf8(failure.input.clone()).map(Text::new) else {
            return Ok(failure);
        };
        let samples = self.samples(input.text.len() as u64)?;
        let shape = Shape::of(&samples.iter().chain([&input]).collect::<Vec<_>>());
        let validity =
            if self.validator.is_some() { Validity::Validator } else { Validity::Likeness };
        shrink::shrink(input, &shape, validity, &mut |text| {
            // Whatever the validator or the brute force cannot take is not a valid input.
            let found = self
                .trial(failure.seed, &self.judge.scratch.holding(text.as_bytes())?)
                .unwrap_or(None);
            interrupt::check()?;
            let verdict = found.as_ref().map(|it| it.report.verdict);
            let still_fails = verdict == Some(failure.report.verdict);
            if let Some(smaller) = found.filter(|_| still_fails) {
                failure = smaller;
            }
            tick(failure.input.len());
            Ok(Attempt {
                still_fails,
                cost: if verdict == Some(Verdict::TimeLimit) { COST_OF_WAITING } else { 1 },
            })
        })?;
        Ok(failure)
    }

    /// More of the generator's inputs, given the size of one.
    fn samples(&self, size: u64) -> Result<Vec<Text>> {
        let seeds =
            self.generator.typical_seeds().take((SAMPLE_BYTES / (size + 1)).max(3) as usize);
        let samples = parallel::try_map(seeds, self.jobs, |seed| {
            let file = self.judge.scratch.file();
            self.generator.generate(seed, &file).with_context(|| format!("with seed {seed}"))?;
            let plain = self.judge.scratch.plain(&file, LastLine::Terminated)?;
            let is_small = plain.metadata()?.len() <= size.max(SAMPLE_BYTES / 8);
            Ok(is_small.then(|| fs::read_to_string(&*plain).ok()).flatten())
        })?;
        Ok(samples.into_iter().flatten().map(Text::new).collect())
    }

    fn trial(&self, seed: u64, input: &Path) -> Result<Option<Failure>> {
        self.validator.iter().try_for_each(|validator| validator.require_valid(input))?;
        let (answer, output) = (self.judge.scratch.holding(b"")?, self.judge.scratch.file());
        self.oracle.iter().try_for_each(|oracle| oracle.answer(input, &answer))?;
        let case = Case::new(format!("seed {seed}"), input.to_owned(), Some(answer.to_path_buf()));
        let report =
            self.judge.case_into(&Case { arguments: self.arguments.clone(), ..case }, &output)?;
        ensure!(report.verdict != Verdict::JudgeError, "{}", report.message);
        if report.verdict == Verdict::Accepted {
            return Ok(None);
        }
        let mut printed = Vec::new();
        fs::File::open(&*output)?.take(SAMPLE_BYTES).read_to_end(&mut printed)?;
        Ok(Some(Failure {
            seed,
            report,
            input: fs::read(input)?,
            expected: fs::read(&*answer)?,
            output: printed,
        }))
    }
}
