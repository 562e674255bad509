//! The rules of one run. A flag comes first, then `problem.toml`, the workspace, and the judge.

use crate::compile::{Builder, Profile, Program};
use crate::judge::{NamedFiles, OutputCheck};
use crate::model::{Commands, Comparison, Limits, Manifest, Problem, RuleFlags};
use anyhow::{Result, ensure};
use std::path::Path;
use std::sync::LazyLock;

static NO_MANIFEST: LazyLock<Manifest> = LazyLock::new(Manifest::default);

pub struct Rules<'a> {
    pub flags: &'a RuleFlags,
    pub problem: Option<&'a Problem>,
    pub builder: &'a Builder<'a>,
}

impl Rules<'_> {
    fn manifest(&self) -> &Manifest {
        self.problem.map_or(&NO_MANIFEST, |problem| &problem.manifest)
    }

    /// The limits for this program, and a note if it needs more memory than the problem allows.
    pub fn limits(&self, program: &Program) -> (Limits, Option<String>) {
        let stated = self.builder.settings.limits_of(self.manifest());
        let limits = Limits {
            cpu: self.flags.time_limit.map_or(stated.cpu, |limit| limit.0),
            memory: self.flags.memory_limit.map_or(stated.memory, |limit| limit.0),
            output: self.flags.output_limit.map_or(stated.output, |limit| limit.0),
        };
        match program.memory_floor() {
            Some((floor, runtime))
                if self.flags.memory_limit.is_none() && floor > limits.memory =>
            {
                let stated = limits.memory;
                let note =
                    format!("the memory limit is raised from {stated} to {floor} for {runtime}");
                (Limits { memory: floor, ..limits }, Some(note))
            }
            _ => (limits, None),
        }
    }

    pub fn named_files(&self) -> NamedFiles {
        let manifest = self.manifest();
        NamedFiles {
            input: self.flags.input_file.clone().or(manifest.input_file.clone()),
            output: self.flags.output_file.clone().or(manifest.output_file.clone()),
        }
    }

    /// Builds the checkers and the interactor.
    pub fn output_check(&self) -> Result<OutputCheck> {
        let manifest = self.manifest();
        let stated = manifest.interactor.as_slice();
        let interactor = self.helpers("interactor", &self.flags.interactor, stated)?.pop();
        ensure!(
            interactor.is_some() || !manifest.interactive,
            "this problem is interactive, and has no interactor; start one with `grundy add interactor`, or give one with --interactor"
        );
        let stated = manifest.checker.as_ref().map_or(&[][..], Commands::lines);
        Ok(OutputCheck {
            comparison: self.comparison()?,
            checkers: self.helpers("checker", &self.flags.checker, stated)?,
            interactor,
            protocol: self.flags.protocol.or(manifest.protocol).unwrap_or_default(),
            time_limit: manifest.checker_time_limit.map(|limit| limit.0),
        })
    }

    fn comparison(&self) -> Result<Comparison> {
        let manifest = self.manifest();
        let defaults = self.builder.settings;
        let mut mode = self.flags.compare.or(manifest.compare).or(defaults.compare);
        if let (None, Profile::Judge(site)) = (mode, self.builder.profile) {
            mode = Some(self.builder.record(site)?.compare);
        }
        let ignore_case = manifest.ignore_case.or(defaults.ignore_case).unwrap_or(false);
        Ok(Comparison {
            mode: mode.unwrap_or_default(),
            ignore_case: self.flags.ignore_case || ignore_case,
            tolerance: self.flags.tolerance.or(manifest.tolerance).or(defaults.tolerance),
            ..Comparison::default()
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

    /// What every report on the problem must say.
    pub fn caveats(&self) -> Vec<String> {
        let unsupported = self.manifest().unsupported.iter();
        unsupported.map(|what| format!("unlike at its judge: {what}")).collect()
    }
}
