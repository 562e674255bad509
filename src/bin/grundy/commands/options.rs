//! Flags that several commands share.

use crate::bundle::{Effort, Layout, Shaping};
use crate::compile::Profile;
use crate::runner::Solution;
use std::path::PathBuf;

use serde_json::Value;

#[derive(clap::Args, serde::Serialize)]
pub struct SolutionOptions {
    /// Judge this source, built as a judge would
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// Judge this command line, split as a shell would split it
    #[arg(long, value_name = "CMD", conflicts_with = "debug")]
    command: Option<String>,
}

impl SolutionOptions {
    pub fn chosen(&self) -> Solution<'_> {
        self.command.as_deref().map_or(Solution::given(self.solution.as_deref()), Solution::Command)
    }
}

#[derive(clap::Args, serde::Serialize)]
pub struct BuildOptions {
    /// Build with overflow checks and assertions (C and C++: sanitizers)
    #[arg(long)]
    debug: bool,
}

impl BuildOptions {
    pub fn profile(&self) -> Profile {
        if self.debug { Profile::Checked } else { Profile::Local }
    }
}

#[derive(clap::Args)]
pub struct ShapingOptions {
    /// Drop the bundle's comments and blanks, and shorten its names
    #[arg(long)]
    minify: bool,
    /// Prune the bundle as deeply as can be, however long that takes
    #[arg(long)]
    prune: bool,
}

impl ShapingOptions {
    pub fn chosen(&self) -> Shaping {
        Shaping {
            layout: if self.minify { Layout::Minified } else { Layout::Readable },
            effort: if self.prune { Effort::Deepest } else { Effort::UntilItFits },
        }
    }
}

/// The words that give these flags again.
pub fn as_flags(flags: &impl serde::Serialize) -> anyhow::Result<Vec<String>> {
    let mut words = Vec::new();
    for (flag, value) in serde_json::to_value(flags)?.as_object().into_iter().flatten() {
        match value {
            Value::Null | Value::Bool(false) => {}
            Value::Bool(true) => words.push(format!("--{flag}")),
            Value::String(text) => words.extend([format!("--{flag}"), text.clone()]),
            number => words.extend([format!("--{flag}"), number.to_string()]),
        }
    }
    Ok(words)
}
