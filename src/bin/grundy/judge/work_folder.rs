//! The empty folder that a solution runs in, so that it cannot touch anyone's files.

use super::scratch::Scratch;
use crate::compile::{Program, RunsIn};
use crate::model::{FileName, Limits};
use crate::platform::{self, Job};
use crate::util::{files, paths};
use anyhow::Result;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// What a solution reads and writes in place of stdin and stdout.
#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

pub struct WorkFolder<'a> {
    scratch: &'a Scratch,
    program: &'a Program,
    names: &'a NamedFiles,
    /// `None` if the program keeps the current folder.
    path: Option<PathBuf>,
    /// Holds `path`, if nothing in or around that may outlast the run.
    seal: Option<TempDir>,
}

impl<'a> WorkFolder<'a> {
    pub fn new(scratch: &'a Scratch, program: &'a Program, names: &'a NamedFiles) -> Result<Self> {
        let has_files = names.input.is_some() || names.output.is_some();
        let mut path = None;
        if has_files || program.runs_in == RunsIn::EmptyFolder {
            path = Some(scratch.take_empty_folder()?);
        }
        Ok(WorkFolder { scratch, program, names, path, seal: None })
    }

    /// For one of several passes. It serves as the temporary folder too.
    pub(super) fn sealed(
        scratch: &'a Scratch,
        program: &'a Program,
        names: &'a NamedFiles,
    ) -> Result<Self> {
        let seal = scratch.folder()?;
        let path = seal.path().join("work");
        fs::create_dir(&path)?;
        Ok(WorkFolder { scratch, program, names, path: Some(path), seal: Some(seal) })
    }

    /// The job, with no streams yet.
    pub fn bare_job(&self, limits: Limits) -> Job {
        let mut job = self.program.job(limits);
        let Some(folder) = &self.path else { return job };
        if self.seal.is_some() {
            for variable in ["TMPDIR", "TMP", "TEMP"] {
                job.command = job.command.env(variable, folder);
            }
        }
        if self.program.runs_in == RunsIn::CurrentFolder {
            return moved(job, folder);
        }
        job.command = job.command.in_folder(folder);
        job
    }

    /// The job that reads this input, and prints into `stdout`.
    pub fn job(&self, limits: Limits, input: &Path, stdout: &Path) -> Result<Job> {
        let job = self.bare_job(limits).writing(stdout);
        let Some(named) = self.path_of(&self.names.input) else { return Ok(job.reading(input)) };
        fs::write(named, fs::read(input)?)?;
        Ok(job)
    }

    /// Puts the named output file in the place of what was printed. Says so if there is none.
    pub fn collect_output(&self, stdout: &Path) -> Result<Option<String>> {
        let Some(named) = self.path_of(&self.names.output) else { return Ok(None) };
        if named.symlink_metadata().is_ok_and(|file| file.is_file()) {
            fs::rename(named, stdout)?;
            platform::end_lines_with_lf(stdout)?;
            return Ok(None);
        }
        let mut message = format!("it did not write the file {}", paths::name(&named));
        if File::open(stdout)?.metadata()?.len() > 0 {
            message += ", but printed to stdout";
        }
        Ok(Some(message))
    }

    /// For a solution that gave no output: what it wrote instead, and what to do.
    pub fn advice_on_silence(&self) -> Option<String> {
        let input = self.path_of(&self.names.input);
        let mut written = files::entries(self.path.as_ref()?).into_iter();
        let name = paths::name(&written.find(|file| Some(file) != input.as_ref())?);
        if self.names.output.is_some() {
            return Some(format!("it wrote {name} instead"));
        }
        Some(format!(
            "it printed nothing, but wrote {name}. If that is a `freopen` under `#ifdef LOCAL` or \
             `#ifndef ONLINE_JUDGE`, test with `--judge generic`. If the judge wants that file, \
             give --input-file and --output-file"
        ))
    }

    fn path_of(&self, name: &Option<FileName>) -> Option<PathBuf> {
        Some(self.path.as_ref()?.join(&name.as_ref()?.0))
    }
}

impl Drop for WorkFolder<'_> {
    fn drop(&mut self) {
        if let Some(path) = self.path.take().filter(|_| self.seal.is_none()) {
            self.scratch.give_back(path);
        }
    }
}

/// The job in another folder, from where it still finds the files that it names.
pub(super) fn moved(mut job: Job, folder: &Path) -> Job {
    for argument in &mut job.command.arguments {
        if let Ok(path) = paths::canonical(Path::new(argument)) {
            *argument = path.into();
        }
    }
    job.command = job.command.in_folder(folder);
    job
}
