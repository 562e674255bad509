//! Programs named by a CMD: a file, a folder of sources, or a command line.

use super::builder::Builder;
use super::failure::CompileError;
use super::program::Program;
use super::{c, source};
use crate::model::Driver;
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
            if file.is_file() {
                program.sources.push(file.clone());
            }
            program.command = program.command.arg(if is_elsewhere { file } else { word.into() });
        }
        Ok(program)
    }

    /// Like [`command`](Self::command), for a program that is not being judged.
    pub fn helper(&self, role: &str, line: &str, base: &Path) -> Result<Program> {
        self.for_helper().command_in_role(role, line, base)
    }

    /// The same, built as this builder would build a solution.
    pub fn command_in_role(&self, role: &str, line: &str, base: &Path) -> Result<Program> {
        self.command(line, base).map_err(|error| match error.downcast() {
            Ok(CompileError(message)) => anyhow!("the {role} does not compile: {message}"),
            Err(other) => other.context(format!("the {role}")),
        })
    }

    fn named(&self, name: &str, path: &Path) -> Result<Program> {
        if path.is_file() && self.settings.languages.is_source(path) {
            source::build(self, path)
        } else if let Ok(found) = which::which(path).or_else(|_| which::which(name)) {
            Ok(self.installed(std::path::absolute(found)?))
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
        let mut languages: Vec<_> = self.settings.languages.all().iter().collect();
        // A script beside compiled sources is some tool of the author's.
        languages.sort_by_key(|it| {
            (it.driver != Driver::Cpp, it.driver != Driver::C, it.driver == Driver::Python)
        });
        for language in languages {
            let own =
                files.iter().filter(|file| language.extensions.contains(&paths::extension(file)));
            let sources: Vec<PathBuf> = own.map(|file| folder.join(file)).collect();
            if matches!(language.driver, Driver::Cpp | Driver::C) && !sources.is_empty() {
                return c::build(self, language, &sources);
            }
            if let Some(main) = main_among(&sources) {
                return source::build(self, main);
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
        Ok(self.installed(entry.path().join("run")).holding(entry))
    }

    fn installed(&self, path: PathBuf) -> Program {
        let name = paths::stem(&path);
        let is_python = name.starts_with("python") || name.starts_with("pypy");
        let mut language = None;
        if is_python || name == "java" {
            language = self.settings.languages.named(if is_python { "py" } else { "java" }).ok();
        }
        Program::installed(CommandLine::new(path), language)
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
