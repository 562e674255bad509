//! Resolves a run's rules and builds its programs, once. A flag comes first, then `problem.toml`,
//! the workspace's settings, and the site's record.

use super::record::Record;
use super::solution::Solution;
use crate::bundle::{self, Shaping, Submission};
use crate::cases::contest_tools::ContestTools;
use crate::compile::{Builder, CompileError, Profile, Program};
use crate::input::file::Description;
use crate::judge::scorer::Scorer;
use crate::judge::{CaseRecord, Judge, Keep, NamedFiles, OutputCheck, Passes, Scratch, Task};
use crate::model::{
    Commands, Comparison, Driver, Limits, Manifest, Mebibytes, OwnLimits, Problem, RuleFlags,
    Seconds, Size, Verdict,
};
use crate::util::parallel;
use crate::workspace::upgrade;
use anyhow::{Result, ensure};
use std::path::Path;
use std::time::Duration;

const CHECKER_TIME: Duration = Duration::from_secs(5);

/// What a command asks for.
#[derive(Clone)]
pub struct Request<'a> {
    pub name: String,
    /// With [`Profile::AsAtSite`], the solution is bundled first.
    pub builder: Builder<'a>,
    pub problem: Option<&'a Problem>,
    pub solution: Solution<'a>,
    pub flags: RuleFlags,
    pub shaping: Shaping,
    pub keep: Keep,
}

pub struct Plan<'a> {
    pub request: &'a Request<'a>,
    pub judge: Judge,
    /// What every record of it says, whatever the cases give.
    notes: Vec<String>,
    bundle: Option<Submission>,
}

impl<'a> Request<'a> {
    /// With nothing out of the ordinary.
    pub fn new(builder: Builder<'a>, problem: Option<&'a Problem>, solution: Solution<'a>) -> Self {
        Request {
            name: problem.map(|problem| problem.name.clone()).unwrap_or_default(),
            builder,
            problem,
            solution,
            flags: RuleFlags::default(),
            shaping: Shaping::default(),
            keep: Keep::Evidence,
        }
    }

    /// The same with overflow checks or sanitizers, and the time that they take. `None` if its language
    /// has none, or it has them already.
    pub fn with_checks(&self) -> Option<Request<'a>> {
        let source = self.solution.source(self.problem).ok()?;
        let language = self.builder.settings.languages.of(&source)?;
        let has_checks = matches!(language.driver, Driver::Rust | Driver::Cpp | Driver::C)
            || language.toolchains().iter().any(|toolchain| !toolchain.checked_flags.is_empty());
        if !has_checks
            || self.builder.profile == Profile::Checked
            || matches!(self.solution, Solution::Command(_))
        {
            return None;
        }
        let limits = self.limits(&self.manifest());
        let flags = RuleFlags {
            time_limit: Some(Seconds(3 * limits.cpu)),
            memory_limit: Some(Mebibytes(Size(3 * limits.memory.0).max(Limits::DEFAULT.memory))),
            ..self.flags.clone()
        };
        Some(Request { builder: self.builder.with(Profile::Checked), flags, ..self.clone() })
    }

    fn manifest(&self) -> Manifest {
        self.problem.map(|problem| &problem.manifest).cloned().unwrap_or_default()
    }

    pub fn plan(&self) -> Result<Plan<'_>> {
        let manifest = self.manifest();
        let (rules, built) = parallel::both(
            || anyhow::Ok((self.task(&manifest)?, self.output_check(&manifest)?)),
            || self.build(),
        );
        let (task, check) = rules?;
        let (program, bundle) = built?;

        let mut notes = self.caveats();
        notes.extend_from_slice(&program.notes);
        let mut limits = self.limits(&manifest);
        if let Some((floor, runtime)) = program.memory_floor()
            && self.flags.memory_limit.is_none()
            && floor > limits.memory
        {
            let stated = limits.memory;
            notes
                .push(format!("the memory limit is raised from {stated} to {floor} for {runtime}"));
            limits.memory = floor;
        }

        let files = NamedFiles {
            input: self.flags.input_file.clone().or(manifest.input_file),
            output: self.flags.output_file.clone().or(manifest.output_file),
        };
        let scratch = Scratch::new()?;
        let judge = Judge { program, task, limits, files, check, keep: self.keep, scratch };
        Ok(Plan { request: self, judge, notes, bundle })
    }

    /// The record of a run that this error kept from its cases.
    pub(super) fn stopped_by(&self, error: &anyhow::Error) -> Record {
        let mut notes = self.caveats();
        if let Some(CompileError(message)) = error.downcast_ref()
            && upgrade::may_help(self.builder.library, message)
        {
            notes.push("the workspace has an older library; `grundy upgrade` may help".into());
        }
        Record { solution: self.described(), notes, ..Record::stopped(&self.name, error) }
    }

    fn is_bundled(&self) -> bool {
        self.builder.profile == Profile::AsAtSite
    }

    /// The solution, in words.
    pub fn described(&self) -> String {
        let mut words = self.solution.describe(self.problem).unwrap_or_default();
        if self.is_bundled() {
            words += &format!(", bundled for {}", self.builder.site);
        }
        words
    }

    fn caveats(&self) -> Vec<String> {
        let Some(problem) = self.problem else { return Vec::new() };
        problem.remark.iter().cloned().chain(problem.manifest.caveats()).collect()
    }

    fn build(&self) -> Result<(Program, Option<Submission>)> {
        if !self.is_bundled() {
            return Ok((self.solution.build(self.problem, &self.builder)?, None));
        }
        let source = self.solution.source(self.problem)?;
        let bundle = bundle::make(&self.builder, &source, self.shaping)?;
        let submission = bundle.submission();
        Ok((bundle.program, Some(submission)))
    }

    fn limits(&self, manifest: &Manifest) -> Limits {
        let stated = self.builder.settings.limits_of(manifest);
        Limits {
            cpu: self.flags.time_limit.map_or(stated.cpu, |limit| limit.0),
            memory: self.flags.memory_limit.map_or(stated.memory, |limit| limit.0),
            output: self.flags.output_limit.map_or(stated.output, |limit| limit.0),
        }
    }

    fn task(&self, manifest: &Manifest) -> Result<Task> {
        if let Some(scorer) = self.scorer(manifest)? {
            return Ok(Task::Heuristic(scorer));
        }
        let stated = manifest.interactor.as_slice();
        let interactor = self.helpers("interactor", &self.flags.interactor, stated)?.pop();
        ensure!(
            interactor.is_some() || !manifest.interactive,
            "this problem is interactive, and has no interactor; start one with `grundy add interactor`, or give one with --interactor"
        );
        let Some(most) = manifest.passes.filter(|most| most.get() > 1) else {
            return Ok(interactor.map_or(Task::Batch, Task::Interactive));
        };
        ensure!(
            interactor.is_some() || manifest.checker.is_some() || self.flags.checker.is_some(),
            "this problem has several passes, and no checker to make their inputs; start one with `grundy add checker`"
        );
        Ok(Task::Passes(Passes {
            most: most.get(),
            handover: manifest.handover.unwrap_or_default(),
            interactor,
        }))
    }

    fn scorer(&self, manifest: &Manifest) -> Result<Option<Scorer>> {
        if let Some(own) = self.helpers("scorer", &None, manifest.scorer.as_slice())?.pop() {
            ensure!(
                !manifest.is_interactive(),
                "a scorer of your own cannot talk to an interactive solution"
            );
            return Ok(Some(Scorer::Afterwards(own)));
        }
        let Some(problem) = self.problem else { return Ok(None) };
        let Some(tools) = ContestTools::of(problem, self.builder.cache)? else { return Ok(None) };
        let program =
            |path: &Path| self.builder.helper("scorer", &path.to_string_lossy(), Path::new(""));
        Ok(Some(match tools.tester() {
            Some(tester) => Scorer::Tester(program(&tester)?.holding(tools.into_entry())),
            None => Scorer::Afterwards(program(&tools.visualiser()?)?.holding(tools.into_entry())),
        }))
    }

    fn output_check(&self, manifest: &Manifest) -> Result<OutputCheck> {
        let defaults = self.builder.settings;
        let mut mode = self.flags.compare.or(manifest.compare).or(defaults.compare);
        if mode.is_none() && self.is_bundled() {
            mode = Some(self.builder.record(self.builder.site)?.compare);
        }
        let ignore_case = manifest.ignore_case.or(defaults.ignore_case).unwrap_or(false);
        let stated = manifest.checker.as_ref().map_or(&[][..], Commands::lines);
        let own_time = manifest.checker_time_limit.map_or(CHECKER_TIME, |limit| limit.0);
        Ok(OutputCheck {
            comparison: Comparison {
                mode: mode.unwrap_or_default(),
                ignore_case: self.flags.ignore_case || ignore_case,
                tolerance: self.flags.tolerance.or(manifest.tolerance).or(defaults.tolerance),
                ..Comparison::default()
            },
            has_several_answers: self.flags.several_answers || manifest.several_answers,
            // A mistake in it must not keep a solution from being judged.
            spec: self.problem.and_then(|it| Description::of(it).ok()?).map(|it| it.spec),
            points: manifest.points.unwrap_or_default(),
            checkers: self.helpers("checker", &self.flags.checker, stated)?,
            protocol: self.flags.protocol.or(manifest.protocol).unwrap_or_default(),
            // An interactor must outlast a solution that only waits.
            limits: Limits { cpu: own_time.max(2 * self.limits(manifest).cpu), ..Limits::HELPER },
        })
    }

    /// The program that the flag names, or else those that the problem does.
    fn helpers(
        &self,
        role: &str,
        flag: &Option<String>,
        stated: &[String],
    ) -> Result<Vec<Program>> {
        let mut programs = Vec::new();
        if let Some(line) = flag {
            programs.push(self.builder.helper(role, line, Path::new(""))?);
        } else if let Some(problem) = self.problem {
            for line in stated {
                programs.push(self.builder.helper(role, line, &problem.folder_for(line))?);
            }
        }
        Ok(programs)
    }
}

impl Plan<'_> {
    /// What is left of a case's own limits: a flag comes before them, and so does a runtime's need.
    pub(super) fn own_limits(&self, stated: OwnLimits) -> OwnLimits {
        let flags = &self.request.flags;
        let floor = self.judge.program.memory_floor().map_or(Size(0), |(floor, _)| floor);
        OwnLimits {
            time: stated.time.filter(|_| flags.time_limit.is_none()),
            memory: stated
                .memory
                .filter(|_| flags.memory_limit.is_none())
                .map(|it| Mebibytes(it.0.max(floor))),
        }
    }

    /// The record of a run with this verdict, of which these cases are kept. `warnings` are about
    /// the cases as a whole.
    pub fn record(
        &self,
        verdict: Verdict,
        cases: Vec<CaseRecord>,
        warnings: &[String],
    ) -> Result<Record> {
        let mut notes = [&self.notes, warnings].concat();
        if !verdict.is_failure() {
            notes.extend(self.obstacle()?);
        }
        let Judge { program, task, check, .. } = &self.judge;
        let programs = check.checkers.iter().chain(task.interactor()).chain([program]);
        Ok(Record {
            solution: self.request.described(),
            notes,
            cases,
            sources: programs.flat_map(|program| program.sources.clone()).collect(),
            limits: Some(self.judge.limits),
            keep: self.judge.keep,
            bundle: self.bundle.clone(),
            ..Record::new(&self.request.name, verdict)
        })
    }

    /// Why a solution that works in place could not be submitted.
    fn obstacle(&self) -> Result<Option<String>> {
        let Request { builder, problem, solution, .. } = self.request;
        if self.request.is_bundled() || matches!(solution, Solution::Command(_)) {
            return Ok(None);
        }
        let obstacle = bundle::obstacle(builder, &solution.source(*problem)?)?;
        Ok(obstacle.map(|reason| format!("it cannot be submitted to {}: {reason}", builder.site)))
    }
}
