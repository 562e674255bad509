//! Programs named by a CMD: a file, a folder of sources, or a command line.

use super::{Builder, CompileError, Language, Profile, Program, Runtime, c};
use crate::digest::Digest;
use crate::limits::Limits;
use crate::process::{CommandLine, Job};
use crate::{files, platform, text};
use anyhow::{Context, Result, anyhow, bail};
use std::path::{Path, PathBuf};

impl Builder<'_> {
    /// What a user typed for a program: a path, spaces and all, or else words to split. Paths
    /// start from `base`, and sources are built.
    pub fn command(&self, line: &str, base: &Path) -> Result<Program> {
        let words = match base.join(line).exists() && !line.is_empty() {
            true => vec![line.to_owned()],
            false => shell_words::split(line).with_context(|| format!("cannot split `{line}`"))?,
        };
        let (name, arguments) = words.split_first().context("the command is empty")?;
        let path = std::path::absolute(base.join(name))?;
        let mut program = match path.is_file() {
            true if Language::of(&path).is_some() => self.build(&path)?,
            true if which::which(&path).is_ok() => Program::at(path),
            _ if which::which(name).is_ok() => Program::at(which::which(name)?),
            true => bail!("cannot run `{name}`: it is not executable"),
            false if path.is_dir() => self.folder(&path)?,
            false => bail!("cannot run `{name}`: there is no such program"),
        };
        let is_here = base == Path::new("");
        program.command =
            program.command.args(arguments.iter().map(|word| match base.join(word) {
                file if !is_here && file.is_file() => file,
                _ => word.into(),
            }));
        Ok(program)
    }

    /// Like [`command`](Self::command), for a program that is not on trial.
    pub fn helper(&self, role: &str, line: &str, base: &Path) -> Result<Program> {
        self.with(Profile::Optimised).command(line, base).map_err(|error| match error.downcast() {
            Ok(CompileError(said))
                if said.contains("testlib.h: No such") || said.contains("'testlib.h' file not") =>
            {
                anyhow!("the {role} needs testlib.h; put that file beside it")
            }
            Ok(CompileError(said)) => anyhow!("the {role} does not compile:\n{said}"),
            Err(other) => other.context(format!("the {role}")),
        })
    }

    /// As in a Kattis package: by its `build` and `run` scripts, or else from all its sources.
    fn folder(&self, folder: &Path) -> Result<Program> {
        let files = files::under(folder)?;
        if folder.join("run").is_file() || folder.join("build").is_file() {
            return self.scripted(folder, &files);
        }
        let sources: Vec<PathBuf> = (files.iter().map(|file| folder.join(file)))
            .filter(|file| Language::of(file).is_some())
            .collect();
        let is_main = |file: &&PathBuf| {
            file.file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
        };
        match (&sources[..], sources.iter().find(is_main)) {
            ([only], _) => self.build(only),
            ([first, ..], _) if Language::of(first) == Some(Language::Cpp) => {
                c::build(self, &sources, c::Dialect::Cpp)
            }
            ([first, ..], _) if Language::of(first) == Some(Language::C) => {
                c::build(self, &sources, c::Dialect::C)
            }
            (_, Some(main)) => self.build(main),
            _ => bail!("{} has no `run` script and no main source file", text::shown(folder)),
        }
    }

    fn scripted(&self, folder: &Path, files: &[PathBuf]) -> Result<Program> {
        let hash =
            |file: &PathBuf| Ok(format!("{file:?} {:?}", Digest::of_file(&folder.join(file))?));
        let key = Digest::of(files.iter().map(hash).collect::<Result<Vec<_>>>()?);
        let entry = self.cache.get_or_fill(&key, |copy| {
            files.iter().try_for_each(|file| files::copy(&folder.join(file), &copy.join(file)))?;
            let script = copy.join("build");
            if script.is_file() {
                platform::make_executable(&script)?;
                let job = Job::new(CommandLine::new(script).in_folder(copy), Limits::HELPER);
                job.run()?.require_success("its `build` script")?;
            }
            platform::make_executable(&copy.join("run")).context("there is no `run` script")
        })?;
        Ok(Program::at(entry.path().join("run")).holding(entry))
    }
}

impl Program {
    fn at(path: PathBuf) -> Program {
        let runtime = match path.file_name().and_then(|name| name.to_str()) {
            Some(name) if name.starts_with("python") || name.starts_with("pypy") => Runtime::Python,
            Some("java") => Runtime::Java,
            _ => Runtime::Native,
        };
        let fingerprint = Digest::of([path.as_os_str().as_encoded_bytes()]);
        Program { command: CommandLine::new(path), runtime, fingerprint, entries: Vec::new() }
    }
}
