//! The compiler's command line, for a profile.

use super::super::builder::{Builder, Profile};
use crate::cache::Entry;
use crate::model::{Driver, Site};
use crate::platform::{self, CommandLine, tools};
use crate::util::digest::Digest;
use crate::util::{files, text};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const SANITIZERS: [&str; 4] =
    ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];
/// Those that GCC and Clang both know, of the warnings that nearly always mean a bug.
const WARNINGS: [&str; 4] = ["-Wreturn-type", "-Wuninitialized", "-Wformat", "-Warray-bounds"];
const ALL_HEADERS: &str = include_str!("../../../../assets/stdc++.h");
/// The flags that take a path, joined to them or as the next word.
const PATH_FLAGS: [&str; 6] = ["-I", "-isystem", "-iquote", "-idirafter", "-include", "-L"];
const PATH_VARIABLES: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];

pub struct Compiler {
    pub driver: Driver,
    pub identity: Digest,
    pub is_gcc: bool,
    pub linker_flags: &'static [&'static str],
    /// Never empty. The usual one is first.
    pub standards: Vec<String>,
    /// The compiler and grundy's own flags.
    start: CommandLine,
    /// These come last, so that they override ours, and so that `-l` follows the sources.
    user_flags: Vec<String>,
    /// Holds the AtCoder Library, for a judge that has it.
    pub atcoder_library: Option<Entry>,
    /// Holds `<bits/stdc++.h>`, for a standard library that lacks it.
    _all_headers: Entry,
}

impl Compiler {
    /// Without the AtCoder Library, which is found by asking a compiler.
    pub fn bare(builder: &Builder, driver: Driver) -> Result<Compiler> {
        let is_c = driver == Driver::C;
        let tool = if is_c { tools::CC.find()? } else { tools::CXX.find()? };
        let record = builder.imitated()?;
        // In `ccache g++ -Wall`, the flags start at the first dash.
        let flags_start = tool.arguments.iter().position(|word| word.starts_with('-'));
        let (wrapped, own_flags) =
            tool.arguments.split_at(flags_start.unwrap_or(tool.arguments.len()));
        let mut start = CommandLine::new(&tool.path).args(wrapped).arg("-pipe");
        let is_gcc = tool.version.contains("Free Software Foundation");
        start = start.args(WARNINGS).arg(match builder.profile {
            Profile::Debugger => "-g",
            // The sanitizers find as much, and it builds in half the time.
            Profile::Checked => "-O1",
            Profile::Local | Profile::Helper | Profile::AsAtSite => "-O2",
        });
        if is_gcc {
            start = start.arg("-Wmaybe-uninitialized");
        }
        let all_headers = builder.cache.get_or_fill(&Digest::of([ALL_HEADERS]), |folder| {
            files::create(&folder.join("bits/stdc++.h"), ALL_HEADERS.as_bytes())
        })?;
        start = start.arg("-idirafter").arg(all_headers.path());
        if let Some(grader) = &builder.grader {
            for folder in grader.folders()? {
                start = start.arg_with_path("-I", &folder);
            }
        }
        if builder.profile.defines_local() {
            start = start.arg("-DLOCAL");
        }
        if builder.profile == Profile::Checked {
            start = start.args(SANITIZERS);
        }

        let mut user_flags = Vec::new();
        if let Some(record) = &record {
            start = start.args(&record.c_flags).without_env(&PATH_VARIABLES);
            if is_gcc && !is_c {
                start = start.args(&record.cpp_flags);
            }
        } else {
            let settings = builder.settings;
            let (stored, variable) =
                if is_c { (&settings.cflags, "CFLAGS") } else { (&settings.cxxflags, "CXXFLAGS") };
            user_flags.extend_from_slice(own_flags);
            user_flags.extend(anchored(&stored.0, builder.root));
            let given = std::env::var(variable).unwrap_or_default();
            user_flags.extend(text::split_words(&given).context(variable)?);
        }

        let mut standards = standards_to_try(builder, driver)?;
        if user_flags.iter().any(|flag| flag.starts_with("-std=")) {
            standards.truncate(1);
        }
        Ok(Compiler {
            driver,
            identity: tool.identity.clone(),
            linker_flags: platform::linker_flags(tool),
            is_gcc,
            standards,
            start,
            user_flags,
            atcoder_library: None,
            _all_headers: all_headers,
        })
    }

    pub fn command(&self, standard: &str, sources: &[PathBuf]) -> CommandLine {
        let kind = if self.driver == Driver::C { "-xc" } else { "-xc++" };
        self.command_on(kind, standard, sources)
    }

    /// `kind` is the flag that says what the files hold.
    pub fn command_on(&self, kind: &str, standard: &str, files: &[PathBuf]) -> CommandLine {
        let mut command = self.start.clone().arg(format!("-std={standard}")).arg(kind).args(files);
        if let Some(entry) = &self.atcoder_library {
            command = command.arg_with_path("-I", entry.path());
        }
        if self.user_flags.iter().any(|flag| Path::new(flag).is_file()) {
            command = command.arg("-xnone");
        }
        command.args(&self.user_flags)
    }

    /// Whether the user has asked for warnings of their own.
    pub fn shows_all_warnings(&self) -> bool {
        let asks = |flag: &str| {
            flag.starts_with("-W") && !flag.starts_with("-Wno-") && !flag.contains(',')
        };
        self.user_flags.iter().any(|flag| asks(flag) || flag == "-pedantic")
    }

    /// The objects and libraries that the user's flags may bring in.
    pub fn linked_files(&self) -> Vec<PathBuf> {
        let variable = std::env::var_os("LIBRARY_PATH").unwrap_or_default();
        let mut folders: Vec<PathBuf> = std::env::split_paths(&variable).collect();
        for flag in &self.user_flags {
            folders.push(flag.strip_prefix("-L").unwrap_or(flag).into());
        }
        folders.retain(|folder| folder.is_dir());
        let mut files = Vec::new();
        for flag in &self.user_flags {
            match flag.strip_prefix("-l") {
                Some(name) => {
                    files.extend(folders.iter().map(|it| it.join(format!("lib{name}.a"))))
                }
                None if Path::new(flag).is_file() => files.push(flag.into()),
                None => {}
            }
        }
        files.iter().flat_map(std::path::absolute).collect()
    }
}

/// The flags, with their paths starting from `root` and not from the current folder.
fn anchored(flags: &[String], root: &Path) -> Vec<String> {
    let mut anchored = Vec::new();
    let mut words = flags.iter();
    while let Some(word) = words.next() {
        let Some(flag) = PATH_FLAGS.iter().find(|flag| word.starts_with(**flag)) else {
            anchored.push(word.clone());
            continue;
        };
        let path = match &word[flag.len()..] {
            "" => words.next().map_or("", String::as_str),
            joined => joined,
        };
        // `-include` may also name a header on the include path.
        let is_ours = *flag != "-include" || root.join(path).exists();
        let path = if is_ours { root.join(path) } else { path.into() };
        anchored.extend([flag.to_string(), path.to_string_lossy().into_owned()]);
    }
    anchored
}

/// The judge's own. At home they have GNU's extensions, and the other usual ones follow them.
fn standards_to_try(builder: &Builder, driver: Driver) -> Result<Vec<String>> {
    let site = if builder.profile == Profile::Helper { Site::Generic } else { builder.site };
    let own = standards_at(builder, site, driver)?;
    if builder.profile == Profile::AsAtSite {
        return Ok(own);
    }
    let mut standards = Vec::new();
    for standard in [own, standards_at(builder, Site::Generic, driver)?].concat() {
        let extended =
            standard.strip_prefix('c').map_or(standard.clone(), |rest| format!("gnu{rest}"));
        if !standards.contains(&extended) {
            standards.push(extended);
        }
    }
    Ok(standards)
}

pub fn standards_at(builder: &Builder, site: Site, driver: Driver) -> Result<Vec<String>> {
    let record = builder.record(site)?;
    Ok(if driver == Driver::C { record.c_standards } else { record.cpp_standards })
}

/// "C++23" for `gnu++2b`.
pub fn title_of(standard: &str) -> String {
    let rest = standard.trim_start_matches("gnu").trim_start_matches('c');
    format!("C{}", rest.replace("2b", "23").replace("2x", "23").replace("2a", "20"))
}
