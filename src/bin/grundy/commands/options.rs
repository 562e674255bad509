//! Flags that several commands share. Each overrides what `problem.toml` says.

use super::trial::Solution;
use crate::build::{Builder, Profile, Program};
use crate::judge::{Arbiter, Comparison, Mode, Protocol, Tolerance};
use crate::limits::{Limits, Mebibytes, Seconds};
use crate::problem::{Manifest, Problem};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use toml_edit::Value;

#[derive(clap::Args)]
pub struct SolutionOptions {
    /// Judge this source (.rs, .cpp, .c, .py or .java), built as a judge would
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// Judge this command line, split as a shell would split it
    #[arg(long, value_name = "CMD", conflicts_with = "debug")]
    command: Option<String>,
}

impl SolutionOptions {
    pub fn chosen(&self) -> Solution<'_> {
        match (&self.solution, &self.command) {
            (Some(source), _) => Solution::Source(source),
            (None, Some(line)) => Solution::Command(line),
            (None, None) => Solution::OfProblem,
        }
    }
}

#[derive(clap::Args, Default)]
pub struct BuildOptions {
    /// Build with overflow checks and assertions (C and C++: sanitizers)
    #[arg(long)]
    debug: bool,
}

impl BuildOptions {
    pub fn profile(&self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Optimised }
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Limits and comparison")]
pub struct RuleOptions {
    /// CPU time; wall time may reach twice this plus 1 s [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Memory touched [default: the problem's, else 1024]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<Mebibytes>,
    /// The most that may be printed [default: 256]
    #[arg(long, value_name = "MIB")]
    output_limit: Option<Mebibytes>,
    /// How output is compared with the answer [default: tokens]
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    /// Take capital and small letters as equal
    #[arg(long)]
    ignore_case: bool,
    /// Absolute or relative error allowed in numbers with a point or an exponent
    #[arg(long, value_name = "EPS")]
    tolerance: Option<Tolerance>,
    /// Let this program or source file judge the output
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,
    /// Let this program or source file talk to the solution
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,
    /// How the checker and the interactor are called [default: testlib]
    #[arg(long, value_name = "NAME")]
    protocol: Option<Protocol>,
}

impl RuleOptions {
    /// The limits for this program, and a note if it needed more than the problem allows.
    pub fn limits(&self, problem: Option<&Problem>, program: &Program) -> (Limits, Option<String>) {
        let stated = problem.map_or(Limits::DEFAULT, |problem| problem.manifest.limits());
        let floor = program
            .memory_floor()
            .filter(|(floor, _)| self.memory_limit.is_none() && *floor > stated.memory);
        let limits = Limits {
            cpu: self.time_limit.map_or(stated.cpu, |limit| limit.0),
            memory: self
                .memory_limit
                .map(|limit| limit.0)
                .or(floor.map(|floor| floor.0))
                .unwrap_or(stated.memory),
            output: self.output_limit.map_or(stated.output, |limit| limit.0),
        };
        let note = |(floor, runtime)| {
            format!("the memory limit is raised from {} to {floor} for {runtime}", stated.memory)
        };
        (limits, floor.map(note))
    }

    pub fn arbiter(&self, problem: Option<&Problem>, builder: &Builder) -> Result<Arbiter> {
        let no_manifest = Manifest::default();
        let manifest = problem.map_or(&no_manifest, |problem| &problem.manifest);
        let build = |role: &str, flag: &Option<String>, stated: &[String]| match (flag, problem) {
            (None, Some(problem)) => stated
                .iter()
                .map(|line| builder.helper(role, line, &problem.folder_for(line)))
                .collect(),
            _ => flag
                .iter()
                .map(|line| builder.helper(role, line, Path::new("")))
                .collect::<Result<Vec<_>>>(),
        };
        let interactor =
            build("interactor", &self.interactor, manifest.interactor.as_slice())?.pop();
        ensure!(
            interactor.is_some() || !manifest.interactive,
            "this problem is interactive, and has no interactor; give one with --interactor"
        );
        Ok(Arbiter {
            comparison: Comparison {
                mode: self.compare.or(manifest.compare).unwrap_or_default(),
                ignore_case: self.ignore_case || manifest.ignore_case,
                tolerance: self.tolerance.or(manifest.tolerance),
                ..Comparison::default()
            },
            checkers: build("checker", &self.checker, manifest.checker.lines())?,
            interactor,
            protocol: self.protocol.or(manifest.protocol).unwrap_or_default(),
        })
    }

    /// The flags that were given, as keys and values for the `problem.toml` in this folder.
    pub fn settings(&self, folder: &Path) -> Vec<(&'static str, Value)> {
        fn name(choice: impl ValueEnum) -> Option<Value> {
            choice.to_possible_value().map(|value| value.get_name().into())
        }
        let number = |it: f64| if it.fract() == 0.0 { Value::from(it as i64) } else { it.into() };
        // Paths in the file start from its folder.
        let moved = |word: &str| match Path::new(word).canonicalize() {
            Ok(path) => path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into_owned(),
            Err(_) => word.to_owned(),
        };
        let command = |line: &String| match shell_words::split(line) {
            Ok(words) if !Path::new(line).exists() => {
                shell_words::join(words.iter().map(|it| moved(it))).into()
            }
            _ => Value::from(moved(line)),
        };
        let settings = [
            ("time-limit", self.time_limit.map(|limit| number(limit.0.as_secs_f64()))),
            ("memory-limit", self.memory_limit.map(|limit| number(limit.0.in_mib()))),
            ("output-limit", self.output_limit.map(|limit| number(limit.0.in_mib()))),
            ("compare", self.compare.and_then(name)),
            ("ignore-case", self.ignore_case.then(|| true.into())),
            ("tolerance", self.tolerance.map(|tolerance| tolerance.0.into())),
            ("checker", self.checker.as_ref().map(command)),
            ("interactor", self.interactor.as_ref().map(command)),
            ("protocol", self.protocol.and_then(name)),
        ];
        settings.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}
