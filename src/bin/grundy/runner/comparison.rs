//! Runs a bundle beside the program that it was made of, after a step that could have changed it.

use crate::bundle::Bundle;
use crate::cases::{CaseSet, Stored};
use crate::compile::{Builder, Program, rust};
use crate::judge::{NamedFiles, Scratch, WorkFolder};
use crate::model::{Case, Limits, Problem, Selection};
use crate::platform::Ending;
use crate::util::digest::Digest;
use crate::util::parallel;
use crate::util::text::{self, LastLine};
use anyhow::{Result, bail};
use std::path::Path;

/// Fails if they differ on one of the problem's cases. Gives a note if they could not be compared.
pub fn require_same(
    builder: &Builder,
    problem: Option<&Problem>,
    source: &Path,
    bundle: &Bundle,
) -> Result<Option<String>> {
    let Some(edition) = bundle.edition.filter(|_| !bundle.risks.is_empty()) else {
        return Ok(None);
    };
    let Some(problem) = problem else { return Ok(None) };
    let risks = bundle.risks.join(", and ");
    if Stored::of_problem(problem)?.cases.is_empty() {
        return Ok(None);
    }
    if problem.manifest.is_interactive() || builder.grader.is_some() {
        return Ok(Some(format!(
            "{risks}; `grundy test --judge {}` shows that it still works",
            builder.site
        )));
    }

    let set = CaseSet::of_problem(problem, &Selection::All, builder)?;
    let original = rust::as_at_site(builder, &std::path::absolute(source)?, edition)?;
    let original = original.with_environment(&builder.record(builder.site)?.environment);
    let manifest = &problem.manifest;
    let limits = builder.settings.limits_of(manifest);
    let trial = Trial {
        scratch: Scratch::new()?,
        names: NamedFiles {
            input: manifest.input_file.clone(),
            output: manifest.output_file.clone(),
        },
        limits: Limits {
            cpu: 2 * limits.cpu,
            memory: limits.memory.max(Limits::DEFAULT.memory),
            ..limits
        },
    };
    let unsteady = parallel::try_map(set.cases.iter(), parallel::cores(), |case| {
        let Some(before) = trial.run(&original, case)? else { return Ok(false) };
        if trial.run(&bundle.program, case)?.as_ref() == Some(&before) {
            return Ok(false);
        }
        // It may draw random numbers, or watch the clock.
        for _ in 0..REPEATS {
            if trial.run(&original, case)?.as_ref() != Some(&before) {
                return Ok(true);
            }
        }
        bail!(
            "the bundle does not do what {} does on the case {}: {risks}",
            text::shown(source),
            case.name
        )
    })?;
    Ok(unsteady.contains(&true).then(|| {
        "the solution's output differs from run to run, so the bundle could not be compared with it".to_owned()
    }))
}

const REPEATS: usize = 5;

struct Trial {
    scratch: Scratch,
    names: NamedFiles,
    limits: Limits,
}

impl Trial {
    /// How it ends and what it prints; `None` if it passes a limit.
    fn run(&self, program: &Program, case: &Case) -> Result<Option<(Ending, Digest)>> {
        let input = self.scratch.plain(&case.input, LastLine::Terminated)?;
        let output = self.scratch.file();
        let folder = WorkFolder::new(&self.scratch, program, &self.names)?;
        let ending = folder.job(self.limits, &input, &output)?.run()?.ending;
        folder.collect_output(&output)?;
        if matches!(ending, Ending::Exceeded(_)) {
            return Ok(None);
        }
        Ok(Some((ending, Digest::of_file(&output)?)))
    }
}
