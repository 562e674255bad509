//! Languages that are built by their `build` and `run` lines.
//!
//! The source is copied into a folder of its own, as at a judge, so the compiler leaves nothing
//! among the user's files.

use super::builder::{Builder, Profile};
use super::failure::CompileError;
use super::places::Places;
use super::program::{Program, executable_in};
use crate::cache::{Artifact, Inputs};
use crate::model::{Language, Options, Toolchain};
use crate::platform::{CommandLine, Ending, Job};
use crate::util::digest::Digest;
use crate::util::{paths, text};
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// A file's name and its content.
type Copy = (String, Vec<u8>);

/// The first of `sources` is the solution, and the others are a grader's.
pub fn build(builder: &Builder, language: &Language, sources: &[PathBuf]) -> Result<Program> {
    let options = builder.options(language);
    let mut toolchains = language.toolchains();
    toolchains.sort_by_key(|toolchain| Some(first_word(toolchain)) != options.toolchain);
    let mut first_trouble = None;
    for toolchain in &toolchains {
        match (Build { builder, language, toolchain, options: &options }).program(sources) {
            Err(error) if !error.is::<CompileError>() => {
                first_trouble = first_trouble.or(Some(error))
            }
            outcome => return outcome,
        }
    }
    Err(first_trouble.context("the language has no toolchain")?)
}

/// What the first toolchain that is there says of its version.
pub fn version(language: &Language) -> Result<String> {
    let is_there = |toolchain: &&Toolchain| which::which(first_word(toolchain)).is_ok();
    let toolchains = language.toolchains();
    let toolchain = toolchains.iter().find(is_there).unwrap_or(&toolchains[0]);
    let path = locate(&first_word(toolchain), language)?;
    let words = text::split_words(toolchain.version.as_deref().unwrap_or_default())?;
    let Some((name, arguments)) = words.split_first() else {
        return Ok(path.display().to_string());
    };
    let mut command = CommandLine::new(locate(name, language)?).args(arguments);
    for (name, value) in &language.environment {
        command = command.env(name, value);
    }
    let said = Job::tool(command).run_to_success(name)?.stderr_text();
    Ok(format!("{name}: {}", said.lines().last().unwrap_or_default().trim_start_matches("info: ")))
}

fn first_word(toolchain: &Toolchain) -> String {
    let words = text::split_words(toolchain.build.as_ref().unwrap_or(&toolchain.run));
    words.unwrap_or_default().into_iter().next().unwrap_or_default()
}

fn locate(name: &str, language: &Language) -> Result<PathBuf> {
    let missing = || format!("`{name}` was not found; {}", language.install);
    Ok(std::path::absolute(which::which(name).ok().with_context(missing)?)?)
}

struct Build<'a> {
    builder: &'a Builder<'a>,
    language: &'a Language,
    toolchain: &'a Toolchain,
    options: &'a Options,
}

impl Build<'_> {
    fn program(&self, sources: &[PathBuf]) -> Result<Program> {
        let mut copies = Vec::new();
        for source in sources {
            let content = text::read_bytes(source);
            copies.push((paths::name(source), content.with_context(|| text::shown(source))?));
        }
        if let [(name, _)] = &mut copies[..] {
            *name = format!("{}.{}", self.language.saved_as, paths::extension(&sources[0]));
        }
        let artifact =
            self.artifact(&copies).map_err(|error| self.blame(error, &copies, sources))?;
        let folder = artifact.entry.path().to_owned();
        // A grader is the program, and imports the solution.
        let entry = &copies[copies.len().min(2) - 1..][..1];
        let mut command = self.command(&self.toolchain.run, &folder, entry)?;
        if self.builder.profile.defines_local() {
            command = command.env("LOCAL", "1");
        }
        let mut program = Program::built(artifact, command, self.language);
        program.file_name = copies[0].0.clone();
        program.sources = sources.to_vec();
        program.places =
            Some(Places { built: folder.join(&copies[0].0), originals: sources.to_vec() });
        Ok(program)
    }

    fn artifact(&self, copies: &[Copy]) -> Result<Artifact> {
        let build = |folder: &Path| -> Result<Option<CommandLine>> {
            let Some(line) = &self.toolchain.build else { return Ok(None) };
            let mut command = self.command(line, folder, copies)?;
            if self.builder.profile == Profile::Checked {
                command = command.args(&self.toolchain.checked_flags);
            }
            Ok(Some(command.in_folder(folder)))
        };
        let command = build(Path::new(""))?;
        let compiler =
            command.as_ref().and_then(|it| fs::metadata(&it.program).ok()?.modified().ok());
        let recipe = format!("{command:?} {compiler:?} {:?}", self.support_files());
        let mut parts = vec![recipe.as_bytes()];
        for (name, content) in copies {
            parts.extend([name.as_bytes(), content]);
        }
        self.builder.cache.tracked(Digest::of(parts), |folder| {
            for (name, content) in self.support_files().iter().chain(copies) {
                fs::write(folder.join(name), content)?;
            }
            let Some(command) = build(folder)? else { return Ok(Inputs::Paths(Vec::new())) };
            let run = Job::tool(command).run()?;
            let said = run.stderr_text().replace(&*folder.join("").to_string_lossy(), "");
            match run.ending {
                Ending::Exited(0) => Ok(Inputs::Paths(Vec::new())),
                Ending::Exited(_) => bail!(CompileError(said)),
                Ending::Exceeded(_) => bail!(CompileError(format!("the compiler {}", run.ending))),
                Ending::Killed(_) => bail!("the compiler cannot run: it {}\n{said}", run.ending),
            }
        })
    }

    /// The source is not at fault if the language's blank does not build either.
    fn blame(&self, error: anyhow::Error, copies: &[Copy], sources: &[PathBuf]) -> anyhow::Error {
        let Some(CompileError(message)) = error.downcast_ref() else { return error };
        let name = &copies[0].0;
        if let Some(blank) = super::blanks::ordinary(self.language)
            && let Err(trouble) = self.artifact(&[(name.clone(), blank.into())])
        {
            return anyhow::anyhow!(
                "the compiler cannot run: {trouble:#}\n{}",
                self.language.install
            );
        }
        let message = message.replace(&format!("./{name}"), name);
        CompileError(message.replace(name, &text::shown(&sources[0]))).into()
    }

    fn defines(&self) -> String {
        // Never empty, since a compiler would take the next word for the list.
        [&["RELEASE".to_owned()], &self.options.defines[..]].concat().join(";")
    }

    fn support_files(&self) -> Vec<Copy> {
        let mut files = Vec::new();
        for (name, text) in &self.language.files {
            files.push((
                paths::name(Path::new(name)),
                text.replace("{defines}", &self.defines()).into(),
            ));
        }
        files
    }

    /// A word that holds `{source}` is there once for each source.
    fn command(&self, line: &str, folder: &Path, sources: &[Copy]) -> Result<CommandLine> {
        let program = executable_in(folder);
        let defines = self.defines();
        let mut words: Vec<OsString> = Vec::new();
        for word in text::split_words(line)? {
            let times = if word.contains("{source}") { sources.len() } else { 1 };
            for (name, _) in &sources[..times] {
                let source = folder.join(name);
                let values = [
                    ("{source}", source.as_os_str()),
                    ("{program}", program.as_os_str()),
                    ("{folder}", folder.as_os_str()),
                    ("{defines}", defines.as_ref()),
                ];
                words.push(text::filled(&word, &values));
            }
        }
        let (first, arguments) = words.split_first().context("its `build` line is empty")?;
        let name = first.to_string_lossy();
        let path = if line.trim_start().starts_with('{') {
            first.into()
        } else if name.contains(std::path::is_separator) {
            locate(&self.builder.root.join(first).to_string_lossy(), self.language)?
        } else {
            locate(&name, self.language)?
        };
        let mut command = CommandLine::new(path).args(arguments);
        for (name, value) in &self.language.environment {
            command = command.env(name, value);
        }
        Ok(command)
    }
}
