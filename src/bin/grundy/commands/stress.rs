//! `grundy stress`

use super::Status;
use super::options::{BuildOptions, SolutionOptions};
use crate::cache::Cache;
use crate::cases::{CaseSet, Kit, Stored};
use crate::judge::{Judge, Keep, Scratch};
use crate::model::{Problem, RuleFlags, Selection};
use crate::platform::interrupt;
use crate::report::screen::{self, BOLD, DIM};
use crate::report::{json, terminal};
use crate::runner::Rules;
use crate::stress::{Counterexample, Failure, Places, Stress};
use crate::util::{parallel, text};
use crate::workspace::{ProblemIndex, cases};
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
    /// Report the failing input as the generator made it
    #[arg(long)]
    no_shrink: bool,
    /// Shrink this stored case, and search for no other
    #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "runs"])]
    from_case: Option<String>,
    /// Runs at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    build: BuildOptions,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let index = ProblemIndex::open(cache)?;
        let problem = index.named_or_current(self.problem.as_deref())?;
        let problem = problem.as_ref();
        let builder = &index.builder(self.build.profile());
        let rules = Rules { flags: &self.rules, problem, builder };
        let kit = problem.map(|problem| Kit::of(problem, builder));
        let places = Places { problem, kit: kit.as_ref(), builder };

        let spinner = screen::spinner("building".to_owned());
        let (generator, program) = parallel::both(
            || places.generator(self.generator.as_deref()),
            || self.solution.chosen().build(problem, builder),
        );
        let generator = generator?;
        ensure!(
            generator.is_some() || self.from_case.is_some(),
            "there is no generator; give --generator CMD, or start one with `grundy add gen PROBLEM`"
        );
        let brute_force = places.brute_force(self.brute.as_deref())?;
        let validator = places.validator(self.validator.as_deref())?;
        let program = &program?;
        let check = &rules.output_check()?;
        ensure!(
            brute_force.is_some() || check.interactor.is_some() || !check.checkers.is_empty(),
            "there is no brute force; give --brute CMD or --checker CMD, or start one with `grundy add brute PROBLEM`"
        );
        drop(spinner);

        let (limits, _) = rules.limits(program);
        let scratch = &Scratch::new()?;
        let stress = Stress {
            judge: Judge {
                program,
                limits,
                files: rules.named_files(),
                check,
                keep: Keep::Evidence,
                scratch,
            },
            generator,
            brute_force,
            validator,
            arguments: problem
                .map(|problem| problem.manifest.arguments_for(""))
                .unwrap_or_default(),
            jobs: self.jobs.unwrap_or_else(parallel::cores),
        };
        let solution = self.solution.chosen().describe(problem)?;
        let Some(failure) = self.find_failure(&stress, &places, &solution)? else {
            self.report_success(&solution)?;
            return Ok(Status::Success);
        };
        let found = self.shrink(&stress, failure, problem)?;
        self.report(&found, problem, &index, &solution)?;
        Ok(Status::SolutionAtFault)
    }

    fn find_failure(
        &self,
        stress: &Stress,
        places: &Places,
        solution: &str,
    ) -> Result<Option<Failure>> {
        if let Some(name) = &self.from_case {
            let problem = places.problem.context("--from-case needs a PROBLEM")?;
            let set = CaseSet::of_problem(
                problem,
                &Selection::Named(vec![name.clone()]),
                places.builder,
            )?;
            let case = set.cases.iter().find(|case| case.name == *name);
            return stress.try_case(case.unwrap_or(&set.cases[0]));
        }
        let end =
            self.seed.checked_add(self.runs.get()).context("--seed and --runs go past 2^64")?;
        let bar = screen::progress_bar(solution.to_owned(), self.runs.get());
        stress.search(self.seed..end, &|| bar.inc(1))
    }

    fn shrink(
        &self,
        stress: &Stress,
        failure: Failure,
        problem: Option<&Problem>,
    ) -> Result<Counterexample> {
        if self.no_shrink {
            return Ok(Counterexample::unshrunk(failure));
        }
        let mut examples = Vec::new();
        if let Some(problem) = problem.filter(|_| self.from_case.is_some()) {
            examples = Stored::of_problem(problem)?.cases;
        }
        let spinner = screen::spinner("shrinking".to_owned());
        stress.shrink(failure, &examples, &|size| {
            spinner.set_message(format!("shrinking: {size} bytes"))
        })
    }

    fn report_success(&self, solution: &str) -> Result<()> {
        let runs = if self.from_case.is_some() { 1 } else { self.runs.get() };
        if self.json {
            return json::print(&serde_json::json!({ "runs": runs, "failure": null }));
        }
        screen::print(&match &self.from_case {
            Some(name) => format!("{solution}: no failure on the case {name}\n"),
            None => format!(
                "{solution}: no failure in {}, from seed {}\n",
                text::count(runs as usize, "run"),
                self.seed
            ),
        })
    }

    fn report(
        &self,
        found: &Counterexample,
        problem: Option<&Problem>,
        index: &ProblemIndex,
        solution: &str,
    ) -> Result<()> {
        let own = problem.filter(|problem| problem.is_own());
        let mut saved = None;
        if let Some(problem) = own {
            let certain = found.certain();
            saved = Some(cases::add(
                index.own()?,
                problem,
                cases::FROM_STRESS,
                &certain.input,
                Some(&certain.expected),
            )?);
        }
        let seed = found.original.seed;
        let replay = replay(seed);
        if self.json {
            let runs = seed.map_or(1, |seed| seed - self.seed + 1);
            return json::print(&json::stress(runs, found, saved.as_deref(), &replay));
        }
        let before = found.original.input.len();
        let after = found.smallest.input.len();
        let mut heading = solution.to_owned();
        if after < before {
            heading += &format!(", on an input shrunk from {before} bytes to {after}");
        }
        let mut page = format!("{BOLD}{heading}{BOLD:#}\n{}", terminal::counterexample(found));
        if let Some((problem, name)) = own.zip(saved) {
            let label = if found.is_valid { "saved" } else { "the original is saved" };
            page += &format!("{DIM}{label}:{DIM:#} grundy test {} --case {name}\n", problem.name);
        }
        page += &format!("{DIM}replay:{DIM:#} {replay}\n");
        if !found.is_valid {
            page += &format!("{DIM}the original:{DIM:#} {replay} --no-shrink\n");
        }
        screen::print(&page)
    }
}

/// This command, for one seed.
fn replay(seed: Option<u64>) -> String {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut kept = vec!["grundy".to_owned()];
    while let Some(word) = words.next() {
        if word == "--seed" || word == "--runs" {
            words.next();
        } else if !word.starts_with("--seed=") && !word.starts_with("--runs=") {
            kept.push(word);
        }
    }
    if let Some(seed) = seed {
        kept.extend(["--seed", &seed.to_string(), "--runs", "1"].map(str::to_owned));
    }
    shell_words::join(kept)
}
