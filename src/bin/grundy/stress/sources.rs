//! Where inputs, their validity and their answers come from: a flag, a file in the problem's
//! folder, or else its kit.

use crate::build::{Builder, Program};
use crate::limits::Limits;
use crate::problem::{Kit, Problem};
use crate::process::{Ending, Job};
use anyhow::{Result, bail, ensure};
use std::path::Path;
use std::time::Duration;

/// A brute force that needs longer than this is of no use in a search.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(20), output: Limits::DEFAULT.output, ..Limits::HELPER };
/// A kit's generators take turns over this many seeds: the first alone, then all that are not
/// `max`, and last one of those.
const ROUND: u64 = 100;
const SMALL_FIRST: u64 = 25;

enum Source<'a> {
    Program(Program),
    Kit(Kit<'a>),
}

impl<'a> Source<'a> {
    fn find(
        role: &str,
        stems: &[&str],
        flag: Option<&str>,
        problem: Option<&'a Problem>,
        builder: &Builder<'a>,
    ) -> Result<Option<Self>> {
        let file = stems.iter().find_map(|stem| problem?.source_called(stem));
        Ok(match flag.or(file.as_deref().and_then(Path::to_str)) {
            Some(line) => Some(Source::Program(builder.helper(role, line, Path::new(""))?)),
            None => problem
                .map(|problem| Kit::of(problem, builder))
                .filter(Kit::exists)
                .map(Source::Kit),
        })
    }

    fn job(&self, for_kit: &[&str]) -> Result<Job> {
        match self {
            Source::Program(program) => Ok(Job::new(program.command(LIMITS), LIMITS)),
            Source::Kit(kit) => kit.job(for_kit),
        }
    }
}

pub struct Generator<'a> {
    source: Source<'a>,
    /// A kit's.
    names: Vec<String>,
}

impl<'a> Generator<'a> {
    pub fn find(
        flag: Option<&str>,
        problem: Option<&'a Problem>,
        builder: &Builder<'a>,
    ) -> Result<Option<Self>> {
        let Some(source) =
            Source::find("generator", &["generator", "gen"], flag, problem, builder)?
        else {
            return Ok(None);
        };
        let mut names = Vec::new();
        if let Source::Kit(kit) = &source {
            names = kit.generators()?;
            ensure!(!names.is_empty(), "kit.rs has no generator");
        }
        Ok(Some(Generator { source, names }))
    }

    pub fn generate(&self, seed: u64, input: &Path) -> Result<()> {
        let (large, others): (Vec<_>, Vec<_>) =
            self.names.iter().partition(|name| name.starts_with("max"));
        let turn = |names: &[&String], turn: u64| {
            Some(names[turn.checked_rem(names.len() as u64)? as usize].clone())
        };
        let name = match seed % ROUND {
            ..SMALL_FIRST => None,
            place if place < ROUND - 1 => turn(&others, seed),
            _ => turn(&large, seed / ROUND),
        };
        let name = name.or(self.names.first().cloned()).unwrap_or_default();
        let mut job = self.source.job(&["generate", &name])?;
        job.command = job.command.arg(seed.to_string());
        job.writing(input).run()?.require_success("the generator").map(drop)
    }

    /// Seeds that show what its inputs look like.
    pub fn typical_seeds(&self) -> std::ops::Range<u64> {
        0..if self.names.is_empty() { 200 } else { ROUND / 2 }
    }
}

pub struct Oracle<'a>(Source<'a>);

impl<'a> Oracle<'a> {
    pub fn find(
        flag: Option<&str>,
        problem: Option<&'a Problem>,
        builder: &Builder<'a>,
    ) -> Result<Option<Self>> {
        Ok(Source::find("brute force", &["brute"], flag, problem, builder)?.map(Oracle))
    }

    pub fn answer(&self, input: &Path, answer: &Path) -> Result<()> {
        self.0
            .job(&["answer"])?
            .reading(input)
            .writing(answer)
            .run()?
            .require_success("the brute force")
            .map(drop)
    }
}

pub struct Validator<'a>(Source<'a>);

impl<'a> Validator<'a> {
    pub fn find(
        flag: Option<&str>,
        problem: Option<&'a Problem>,
        builder: &Builder<'a>,
    ) -> Result<Option<Self>> {
        Ok(Source::find("validator", &["validator"], flag, problem, builder)?.map(Validator))
    }

    pub fn require_valid(&self, input: &Path) -> Result<()> {
        let run = self.0.job(&["validate"])?.reading(input).run()?;
        match run.ending {
            Ending::Exited(0 | 42) => Ok(()),
            ending => bail!(
                "{}",
                format!("the validator rejected the input: it {ending}\n{}", run.stderr_text())
                    .trim_end()
            ),
        }
    }
}
