//! `grundy stress`

use super::Status;
use super::options::{BuildOptions, RuleOptions, SolutionOptions};
use crate::build::Builder;
use crate::cache::Cache;
use crate::judge::{Judge, Keep, Scratch};
use crate::platform::interrupt;
use crate::problem::{Problem, Shelf};
use crate::report::screen::{self, BOLD, DIM};
use crate::report::{json, terminal};
use crate::stress::{Failure, Generator, Oracle, Stress, Validator};
use crate::{parallel, text, workspace};
use anyhow::{Context, Result, ensure};
use std::num::NonZero;

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: the problem of the current folder, if any]
    problem: Option<String>,
    #[command(flatten)]
    solution: SolutionOptions,
    /// Prints an input, given a seed as its last argument [default: the problem's gen.* or kit.rs]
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
    seed: u64,
    /// How many seeds to try
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZero<u64>,
    /// Runs at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    build: BuildOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let shelf = Shelf::open(cache)?;
        let problem =
            self.problem.clone().or(shelf.current()).map(|name| shelf.find(&name)).transpose()?;
        let problem = problem.as_ref();
        let end =
            self.seed.checked_add(self.runs.get()).context("--seed and --runs go past 2^64")?;
        let builder = &Builder::new(cache, &shelf, self.build.profile());

        let spinner = screen::spinner("building".to_owned());
        let (generator, program) = parallel::both(
            || Generator::find(self.generator.as_deref(), problem, builder),
            || self.solution.chosen().build(problem, builder),
        );
        let generator = generator?
            .context("there is no generator; give --generator CMD, or a PROBLEM that has one")?;
        let oracle = Oracle::find(self.brute.as_deref(), problem, builder)?;
        let validator = Validator::find(self.validator.as_deref(), problem, builder)?;
        let (program, arbiter) = (&program?, &self.rules.arbiter(problem, builder)?);
        ensure!(
            oracle.is_some() || arbiter.interactor.is_some(),
            "there is no brute force; give --brute CMD"
        );
        drop(spinner);

        let (limits, scratch) = (self.rules.limits(problem, program).0, &Scratch::new()?);
        let stress = Stress {
            judge: Judge { program, limits, arbiter, keep: Keep::Evidence, scratch },
            generator,
            oracle,
            validator,
            arguments: problem.map(|it| it.manifest.arguments_for("")).unwrap_or_default(),
            jobs: self.jobs.unwrap_or_else(parallel::cores),
        };
        let solution = self.solution.chosen().describe(problem)?;
        let bar = screen::progress_bar(solution.clone(), self.runs.get());
        let found = stress.search(self.seed..end, &|| bar.inc(1))?;
        drop(bar);
        let Some(found) = found else {
            let runs = text::count(self.runs.get() as usize, "run");
            match self.json {
                true => json::print(&serde_json::json!({ "runs": self.runs, "failure": null }))?,
                false => screen::print(&format!(
                    "{solution}: no failure in {runs}, from seed {}\n",
                    self.seed
                ))?,
            }
            return Ok(Status::Success);
        };
        let (size, spinner) = (found.input.len(), screen::spinner("shrinking".to_owned()));
        let failure = stress
            .shrink(found, &|size| spinner.set_message(format!("shrinking: {size} bytes")))?;
        drop(spinner);
        let heading = match failure.input.len() {
            shrunk if shrunk < size => {
                format!("{solution}, on an input shrunk from {size} bytes to {shrunk}")
            }
            _ => solution,
        };
        self.report(&failure, problem, &heading)?;
        Ok(Status::SolutionAtFault)
    }

    fn report(&self, failure: &Failure, problem: Option<&Problem>, heading: &str) -> Result<()> {
        let own = problem.filter(|problem| problem.require_own().is_ok());
        let saved = own
            .map(|it| workspace::add_case(it, "stress-", &failure.input, &failure.expected))
            .transpose()?;
        let (runs, replay) = (failure.seed - self.seed + 1, replay(failure.seed));
        if self.json {
            return json::print(&json::stress(runs, failure, saved.as_deref(), &replay));
        }
        let mut page = format!("{BOLD}{heading}{BOLD:#}\n{}", terminal::failure(failure));
        if let Some((problem, name)) = own.zip(saved) {
            page += &format!("{DIM}saved:{DIM:#} grundy test {} --case {name}\n", problem.name);
        }
        screen::print(&format!("{page}{DIM}replay:{DIM:#} {replay}\n"))
    }
}

/// This command, for one seed.
fn replay(seed: u64) -> String {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut kept = vec!["grundy".to_owned()];
    while let Some(word) = words.next() {
        match word.split_once('=').map_or((&*word, false), |(flag, _)| (flag, true)) {
            ("--seed" | "--runs", true) => {}
            ("--seed" | "--runs", false) => drop(words.next()),
            _ => kept.push(word),
        }
    }
    format!("{} --seed {seed} --runs 1", shell_words::join(kept))
}
