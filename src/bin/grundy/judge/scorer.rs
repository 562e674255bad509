//! Heuristic problems, where a program gives each valid output a score.

use std::path::Path;

use anyhow::{Result, bail};

use super::record::CaseRecord;
use super::work_folder;
use crate::compile::Program;
use crate::model::{Limits, Mark, Verdict};
use crate::platform::{Ending, Job, Run};
use crate::util::text;

pub enum Scorer {
    /// It is given the input and the output.
    Afterwards(Program),
    /// It is given the solution's command line, talks to it, and prints the score on stderr.
    Tester(Program),
}

/// Runs the program in `folder`, where it may leave a picture.
pub fn score(
    program: &Program,
    name: &str,
    [input, output]: [&Path; 2],
    folder: &Path,
) -> Result<CaseRecord> {
    let job = program.job(Limits::HELPER).args([input, output]);
    let run = work_folder::moved(job, folder).run()?;
    let has_crashed = run.stderr_text().contains("Traceback (most recent call last)");
    match run.ending {
        Ending::Exited(0) if stated_score(&run.stderr_text()).is_none() => {
            bail!("the scorer printed no line `Score = N`\n{}", run.stderr_text())
        }
        // The tools panic on some outputs that they cannot read.
        Ending::Exited(0 | 1 | 101) if !has_crashed => Ok(ruling(name, &run)),
        _ => bail!("the scorer {}\n{}", run.ending, run.stderr_text()),
    }
}

/// The solution's job, started by the tester.
pub fn through(tester: &Program, mut job: Job) -> Job {
    let solution =
        std::mem::replace(&mut job.command.program, tester.job(job.limits).command.program);
    job.command.arguments.insert(0, solution);
    job
}

/// The tools give an invalid output a score of 0, and exit with 0.
pub fn ruling(name: &str, run: &Run) -> CaseRecord {
    let said = run.stderr_text();
    match stated_score(&said).filter(|&score| score != 0.0 && run.succeeded()) {
        Some(score) => CaseRecord {
            mark: Some(Mark::Points(score)),
            ..CaseRecord::new(name, Verdict::Accepted, String::new())
        },
        None => {
            let reason = said
                .lines()
                .rfind(|line| stated_score(line).is_none() && !line.starts_with("note:"));
            CaseRecord::new(
                name,
                Verdict::WrongAnswer,
                text::label(reason.unwrap_or("its score is 0, as that of an invalid output is")),
            )
        }
    }
}

/// The last that is stated, since a solution may print such a line too.
fn stated_score(said: &str) -> Option<f64> {
    let stated = match said.rsplit_once("Score =").or(said.rsplit_once("score =")) {
        Some((_, rest)) => rest.split_whitespace().next()?,
        None => said.lines().last()?.trim(),
    };
    stated.parse().ok().filter(|score: &f64| score.is_finite())
}
