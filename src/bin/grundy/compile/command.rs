//! Programs named by a CMD: a file, a folder of sources, or a command line.

use super::builder::{Builder, Profile};
use super::c;
use super::failure::CompileError;
use super::program::{Program, RunsIn, Runtime};
use crate::model::Language;
use crate::platform::{self, CommandLine, Job};
use crate::util::digest::Digest;
use crate::util::{files, paths, text};
use anyhow::{Context, Result, anyhow, bail};
use std::path::{Path, PathBuf};

impl Builder<'_> {
    /// What a user typed for a program: a path, spaces and all, or else words to split. Paths
    /// start from `base`, and sources are built.
    pub fn command(&self, line: &str, base: &Path) -> Result<Program> {
        let is_path = !line.is_empty() && base.join(line).exists();
        let words = if is_path { vec![line.to_owned()] } else { text::split_words(line)? };
        let (name, arguments) = words.split_first().context("the command is empty")?;
        let mut program = self.named(name, &std::path::absolute(base.join(name))?)?;
        for word in arguments {
            let file = base.join(word);
            let is_elsewhere = base != Path::new("") && file.is_file();
            program.command = program.command.arg(if is_elsewhere { file } else { word.into() });
        }
        Ok(program)
    }

    /// Like [`command`](Self::command), for a program that is not being judged.
    pub fn helper(&self, role: &str, line: &str, base: &Path) -> Result<Program> {
        self.with(Profile::Helper).command(line, base).map_err(|error| match error.downcast() {
            Ok(CompileError(message)) => anyhow!("the {role} does not compile: {message}"),
            Err(other) => other.context(format!("the {role}")),
        })
    }

    fn named(&self, name: &str, path: &Path) -> Result<Program> {
        if path.is_file() && Language::of(path).is_some() {
            self.build(path)
        } else if let Ok(found) = which::which(path).or_else(|_| which::which(name)) {
            Ok(installed(std::path::absolute(found)?))
        } else if path.is_file() {
            bail!("cannot run `{name}`: it is not executable")
        } else if path.is_dir() {
            self.folder(path)
        } else {
            bail!("cannot run `{name}`: there is no such program")
        }
    }

    /// As in a Kattis package: by its `build` and `run` scripts, or else from its sources.
    fn folder(&self, folder: &Path) -> Result<Program> {
        let files = files::under(folder)?;
        if folder.join("run").is_file() || folder.join("build").is_file() {
            return self.scripted(folder, &files);
        }
        let in_language = |language| -> Vec<PathBuf> {
            let sources = files.iter().filter(|file| Language::of(file) == Some(language));
            sources.map(|file| folder.join(file)).collect()
        };
        // A script beside compiled sources is some tool of the author's.
        for language in [Language::Cpp, Language::C] {
            let sources = in_language(language);
            if !sources.is_empty() {
                return c::build(self, &sources, language);
            }
        }
        for language in [Language::Java, Language::Rust, Language::Python] {
            let sources = in_language(language);
            if let Some(main) = main_among(&sources) {
                return self.build(main);
            }
        }
        bail!("{} has no `run` script and no main source file", text::shown(folder))
    }

    fn scripted(&self, folder: &Path, files: &[PathBuf]) -> Result<Program> {
        let mut parts = Vec::new();
        for file in files {
            parts.push(format!("{file:?} {:?}", Digest::of_file(&folder.join(file))?));
        }
        let entry = self.cache.get_or_fill(&Digest::of(parts), |copy| {
            for file in files {
                files::copy(&folder.join(file), &copy.join(file))?;
            }
            let script = copy.join("build");
            if script.is_file() {
                platform::make_executable(&script)?;
                let job = Job::tool(CommandLine::new(script).in_folder(copy));
                job.run_to_success("its `build` script")?;
            }
            platform::make_executable(&copy.join("run")).context("there is no `run` script")
        })?;
        Ok(installed(entry.path().join("run")).holding(entry))
    }
}

fn main_among(sources: &[PathBuf]) -> Option<&PathBuf> {
    if let [only] = sources {
        return Some(only);
    }
    let is_main = |file: &&PathBuf| {
        let stem = paths::stem(file);
        stem.eq_ignore_ascii_case("main") || stem == "__main__"
    };
    let has_main = |file: &&PathBuf| text::read(file).is_ok_and(|code| code.contains("void main("));
    sources.iter().find(is_main).or_else(|| sources.iter().find(has_main))
}

/// A program that needs no building.
fn installed(path: PathBuf) -> Program {
    let name = paths::stem(&path);
    let runtime = if name.starts_with("python") || name.starts_with("pypy") {
        Runtime::Python
    } else if name == "java" {
        Runtime::Java
    } else {
        Runtime::Native
    };
    Program {
        fingerprint: Digest::of([path.as_os_str().as_encoded_bytes()]),
        command: CommandLine::new(path),
        runtime,
        runs_in: RunsIn::CurrentFolder,
        notes: Vec::new(),
        entries: Vec::new(),
    }
}
