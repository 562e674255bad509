//! The search for a failure, and the choice of how to shrink it.

use super::choices::{self, Generated};
use super::helpers::{BruteForce, Generator, Validator};
use crate::input::make::{self, Shape, Small};
use crate::input::observed::{Likeness, Observed};
use crate::input::shrink::{self, Attempt, Trial};
use crate::input::{Spec, read};
use crate::judge::{CaseRecord, Judge};
use crate::model::{Answer, Case, Verdict};
use crate::platform::interrupt;
use crate::util::parallel;
use crate::util::text::LastLine;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::Read;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How much of the generator's work is read to learn its shape.
const SAMPLE_BYTES: u64 = 4 << 20;
/// Waiting for a time limit costs as much as this many ordinary tries.
const COST_OF_WAITING: usize = 100;
/// Tries for shrinking by choices: when that is all, and when a validator can take it further.
const CHOICE_BUDGET: usize = 2000;
const CHOICE_BUDGET_WITH_VALIDATOR: usize = 300;

/// How many tests go into one run, where an input may hold many.
const TESTS_A_RUN: i128 = 50;

const SLOW: Duration = Duration::from_millis(500);

/// Where inputs come from.
pub enum Inputs<'a> {
    Program(Generator<'a>),
    Described(Box<make::Generator>),
}

pub struct Stress<'a> {
    pub judge: &'a Judge,
    /// A stored case can be shrunk without one.
    pub inputs: Option<Inputs<'a>>,
    /// The problem's description, if the user has one.
    pub spec: Option<&'a Spec>,
    /// A checker or an interactor can do without one.
    pub brute_force: Option<BruteForce<'a>>,
    pub validator: Option<Validator<'a>>,
    /// For a Kattis validator.
    pub arguments: Vec<String>,
    pub jobs: NonZero<usize>,
    /// Set once the brute force has shown that it cannot take wide values.
    pub is_narrow: AtomicBool,
}

#[derive(Clone)]
pub struct Failure {
    /// `None` for a stored case.
    pub seed: Option<u64>,
    pub record: CaseRecord,
    pub input: Vec<u8>,
    /// `None` if there is no brute force.
    pub expected: Option<Vec<u8>>,
    pub output: Vec<u8>,
}

pub struct Counterexample {
    pub original: Failure,
    pub smallest: Failure,
    /// Whether the smallest came from the generator or passed a validator, and is not a guess.
    pub is_valid: bool,
}

impl Counterexample {
    pub fn unshrunk(failure: Failure) -> Counterexample {
        Counterexample { original: failure.clone(), smallest: failure, is_valid: true }
    }

    /// The smallest failure that is known to be on a valid input.
    pub fn certain(&self) -> &Failure {
        if self.is_valid { &self.smallest } else { &self.original }
    }
}

impl Stress<'_> {
    /// The failure with the lowest seed. `tick` is called after each run.
    pub fn search(&self, seeds: Range<u64>, tick: &(dyn Fn() + Sync)) -> Result<Option<Failure>> {
        let inputs = self.inputs.as_ref().context("there is no generator")?;
        let attempt = |seed| match inputs {
            Inputs::Program(generator) => {
                let raw = self.judge.scratch.file();
                generator.generate(seed, &raw)?;
                let input = self.judge.scratch.plain(&raw, LastLine::Terminated)?;
                self.trial(Some(seed), &format!("seed {seed}"), &input)
            }
            Inputs::Described(generator) => self.described_trial(generator, seed),
        };
        let mut results = parallel::map_until(seeds, self.jobs, |seed| {
            tick();
            match attempt(seed).with_context(|| format!("with seed {seed}")).transpose() {
                None => ControlFlow::Continue(None),
                // Boxed, since a place is kept for each of what may be millions of seeds.
                Some(found) => ControlFlow::Break(Some(Box::new(found))),
            }
        });
        // The results are in order, and end with the first that broke.
        results.pop().flatten().map(|found| *found).transpose()
    }

    /// Most seeds keep values small, so that they meet, and so that any brute force can take them.
    /// Some draw from wider ranges; if the brute force fails on one of those, it is made small.
    fn described_trial(&self, generator: &make::Generator, seed: u64) -> Result<Option<Failure>> {
        let items = [3, 5, 8, 6, 10][seed as usize % 5];
        let small = Small { tests: TESTS_A_RUN.min(1 + i128::from(seed) * 5), items, reach: 20 };
        let trial = |small| {
            let input =
                self.judge.scratch.holding(&generator.bytes(&Shape::small(small), seed)?)?;
            self.trial(Some(seed), &format!("seed {seed}"), &input)
        };
        let reach = match seed % 20 {
            9 | 14 => 1000,
            19 => i128::MAX >> 8,
            _ => return trial(small),
        };
        if !self.is_narrow.load(Ordering::Relaxed) {
            let started = Instant::now();
            let found = trial(Small { reach, ..small });
            if found.is_err() || started.elapsed() > SLOW {
                self.is_narrow.store(true, Ordering::Relaxed);
            }
            if found.is_ok() {
                return found;
            }
        }
        trial(small)
    }

    /// The failure on a stored case, if there is one.
    pub fn try_case(&self, case: &Case) -> Result<Option<Failure>> {
        let input = self.judge.scratch.plain(&case.input, LastLine::Terminated)?;
        // The case may be too large for the brute force, and its own answer is known.
        let failure = match case.answer.file() {
            Some(answer) => self.judge_against(None, &case.name, &input, Some(answer)),
            None => self.trial(None, &case.name, &input),
        };
        failure.with_context(|| format!("on the case {}", case.name))
    }

    /// A failure with the same verdict, on an input as small as can be found. `examples` are other
    /// valid inputs, and `tick` is told the size so far.
    pub fn shrink(
        &self,
        failure: Failure,
        examples: &[Case],
        tick: &dyn Fn(usize),
    ) -> Result<Counterexample> {
        let mut found = Counterexample::unshrunk(failure);
        // Each try of a dialogue that hangs would wait out the whole limit, and show nothing new.
        let record = &found.original.record;
        if record.verdict == Verdict::TimeLimit && record.usage.cpu < self.judge.limits.cpu {
            return Ok(found);
        }
        let is_by_choices = self.shrink_by_choices(&mut found.smallest, tick)?;
        let described =
            self.spec.filter(|spec| read::check(spec, &found.smallest.input[..]).is_ok());
        if self.validator.is_some() || described.is_some() || !is_by_choices {
            self.shrink_text(&mut found.smallest, described, examples, tick)?;
            found.is_valid = self.validator.is_some()
                || described.is_some()
                || found.smallest.input == found.original.input;
        }
        Ok(found)
    }

    /// False if the generator does not tell its choices.
    fn shrink_by_choices(&self, failure: &mut Failure, tick: &dyn Fn(usize)) -> Result<bool> {
        let (Some(Inputs::Program(generator)), Some(seed)) = (&self.inputs, failure.seed) else {
            return Ok(false);
        };
        let generate = |choices: Option<&[u64]>| -> Result<Option<Generated>> {
            let generated = generator.with_choices(seed, choices, &self.judge.scratch);
            interrupt::check()?;
            Ok(generated.ok())
        };
        let Some(start) = generate(None)? else { return Ok(false) };
        // It may draw from elsewhere too, or end before its record is written.
        let replayed = generate(Some(&start.choices))?;
        if start.choices.is_empty() || replayed.is_none_or(|it| it.input != failure.input) {
            return Ok(false);
        }
        let budget =
            if self.validator.is_some() { CHOICE_BUDGET_WITH_VALIDATOR } else { CHOICE_BUDGET };
        let mut trial = |input: &[u8]| self.attempt(input, failure, tick);
        choices::shrink(start, budget, &|choices| generate(Some(choices)), &mut trial)?;
        Ok(true)
    }

    fn shrink_text(
        &self,
        failure: &mut Failure,
        described: Option<&Spec>,
        examples: &[Case],
        tick: &dyn Fn(usize),
    ) -> Result<()> {
        let Ok(input) = String::from_utf8(failure.input.clone()) else { return Ok(()) };
        let mut spec = described.cloned();
        if spec.is_none() {
            let mut samples = self.samples(input.len() as u64, examples)?;
            samples.push(input.clone());
            let likeness = match (&self.validator, failure.seed) {
                (Some(_), _) => Likeness::Format,
                (None, Some(_)) => Likeness::Whole,
                (None, None) => Likeness::Signs,
            };
            spec = Observed::simplest(&samples).and_then(|observed| observed.spec(likeness));
        }
        let Some(spec) = spec else { return Ok(()) };
        let kind = if self.validator.is_some() || described.is_some() {
            Trial::Validates
        } else {
            Trial::Trusts
        };
        shrink::shrink(&spec, input, kind, &mut |text| self.attempt(text.as_bytes(), failure, tick))
    }

    /// Replaces `failure` if this input fails in the same way.
    fn attempt(
        &self,
        input: &[u8],
        failure: &mut Failure,
        tick: &dyn Fn(usize),
    ) -> Result<Attempt> {
        let file = self.judge.scratch.holding(input)?;
        // Whatever the validator or the brute force cannot take is not a valid input.
        let found = self.trial(failure.seed, &failure.record.name, &file).unwrap_or(None);
        interrupt::check()?;
        let verdict = found.as_ref().map(|found| found.record.verdict);
        let still_fails = verdict == Some(failure.record.verdict);
        if still_fails && let Some(smaller) = found {
            *failure = smaller;
        }
        tick(failure.input.len());
        let cost = if verdict == Some(Verdict::TimeLimit) { COST_OF_WAITING } else { 1 };
        Ok(Attempt { still_fails, cost })
    }

    /// More valid inputs, given the size of one.
    fn samples(&self, size: u64, examples: &[Case]) -> Result<Vec<String>> {
        let read = |file: &Path| -> Result<Option<String>> {
            let plain = self.judge.scratch.plain(file, LastLine::Terminated)?;
            if plain.metadata()?.len() > size.max(SAMPLE_BYTES / 8) {
                return Ok(None);
            }
            Ok(fs::read_to_string(&*plain).ok())
        };
        let count = (SAMPLE_BYTES / (size + 1)).max(3) as usize;
        let mut samples = Vec::new();
        for case in examples.iter().take(count) {
            samples.extend(read(&case.input)?);
        }
        if let Some(Inputs::Program(generator)) = &self.inputs {
            let generated =
                parallel::try_map(generator.typical_seeds().take(count), self.jobs, |seed| {
                    let file = self.judge.scratch.file();
                    generator.generate(seed, &file).with_context(|| format!("with seed {seed}"))?;
                    read(&file)
                })?;
            samples.extend(generated.into_iter().flatten());
        }
        Ok(samples)
    }

    fn trial(&self, seed: Option<u64>, name: &str, input: &Path) -> Result<Option<Failure>> {
        if let Some(validator) = &self.validator {
            validator.require_valid(input)?;
        }
        let Some(brute_force) = &self.brute_force else {
            return self.judge_against(seed, name, input, None);
        };
        let answer = self.judge.scratch.file();
        brute_force.answer(input, &answer, &self.judge.files, &self.judge.scratch)?;
        self.judge_against(seed, name, input, Some(&answer))
    }

    fn judge_against(
        &self,
        seed: Option<u64>,
        name: &str,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Option<Failure>> {
        // With no brute force, the checker decides alone.
        let empty = if answer.is_none() { Some(self.judge.scratch.holding(b"")?) } else { None };
        let given = answer.or(empty.as_deref()).unwrap_or(input);
        let mut case = Case::new(name.to_owned(), input.to_owned(), Answer::File(given.to_owned()));
        case.arguments = self.arguments.clone();
        let printed = self.judge.scratch.file();
        let record = self.judge.case(&case, &printed)?;
        ensure!(record.verdict != Verdict::JudgeError, "{}", record.message);
        if !record.verdict.is_failure() {
            return Ok(None);
        }
        let mut output = Vec::new();
        fs::File::open(&*printed)?.take(SAMPLE_BYTES).read_to_end(&mut output)?;
        Ok(Some(Failure {
            seed,
            record,
            input: fs::read(input)?,
            expected: answer.map(fs::read).transpose()?,
            output,
        }))
    }
}
