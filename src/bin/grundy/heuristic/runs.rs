//! The runs that a problem keeps: `runs/N/` has the source, and `scores.jsonl`.
//!
//! That file starts with its format's version, and gains a line as each case ends. So a run that
//! is interrupted keeps what it has.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::judge::CaseRecord;
use crate::model::{Case, Format, Mark, Problem, Score, Verdict};
use crate::util::digest::Digest;
use crate::util::{files, paths, text};

const SCORES: &str = "scores.jsonl";

#[derive(Serialize, Deserialize)]
pub struct Heading {
    format: Format,
    pub time: String,
    /// The solution's name in the run's folder.
    pub source: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    /// A hash, by which the same input is known in another run.
    pub input: String,
    pub verdict: Verdict,
    /// 0 unless it was accepted.
    pub score: Score,
    pub cpu_ms: u64,
}

pub struct StoredRun {
    pub number: u32,
    pub folder: PathBuf,
    pub heading: Heading,
    pub outcomes: Vec<Outcome>,
}

/// A run that is being written.
pub struct Log {
    pub number: u32,
    file: File,
}

impl Outcome {
    pub fn of(case: &Case, record: &CaseRecord) -> Result<Outcome> {
        let score = match record.mark {
            Some(Mark::Points(points)) if record.verdict == Verdict::Accepted => points,
            _ => 0.0,
        };
        Ok(Outcome {
            name: case.name.clone(),
            input: Digest::of_file(&case.input)?.as_str()[..16].to_owned(),
            verdict: record.verdict,
            score: Score(score),
            cpu_ms: record.usage.cpu.as_millis() as u64,
        })
    }
}

fn numbers(problem: &Problem) -> Vec<u32> {
    let entries = files::entries(&problem.folder.join("runs"));
    let mut numbers: Vec<u32> =
        entries.iter().flat_map(|entry| paths::name(entry).parse()).collect();
    numbers.sort_unstable();
    numbers
}

fn folder_of(problem: &Problem, number: u32) -> PathBuf {
    problem.folder.join("runs").join(number.to_string())
}

/// Those with any outcome, the oldest first.
pub fn all(problem: &Problem) -> Result<Vec<StoredRun>> {
    let mut runs = Vec::new();
    for number in numbers(problem) {
        let folder = folder_of(problem, number);
        let path = folder.join(SCORES);
        if !path.exists() {
            continue;
        }
        let text = text::load(&path)?;
        let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
        let at_line = |line: usize| format!("{}, line {line}", text::shown(&path));
        let Some(first) = lines.next() else { continue };
        let heading = serde_json::from_str(first).with_context(|| at_line(1))?;
        let mut outcomes = Vec::new();
        while let Some(line) = lines.next() {
            match serde_json::from_str(line) {
                // The run was killed as it wrote this.
                Err(error) if error.is_eof() && lines.peek().is_none() => {}
                outcome => outcomes.push(outcome.with_context(|| at_line(outcomes.len() + 2))?),
            }
        }
        if !outcomes.is_empty() {
            runs.push(StoredRun { number, folder, heading, outcomes });
        }
    }
    Ok(runs)
}

impl Log {
    /// Copies the solution, and those of `sources` that lie beside it or below.
    pub fn start(problem: &Problem, solution: &Path, sources: &[PathBuf]) -> Result<Log> {
        let mut number = numbers(problem).last().map_or(1, |last| last + 1);
        fs::create_dir_all(problem.folder.join("runs"))?;
        // Another run may be starting too.
        while let Err(error) = fs::create_dir(folder_of(problem, number)) {
            anyhow::ensure!(
                error.kind() == std::io::ErrorKind::AlreadyExists,
                "cannot keep the run: {error}"
            );
            number += 1;
        }
        let folder = folder_of(problem, number);
        let solution = paths::canonical(solution)?;
        for source in sources.iter().flat_map(|it| paths::canonical(it)).chain([solution.clone()]) {
            if let Ok(inside) = source.strip_prefix(paths::folder(&solution))
                && source.is_file()
            {
                files::copy(&source, &folder.join(inside))?;
            }
        }
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let heading = Heading { format: Format, time, source: paths::name(&solution) };
        files::create(&folder.join(SCORES), (serde_json::to_string(&heading)? + "\n").as_bytes())?;
        Ok(Log { number, file: File::options().append(true).open(folder.join(SCORES))? })
    }

    pub fn add(&self, outcome: &Outcome) -> Result<()> {
        let line = serde_json::to_string(outcome)? + "\n";
        (&self.file).write_all(line.as_bytes()).context("cannot keep the run's scores")
    }
}
