//! `input.spec`, in a problem's folder.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::bounds::Bounds;
use super::spec::Spec;
use super::syntax;
use crate::model::{Origin, Problem};
use crate::util::digest::Digest;
use crate::util::{text, toml_file};

/// Starts the last line of a draft, by which it is told from one that has been edited.
const SIGNATURE: &str = "# A draft; once you edit it, it is never replaced. ";

pub struct Description {
    pub text: String,
    pub spec: Spec,
}

/// Beside a source that lies elsewhere, it has that source's name.
pub fn path(problem: &Problem) -> PathBuf {
    let own = problem.folder.join(&problem.name).with_extension("spec");
    if problem.origin == Origin::InPlace && own.exists() {
        own
    } else {
        problem.folder.join("input.spec")
    }
}

impl Description {
    pub fn parse(text: String) -> Result<Description> {
        let spec = syntax::parse(&text)?;
        Bounds::of(&spec)?;
        Ok(Description { text, spec })
    }

    /// `None` if the problem has none.
    pub fn of(problem: &Problem) -> Result<Option<Description>> {
        let path = path(problem);
        if !path.exists() {
            return Ok(None);
        }
        Description::parse(toml_file::load_settings(&path)?)
            .map(Some)
            .with_context(|| text::shown(&path))
    }

    pub fn required(problem: &Problem) -> Result<Description> {
        let missing = || {
            format!(
                "{0} has no input.spec; write one, or start with `grundy input draft {0}`",
                problem.name
            )
        };
        Description::of(problem)?.with_context(missing)
    }

    /// What its comments say was not read from the statement.
    pub fn unread(&self) -> Vec<&str> {
        self.text.lines().filter_map(|line| line.strip_prefix("# not read: ")).collect()
    }

    pub fn without_signature(&self) -> &str {
        self.text.split(SIGNATURE).next().unwrap_or_default()
    }
}

pub fn signed(text: &str) -> String {
    format!("{text}{SIGNATURE}{}\n", fingerprint(text))
}

/// Whether a person wrote or edited the problem's description.
pub fn is_users(problem: &Problem) -> Result<bool> {
    let path = path(problem);
    if !path.exists() {
        return Ok(false);
    }
    let text = toml_file::load_settings(&path)?;
    let is_untouched =
        text.split_once(SIGNATURE).is_some_and(|(draft, rest)| rest.trim() == fingerprint(draft));
    Ok(!is_untouched && !text.trim().is_empty())
}

/// It does not change with the kind of line break.
fn fingerprint(text: &str) -> String {
    Digest::of(text.lines()).as_str()[..8].to_owned()
}
