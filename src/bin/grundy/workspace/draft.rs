//! A problem that is about to join a workspace.

use super::{Blank, cargo, cases};
use crate::platform::{self, interrupt};
use crate::problem::{Case, Manifest, Problem, Workspace};
use crate::{archive, files, text};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

pub enum Content {
    Text(String),
    Script(String),
    Copy(PathBuf),
}

impl Content {
    pub(super) fn write(&self, folder: &Path, name: &Path) -> Result<()> {
        interrupt::check()?;
        let inside = archive::within(name)
            .with_context(|| format!("{name:?} leads outside the workspace"))?;
        let path = folder.join(inside);
        ensure!(!path.exists(), "two files are called {}", name.display());
        match self {
            Content::Text(text) => files::create(&path, text.as_bytes()),
            Content::Script(text) => files::create(&path, text.as_bytes())
                .and_then(|()| Ok(platform::make_executable(&path)?)),
            Content::Copy(source) => files::copy(source, &path),
        }
    }
}

pub struct Draft {
    pub name: String,
    pub manifest: DocumentMut,
    /// For its folder. Unless one is a `main`, it gets a blank solution.
    pub files: Vec<(PathBuf, Content)>,
    pub cases: Vec<(PathBuf, Content)>,
    /// What its solution needs in `Cargo.toml`.
    pub crates: toml::Table,
    /// What the user should know about it.
    pub notes: Vec<String>,
}

pub struct Added {
    pub problem: Problem,
    /// Whether it was there already, so that only its cases changed.
    pub is_refreshed: bool,
    pub notes: Vec<String>,
}

/// Fails unless the name can be a folder, a file and a cargo target.
pub fn require_plain(name: &str) -> Result<()> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    ensure!(
        is_plain && name.len() <= 100,
        "{name:?} will not do as a name; use up to 100 letters, digits, - and _"
    );
    Ok(())
}

fn is_reserved(name: &str) -> bool {
    ["build", "deps", "examples", "incremental"].contains(&name)
}

impl Draft {
    pub fn new(name: &str) -> Draft {
        let mut manifest = DocumentMut::new();
        manifest["format"] = 1.into();
        let (files, cases, notes) = Default::default();
        Draft { name: name.to_owned(), manifest, files, cases, crates: toml::Table::new(), notes }
    }

    pub fn set(&mut self, key: &str, value: impl Into<toml_edit::Value>) {
        self.manifest[key] = Item::Value(value.into());
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.manifest.get(key)?.as_str()
    }

    pub fn add_case(&mut self, name: &str, input: Content, answer: Option<Content>) {
        self.cases.push((format!("{name}.in").into(), input));
        self.cases.extend(answer.map(|answer| (format!("{name}.ans").into(), answer)));
    }

    pub fn copy_case(&mut self, name: &str, case: Case) {
        self.add_case(name, Content::Copy(case.input), case.answer.map(Content::Copy));
    }

    /// Adds it under its name, which must be free.
    pub fn add(self, workspace: &Workspace, lang: Option<Blank>) -> Result<Added> {
        let _turn = lock(workspace)?;
        let folder = workspace.root.join("problems").join(&self.name);
        require_plain(&self.name)?;
        ensure!(!is_reserved(&self.name), "cargo does not allow a binary called {}", self.name);
        ensure!(!folder.exists(), "{} exists, and will not be overwritten", text::shown(&folder));
        self.create(workspace, lang)
    }

    /// Adds it under its name or one like it; or, if it has been imported before, refreshes its
    /// cases and keeps everything else.
    pub fn import(mut self, workspace: &Workspace, lang: Option<Blank>) -> Result<Added> {
        let _turn = lock(workspace)?;
        require_plain(&self.name)?;
        let (wanted, mut count) = (self.name.clone(), 1);
        while workspace.root.join("problems").join(&self.name).exists() || is_reserved(&self.name) {
            let there =
                workspace.has(&self.name).then(|| workspace.problem(&self.name)).transpose()?;
            let is_same = |it: &Problem| {
                it.manifest
                    .source
                    .as_deref()
                    .is_none_or(|source| Some(source) == self.text("source"))
            };
            if let Some(problem) = there.filter(|it| is_same(it) && it.manifest.catalogue.is_none())
            {
                self.write_cases(&problem.cases_folder())?;
                cargo::register(workspace, &self.name, &self.crates)?;
                return Ok(Added { problem, is_refreshed: true, notes: self.notes });
            }
            count += 1;
            self.name = format!("{wanted}-{count}");
        }
        self.create(workspace, lang)
    }

    fn create(mut self, workspace: &Workspace, lang: Option<Blank>) -> Result<Added> {
        let draft = files::draft_folder(&workspace.root.join("problems"))?;
        let text = self.manifest.to_string();
        let manifest: Manifest =
            crate::problem::parse_toml(&text, &Path::new(&self.name).join("problem.toml"))?;
        let problem = Problem {
            name: self.name.clone(),
            manifest,
            workspace: workspace.clone(),
            original: None,
        };
        self.files.push(("problem.toml".into(), Content::Text(text)));
        if !self.files.iter().any(|(name, _)| name.with_extension("") == Path::new("main")) {
            let blank = lang.or(workspace.settings.lang).unwrap_or_default();
            let text = blank.filled(workspace, problem.title(), problem.url())?;
            self.files.push((blank.file_name().into(), Content::Text(text)));
        }
        self.files.iter().try_for_each(|(name, content)| content.write(draft.path(), name))?;
        self.write_cases(&problem.cases_folder())?;
        files::publish(draft, &problem.folder())?;
        cargo::register(workspace, &self.name, &self.crates)?;
        Ok(Added { problem, is_refreshed: false, notes: self.notes })
    }

    fn write_cases(&mut self, folder: &Path) -> Result<()> {
        if self.cases.is_empty() {
            return Ok(fs::create_dir_all(folder)?);
        }
        let put_aside = cases::refresh(folder, &self.cases)?;
        self.notes.extend(
            put_aside.iter().map(|file| format!("your version is kept as {}", text::shown(file))),
        );
        Ok(())
    }
}

/// Makes commands that add problems take turns.
fn lock(workspace: &Workspace) -> Result<File> {
    let root = File::open(&workspace.root)?;
    root.lock()?;
    Ok(root)
}
