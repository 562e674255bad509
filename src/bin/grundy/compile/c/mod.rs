//! C and C++.
//!
//! Only the preprocessor knows which headers a source gets, so it runs every time, and its output
//! is the key of the build. That covers every include path, variable and wrapper script.

mod compiler;
mod headers;
mod precompiled;
mod preprocessed;
mod warnings;

pub use compiler::title_of;
pub use headers::Headers;

use super::builder::{Builder, Profile};
use super::failure::{self, CompileError};
use super::program::{Checks, Program, executable_in};
use crate::cache::{Artifact, Inputs};
use crate::model::{Driver, Language};
use crate::platform::{Job, Run};
use crate::util::digest::Digest;
use crate::util::{parallel, paths};
use anyhow::Result;
use compiler::Compiler;
use preprocessed::Preprocessed;
use std::fs;
use std::path::{Path, PathBuf};

const ATCODER_ADVICE: &str = "the AtCoder Library was not found. Get github.com/atcoder/ac-library, \
    and name the folder that holds `atcoder` in CPLUS_INCLUDE_PATH, or with cxxflags = \"-I FOLDER\" \
    under [package.metadata.grundy] in the workspace's Cargo.toml";

const READING_CHECK: &str = include_str!("../../../../assets/reading-check.cpp");
/// Contest programs leak on purpose. A failed assertion aborts, and only a trace shows from where.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:print_legend=0:handle_abort=1:print_stacktrace=1:allocator_may_return_null=1";
/// In an artifact: what the compiler said.
const LOG: &str = "log";

/// `sources` must not be empty.
pub fn build(builder: &Builder, language: &Language, sources: &[PathBuf]) -> Result<Program> {
    let is_checked = builder.profile == Profile::Checked;
    let mut sources = sources.to_vec();
    let mut _reading_check = None;
    if is_checked && language.driver == Driver::Cpp {
        let (path, entry) = builder.cache.file("reading-check.cpp", READING_CHECK.as_bytes())?;
        sources.push(path);
        _reading_check = Some(entry);
    }
    let build =
        Build { builder, compiler: Compiler::new(builder, language.driver)?, sources: &sources };
    let (artifact, standard) = build.in_some_standard()?;
    let said = fs::read_to_string(artifact.entry.path().join(LOG)).unwrap_or_default();

    let mut program = Program::native(artifact, language);
    if is_checked {
        program.checks = Checks::Sanitizers;
        program.command = program.command.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        program.command = program.command.env("UBSAN_OPTIONS", "print_stacktrace=1");
    }
    let usual = title_of(&build.compiler.standards[0]);
    let used = title_of(&standard);
    if used != usual {
        let at_site = compiler::standards_at(builder, builder.site, language.driver)?;
        let is_at_site = at_site.iter().any(|standard| title_of(standard) == used);
        program.notes.push(builder.advice_on_version(&usual, &used, is_at_site));
    }
    if language.driver == Driver::Cpp {
        program.version = used.to_lowercase();
    }
    let own_files = [&program.sources, &sources[..1]].concat();
    program.notes.extend(warnings::among(&said, &own_files, build.compiler.shows_all_warnings()));
    Ok(program)
}

struct Build<'a> {
    builder: &'a Builder<'a>,
    compiler: Compiler,
    sources: &'a [PathBuf],
}

impl Build<'_> {
    /// Builds in the usual standard, or else in the first other one that accepts the source.
    fn in_some_standard(&self) -> Result<(Artifact, String)> {
        let cache = self.builder.cache;
        let usual = &self.compiler.standards[0];
        let others = &self.compiler.standards[1..];
        let preprocessed = self.preprocess(usual);
        // Which standard this very text needs is kept, to spare the failing build next time.
        let memo = preprocessed
            .as_ref()
            .ok()
            .map(|text| Digest::of([&text.digest, &Digest::of(&self.compiler.standards)]));
        if let Some(entry) = memo.as_ref().and_then(|key| cache.get(key)) {
            let standard = fs::read_to_string(entry.path().join("standard"))?;
            return Ok((self.compile(&standard, &self.preprocess(&standard)?)?, standard));
        }
        let error = match preprocessed.and_then(|text| self.compile(usual, &text)) {
            Ok(artifact) => return Ok((artifact, usual.clone())),
            Err(error) if error.is::<CompileError>() => error,
            Err(error) => return Err(error),
        };
        let Some(standard) = self.first_that_accepts(others)? else {
            return Err(with_advice(error));
        };
        let artifact = match self.compile(standard, &self.preprocess(standard)?) {
            Err(other) if other.is::<CompileError>() => return Err(error),
            built => built?,
        };
        if let Some(key) = memo {
            cache.get_or_fill(&key, |folder| Ok(fs::write(folder.join("standard"), standard)?))?;
        }
        Ok((artifact, standard.clone()))
    }

    fn first_that_accepts<'s>(&self, standards: &'s [String]) -> Result<Option<&'s String>> {
        let accepts = parallel::try_map(standards.iter(), parallel::cores(), |standard| {
            let command = self.compiler.command(standard, self.sources);
            Ok(Job::tool(command.args(["-fsyntax-only", "-Wfatal-errors"])).run()?.succeeded())
        })?;
        Ok(accepts.iter().position(|&accepts| accepts).map(|index| &standards[index]))
    }

    fn preprocess(&self, standard: &str) -> Result<Preprocessed> {
        let command = self.compiler.command(standard, self.sources);
        let (run, preprocessed) = Preprocessed::run(self.builder.cache, command)?;
        self.require_success(&run, standard)?;
        if let Some(record) = self.builder.imitated()? {
            preprocessed.require_nothing_refused(&record)?;
            self.compiler.require_judges_headers(self.builder, &preprocessed)?;
        }
        Ok(preprocessed)
    }

    fn compile(&self, standard: &str, preprocessed: &Preprocessed) -> Result<Artifact> {
        let mut command = self.compiler.command(standard, self.sources);
        let recipe = format!("{:?} {:?} {command:?}", self.compiler.identity, preprocessed.digest);
        let mut artifact = self.builder.cache.tracked(Digest::of([recipe]), |folder| {
            let mut precompiled = None;
            if self.builder.profile == Profile::Local {
                let cache = self.builder.cache;
                precompiled = precompiled::find(cache, &self.compiler, standard, preprocessed)?;
            }
            if let Some(entry) = &precompiled {
                command = command.arg_with_path("-I", entry.path());
            }
            command = command.args(self.compiler.linker_flags).arg("-lm");
            let run = Job::tool(command.arg("-o").arg(executable_in(folder))).run()?;
            self.require_success(&run, standard)?;
            fs::write(folder.join(LOG), run.stderr_text())?;
            // The key covers the headers too, but one may have been saved since it was made.
            if preprocessed.is_outdated(self.sources) {
                return Ok(Inputs::Unknown);
            }
            Ok(Inputs::Paths(self.compiler.linked_files()))
        })?;
        let own = preprocessed.inclusions().into_iter().filter(|inclusion| !inclusion.is_system);
        artifact.inputs.extend(own.flat_map(|inclusion| std::path::absolute(inclusion.file)));
        Ok(artifact)
    }

    fn require_success(&self, run: &Run, standard: &str) -> Result<()> {
        if run.succeeded() {
            return Ok(());
        }
        let message = Preprocessed::without_settings(&run.stderr_text());
        Err(failure::blame(&run.ending, message, || self.build_trivial(standard)))
    }

    fn build_trivial(&self, standard: &str) -> Result<Run> {
        let folder = self.builder.cache.draft()?;
        let source = Path::new("trivial").with_extension(paths::extension(&self.sources[0]));
        let source = folder.path().join(source);
        fs::write(&source, "int main() { return 0; }\n")?;
        let command = self.compiler.command(standard, &[source]);
        Job::tool(command.arg("-o").arg(executable_in(folder.path()))).run()
    }
}

/// Adds advice if the line at fault includes a well-known header that is missing.
fn with_advice(error: anyhow::Error) -> anyhow::Error {
    let message = error.to_string();
    let includes =
        |header: &str| message.lines().any(|line| line.contains("| #") && line.contains(header));
    if includes("atcoder/") {
        anyhow::anyhow!("{ATCODER_ADVICE}\n{message}")
    } else if includes("testlib.h") {
        CompileError(format!("it needs testlib.h; put that file beside it\n{message}")).into()
    } else {
        error
    }
}
