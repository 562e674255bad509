//! One run of `rustc`, and what it says.

use super::super::failure::{self, CompileError};
use crate::cache::Inputs;
use crate::platform::{CommandLine, Job, tools};
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const LOG: &str = "diagnostics";

/// The errors for which the compiler refused a source.
pub struct Refusal {
    pub errors: Vec<Diagnostic>,
    pub message: String,
}

impl From<Refusal> for anyhow::Error {
    fn from(refusal: Refusal) -> Self {
        CompileError(refusal.message).into()
    }
}

/// Compiles into the folder. Gives `None` if all is well, and fails if the compiler cannot run.
pub fn run(command: CommandLine, folder: &Path) -> Result<Option<Refusal>> {
    let log = folder.join(LOG);
    let command = command.args(["--error-format=json", "--out-dir"]).arg(folder);
    let run = Job { stderr: Some(log.as_path().into()), ..Job::tool(command) }.run()?;
    if run.succeeded() {
        return Ok(None);
    }
    let mut refusal = Refusal { errors: Vec::new(), message: String::new() };
    for line in String::from_utf8_lossy(&fs::read(log)?).lines() {
        let Ok(diagnostic) = serde_json::from_str::<Diagnostic>(line) else {
            refusal.message += &format!("{line}\n");
            continue;
        };
        refusal.message += diagnostic.rendered.as_deref().unwrap_or_default();
        if diagnostic.level == DiagnosticLevel::Error {
            refusal.errors.push(diagnostic);
        }
    }
    refusal.message.truncate(refusal.message.trim_end().len());
    if refusal.errors.iter().any(|error| !error.spans.is_empty()) {
        return Ok(Some(refusal));
    }
    let blamed = failure::blame(&run.ending, refusal.message, || {
        let trivial = folder.join("trivial.rs");
        fs::write(&trivial, "fn main() {}")?;
        Job::tool(tools::RUSTC.find()?.command().arg("--out-dir").arg(folder).arg(trivial)).run()
    });
    let CompileError(message) = blamed.downcast()?;
    Ok(Some(Refusal { errors: refusal.errors, message }))
}

/// Those of a run into this folder.
pub fn warnings(folder: &Path) -> Result<Vec<Diagnostic>> {
    let log = fs::read_to_string(folder.join(LOG))?;
    Ok(log.lines().flat_map(serde_json::from_str).collect())
}

pub fn in_one_line(warning: &Diagnostic) -> Option<String> {
    let span = warning.spans.iter().find(|span| span.is_primary)?;
    let file = crate::util::text::shown(Path::new(&span.file_name));
    Some(format!(
        "warning at {file}:{}:{}: {}",
        span.line_start, span.column_start, warning.message
    ))
}

/// What the compiler read, from the `.d` file that it left. The variables in `given` were set by us.
pub fn inputs(folder: &Path, crate_name: &str, given: &BTreeMap<String, String>) -> Result<Inputs> {
    let listing = fs::read(folder.join(format!("{crate_name}.d")))?;
    let mut paths = Vec::new();
    for line in String::from_utf8_lossy(&listing).lines() {
        if let Some(variable) = line.strip_prefix("# env-dep:") {
            if !given.contains_key(variable.split('=').next().unwrap_or_default()) {
                return Ok(Inputs::Unknown);
            }
        } else if let Some(file) = line.strip_suffix(':') {
            // Each file that was read has a rule of its own, with nothing after the colon.
            paths.push(PathBuf::from(file.replace("\\ ", " ")));
        }
    }
    Ok(Inputs::Paths(paths))
}
