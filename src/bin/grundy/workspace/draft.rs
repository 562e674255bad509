//! A problem that is about to join a workspace.

use super::provenance::Provenance;
use crate::cases::layout;
use crate::cases::layout::NO_ANSWER_TEXT;
use crate::model::{Answer, Case, Manifest, Problem};
use crate::platform::{self, interrupt};
use crate::util::{files, paths, text};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub enum Content {
    Text(String),
    Script(String),
    Copy(PathBuf),
}

/// Files, by their paths in a folder.
pub type Contents = Vec<(PathBuf, Content)>;

impl Content {
    /// `folder` is a draft, which no one else sees.
    pub fn write(&self, folder: &Path, name: &Path) -> Result<()> {
        interrupt::check()?;
        let inside =
            paths::within(name).with_context(|| format!("{name:?} leads outside the workspace"))?;
        let path = folder.join(inside);
        ensure!(!path.exists(), "two files are called {}", name.display());
        match self {
            Content::Text(text) => files::create(&path, text.as_bytes()),
            Content::Script(text) => {
                files::create(&path, text.as_bytes())?;
                Ok(platform::make_executable(&path)?)
            }
            Content::Copy(source) => files::copy(source, &path),
        }
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        match self {
            Content::Text(text) | Content::Script(text) => Ok(text.clone().into_bytes()),
            Content::Copy(source) => {
                fs::read(source).with_context(|| format!("cannot read {}", text::shown(source)))
            }
        }
    }
}

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub manifest: Manifest,
    /// `None` unless it is imported.
    pub provenance: Option<Provenance>,
    /// Its name and its content. Without one, the problem gets a blank solution.
    pub solution: Option<(PathBuf, Content)>,
    /// The other files of its folder.
    pub files: Contents,
    pub cases: Contents,
    /// What its solution needs in `Cargo.toml`.
    pub crates: toml::Table,
    /// What the user should know about it now.
    pub notes: Vec<String>,
}

pub struct Added {
    pub problem: Problem,
    /// Whether it was there already.
    pub is_refreshed: bool,
    pub notes: Vec<String>,
}

impl Draft {
    pub fn new(name: &str) -> Draft {
        Draft { name: name.to_owned(), ..Draft::default() }
    }

    pub fn add_case(&mut self, name: &str, input: Content, answer: Option<Content>) {
        self.cases.push((format!("{name}.in").into(), input));
        if let Some(answer) = answer {
            self.cases.push((format!("{name}.ans").into(), answer));
        }
    }

    /// Stores that the case has no answer.
    pub fn mark_unanswered(&mut self, name: &str) {
        let mark = format!("{name}.{}", layout::NO_ANSWER);
        self.cases.push((mark.into(), Content::Text(NO_ANSWER_TEXT.to_owned())));
    }

    pub fn copy_case(&mut self, case: Case) {
        if case.answer == Answer::Unknown {
            self.mark_unanswered(&case.name);
        }
        let answer = case.answer.file().map(|file| Content::Copy(file.to_owned()));
        self.add_case(&case.name, Content::Copy(case.input), answer);
    }

    /// Copies a file or a folder into the problem's folder.
    pub fn copy(&mut self, from: &Path, to: &Path) -> Result<()> {
        if from.is_dir() {
            for file in files::under(from)? {
                self.copy(&from.join(&file), &to.join(&file))?;
            }
            return Ok(());
        }
        ensure!(from.is_file(), "there is no file {}", text::shown(from));
        self.files.retain(|(name, _)| name != to);
        self.files.push((to.to_owned(), Content::Copy(from.to_owned())));
        Ok(())
    }

    /// Records what its judge does and grundy does not.
    pub fn lacks(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.manifest.unsupported.contains(&what) {
            self.manifest.unsupported.push(what);
        }
    }
}

/// Fails unless the name can be a folder, a file and a cargo target.
pub fn require_plain(name: &str) -> Result<()> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    ensure!(
        is_plain && name.len() <= 100,
        "{name:?} will not do as a name; use up to 100 letters, digits, - and _"
    );
    ensure!(!is_device(name), "Windows does not allow a file called {name}");
    Ok(())
}

/// Whether cargo or Windows keeps the name for itself.
pub fn is_reserved(name: &str) -> bool {
    ["build", "deps", "examples", "incremental"].contains(&name) || is_device(name)
}

fn is_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let number = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&name.as_str())
        || number.is_some_and(|number| {
            number.chars().count() == 1 && number.starts_with(char::is_numeric)
        })
}
