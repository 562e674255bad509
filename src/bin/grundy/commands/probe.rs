//! `grundy probe`

use std::fs;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::describing::{self, StatementOptions};
use super::target::Target;
use crate::compile::Profile;
use crate::input::file::{self, Description};
use crate::input::make::Generator;
use crate::model::{Problem, RuleFlags, Site, Verdict};
use crate::platform::interrupt;
use crate::report::probe::{self as report, Kept};
use crate::report::{json, screen};
use crate::runner::{Request, Solution};
use crate::stress::probe::{Probe, Trial};
use crate::util::{parallel, text};
use crate::workspace::{ProblemIndex, cases};

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: the problem of the current folder]
    #[arg(value_name = "PROBLEM|FILE")]
    pub problem: Option<String>,
    #[command(flatten)]
    statement: StatementOptions,
    /// Probe this source
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Bundle first, and build as this judge does
    #[arg(long, value_name = "NAME")]
    judge: Option<Site>,
    /// Try only this shape
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Store a failing input as a case with no answer
    #[arg(long)]
    keep: bool,
    /// Runs at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        let target = Target::required(index, self.problem.as_deref())?;
        let problem = &target.problem;
        let solution = target.solution(Solution::given(self.solution.as_deref()))?;
        ensure!(
            !problem.manifest.is_interactive(),
            "an interactive problem cannot be probed, since its input is a dialogue"
        );
        if self.keep {
            problem.require_own()?;
        }
        index.catch_up([problem])?;
        let description = self.statement.description(problem, index)?;
        // The statement may have given it limits.
        let problem = &Target::required(index, self.problem.as_deref())?.problem;
        interrupt::catch()?;
        let (generator, mut notes) = generator(&description, problem)?;
        let shapes = match &self.shape {
            Some(name) => vec![generator.shape(name)?],
            None => generator.shapes(),
        };

        let profile = if self.judge.is_some() { Profile::AsAtSite } else { Profile::Local };
        let builder = index.builder(profile, Some(problem)).for_site(self.judge);
        let request =
            Request { flags: self.rules.clone(), ..Request::new(builder, Some(problem), solution) };
        let display = screen::spinner("building".to_owned());
        let plan = request.plan()?;
        let probe = Probe {
            plan: &plan,
            generator: &generator,
            jobs: self.jobs.unwrap_or_else(parallel::cores),
        };
        let steps = probe.steps(shapes);
        screen::turn_into_bar(&display, request.described(), steps.len() as u64);
        let findings = probe.run(steps, &|| display.inc(1))?;
        drop(display);

        notes.extend(findings.notes.clone());
        let failure = findings.failure();
        let cases = failure.iter().map(|trial| trial.record.clone()).collect();
        let record =
            plan.record(failure.map_or(Verdict::Ran, |it| it.record.verdict), cases, &notes)?;
        let kept = failure.map(|trial| self.keep(trial, &probe, problem, index)).transpose()?;
        if self.json {
            json::print(&report::document(&record, &findings, kept.as_ref(), &description))?;
        } else {
            screen::print(&report::page(&record, &findings, kept.as_ref(), &description))?;
        }
        Ok(record.verdict.into())
    }

    /// Leaves the failing input where it can be looked at.
    fn keep(
        &self,
        trial: &Trial,
        probe: &Probe,
        problem: &Problem,
        index: &ProblemIndex,
    ) -> Result<Kept> {
        let folder = match index.workspace.as_ref() {
            Some(workspace) => workspace.root.join("target/probe"),
            None => tempfile::TempDir::with_prefix("grundy-probe-")?.keep(),
        };
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", text::shown(&folder)))?;
        let name = trial.shape.name.replace(|it: char| !it.is_alphanumeric(), "-");
        let file = folder.join(format!("{}-{name}.in", problem.name));
        probe.write(&trial.shape, &file)?;
        let mut case = None;
        if self.keep {
            case = Some(cases::add(
                index.own()?,
                problem,
                cases::FROM_PROBE,
                &fs::read(&file)?,
                None,
            )?);
        }
        Ok(Kept { file, case, replay: self.replay(problem, &trial.shape.name)? })
    }

    fn replay(&self, problem: &Problem, shape: &str) -> Result<String> {
        let name = self.problem.as_ref().unwrap_or(&problem.name);
        let mut words = ["grundy", "probe", name, "--shape", shape].map(str::to_owned).to_vec();
        if let Some(solution) = &self.solution {
            words.extend(["--solution".to_owned(), solution.display().to_string()]);
        }
        if let Some(judge) = self.judge {
            words.extend(["--judge".to_owned(), judge.to_string()]);
        }
        if !problem.is_own() {
            words.extend(self.statement.flags());
        }
        words.extend(super::options::as_flags(&self.rules)?);
        Ok(shell_words::join(words))
    }
}

/// Also gives what the report must say of bounds that are lacking.
fn generator(description: &Description, problem: &Problem) -> Result<(Generator, Vec<String>)> {
    let path = text::shown(&file::path(problem));
    let (generator, open) =
        Generator::like(description, &describing::samples(problem)?).context(path.clone())?;
    ensure!(
        open.len() < generator.spec.variables.len(),
        "no bounds are known, so there are no extremes to try; give the statement with --paste or --statement, or fill in {path}:\n{}",
        description.without_signature().trim_end()
    );
    let mut notes = Vec::new();
    if !open.is_empty() {
        notes.push(format!(
            "no bounds are known for {}, so the samples' were used; fill them in {path}",
            open.join(", ")
        ));
    }
    Ok((generator, notes))
}
