//! Where inputs, their validity and their answers come from: a flag, a file in the problem's
//! folder, or else its kit.

use super::choices::Generated;
use crate::cases::{Kit, folder};
use crate::compile::{Builder, Program};
use crate::judge::{NamedFiles, Scratch, WorkFolder};
use crate::model::{Limits, Problem};
use crate::platform::{Ending, Job};
use crate::util::text::LastLine;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

/// A brute force that needs longer than this is of no use in a search.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(20), output: Limits::DEFAULT.output, ..Limits::HELPER };
/// A kit's generators take turns over this many seeds: the first alone, then all that are not
/// `max`, and last one of those.
const ROUND: u64 = 100;
const SMALL_FIRST: u64 = 25;
/// The files that `grundy::kit::Rng` replays and records, by the variables that name them.
const REPLAY: &str = "GRUNDY_REPLAY_CHOICES";
const RECORD: &str = "GRUNDY_RECORD_CHOICES";

enum Source<'a> {
    Program(Box<Program>),
    Kit(&'a Kit<'a>),
}

/// Where to look for a helper.
pub struct Helpers<'a> {
    problem: Option<&'a Problem>,
    kit: Option<Kit<'a>>,
    builder: &'a Builder<'a>,
}

impl<'a> Helpers<'a> {
    pub fn of(problem: Option<&'a Problem>, builder: &'a Builder<'a>) -> Self {
        let kit = problem.map(|problem| Kit::of(problem, builder)).filter(Kit::exists);
        Helpers { problem, kit, builder }
    }

    fn find(&self, role: &str, stems: &[&str], flag: Option<&str>) -> Result<Option<Source<'_>>> {
        let mut builder = self.builder.for_helper();
        // A brute force may be written as the solution is, for the grader.
        if stems == ["brute"] {
            builder.grader = self.builder.grader.clone().map(|grader| grader.made_optional());
        }
        let file = stems.iter().find_map(|stem| folder::source_called(self.problem?, stem));
        match flag.or(file.as_deref().and_then(Path::to_str)) {
            Some(line) => {
                let program = builder.command_in_role(role, line, Path::new(""))?;
                Ok(Some(Source::Program(Box::new(program))))
            }
            None => Ok(self.kit.as_ref().map(Source::Kit)),
        }
    }

    pub fn generator(&self, flag: Option<&str>) -> Result<Option<Generator<'_>>> {
        let Some(source) = self.find("generator", &["generator", "gen"], flag)? else {
            return Ok(None);
        };
        let mut names = Vec::new();
        if let Source::Kit(kit) = &source {
            names = kit.generators()?;
            ensure!(!names.is_empty(), "kit.rs has no generator");
        }
        Ok(Some(Generator { source, names }))
    }

    pub fn brute_force(&self, flag: Option<&str>) -> Result<Option<BruteForce<'_>>> {
        Ok(self.find("brute force", &["brute"], flag)?.map(BruteForce))
    }

    pub fn validator(&self, flag: Option<&str>) -> Result<Option<Validator<'_>>> {
        Ok(self.find("validator", &["validator"], flag)?.map(Validator))
    }
}

impl Source<'_> {
    fn job(&self, for_kit: &[&str]) -> Result<Job> {
        match self {
            Source::Program(program) => Ok(program.job(LIMITS)),
            Source::Kit(kit) => kit.job(for_kit),
        }
    }
}

pub struct Generator<'a> {
    source: Source<'a>,
    /// A kit's.
    names: Vec<String>,
}

impl Generator<'_> {
    pub fn generate(&self, seed: u64, input: &Path) -> Result<()> {
        self.job(seed)?.writing(input).run_to_success("the generator")?;
        Ok(())
    }

    /// Runs it on these choices, or else on its seed's own, and records what it draws.
    pub(super) fn with_choices(
        &self,
        seed: u64,
        choices: Option<&[u64]>,
        scratch: &Scratch,
    ) -> Result<Generated> {
        let printed = scratch.file();
        let record = scratch.holding(b"")?;
        let replay = scratch.holding(
            &choices
                .unwrap_or_default()
                .iter()
                .flat_map(|it| it.to_le_bytes())
                .collect::<Vec<u8>>(),
        )?;
        let mut job = self.job(seed)?;
        job.command = job.command.env(RECORD, &*record);
        if choices.is_some() {
            job.command = job.command.env(REPLAY, &*replay);
        }
        job.writing(&printed).run_to_success("the generator")?;
        let input = fs::read(&*scratch.plain(&printed, LastLine::Terminated)?)?;
        let choices =
            fs::read(&*record)?.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        Ok(Generated { input, choices })
    }

    /// Seeds that show what its inputs look like.
    pub fn typical_seeds(&self) -> Range<u64> {
        if self.names.is_empty() { 0..200 } else { 0..ROUND / 2 }
    }

    fn job(&self, seed: u64) -> Result<Job> {
        let mut job = self.source.job(&["generate", self.name_for(seed)])?;
        job.command = job.command.arg(seed.to_string());
        Ok(job)
    }

    /// Which of a kit's generators has this seed's turn.
    fn name_for(&self, seed: u64) -> &str {
        let is_last = seed % ROUND == ROUND - 1;
        let mut names: Vec<&String> = self.names.iter().collect();
        names.retain(|name| name.starts_with("max") == is_last);
        if seed % ROUND < SMALL_FIRST || names.is_empty() {
            return self.names.first().map_or("", String::as_str);
        }
        let turn = if is_last { seed / ROUND } else { seed };
        names[(turn % names.len() as u64) as usize]
    }
}

pub struct BruteForce<'a>(Source<'a>);

impl BruteForce<'_> {
    pub fn answer(
        &self,
        input: &Path,
        answer: &Path,
        names: &NamedFiles,
        scratch: &Scratch,
    ) -> Result<()> {
        self.answer_within(LIMITS.cpu, input, answer, names, scratch)
    }

    /// Where the problem has named files, it may use those or the standard streams.
    pub fn answer_within(
        &self,
        cpu: Duration,
        input: &Path,
        answer: &Path,
        names: &NamedFiles,
        scratch: &Scratch,
    ) -> Result<()> {
        let program = match &self.0 {
            Source::Kit(kit) => return kit.answer(input, answer),
            Source::Program(program) => program,
        };
        let folder = WorkFolder::new(scratch, program, names)?;
        folder
            .job(Limits { cpu, ..LIMITS }, input, answer)?
            .reading(input)
            .run_to_success("the brute force")?;
        folder.collect_output(answer)?;
        if answer.metadata()?.len() == 0
            && let Some(advice) = folder.advice_on_silence()
        {
            bail!("the brute force gave no answer: {advice}");
        }
        Ok(())
    }
}

pub struct Validator<'a>(Source<'a>);

impl Validator<'_> {
    pub fn require_valid(&self, input: &Path) -> Result<()> {
        let run = self.0.job(&["validate"])?.reading(input).run()?;
        let complaint =
            format!("the validator rejected the input: it {}\n{}", run.ending, run.stderr_text());
        ensure!(matches!(run.ending, Ending::Exited(0 | 42)), "{}", complaint.trim_end());
        Ok(())
    }
}
