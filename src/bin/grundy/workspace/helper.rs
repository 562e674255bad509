//! `grundy add`: a starting generator, brute force, validator, checker or interactor.

use super::edit;
use super::root::Workspace;
use super::targets::CargoTargets;
use crate::cases::folder;
use crate::model::{Problem, Protocol, RuleFlags, TemplateLanguage};
use crate::util::{files, paths, text};
use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use std::path::PathBuf;

static STARTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/assets/helpers");

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Helper {
    #[value(name = "gen", alias = "generator")]
    Generator,
    Brute,
    Validator,
    Checker,
    Interactor,
}

impl Helper {
    /// The names that its file may have, the usual one first.
    fn stems(self) -> &'static [&'static str] {
        match self {
            Helper::Generator => &["gen", "generator"],
            Helper::Brute => &["brute"],
            Helper::Validator => &["validator"],
            Helper::Checker => &["checker"],
            Helper::Interactor => &["interactor"],
        }
    }
}

/// Writes the file, puts it to use, and gives its path.
pub fn add(
    workspace: &Workspace,
    problem: &Problem,
    helper: Helper,
    language: TemplateLanguage,
) -> Result<PathBuf> {
    problem.require_own()?;
    let _lock = workspace.lock()?;
    if let Some(file) = helper.stems().iter().find_map(|stem| folder::source_called(problem, stem))
    {
        bail!("{} exists, and will not be overwritten", text::shown(&file));
    }
    let path = problem.folder().join(helper.stems()[0]).with_extension(language.extension());
    let name = paths::name(&path);
    let keys = keys_for(problem, helper, &name)?;
    let start =
        STARTS.get_file(&name).with_context(|| format!("there is no template for {name}"))?;
    files::create(&path, start.contents())?;
    edit::set_keys(problem, &keys)?;
    CargoTargets::of(workspace).update(&toml::Table::new())?;
    Ok(path)
}

fn keys_for(problem: &Problem, helper: Helper, file: &str) -> Result<RuleFlags> {
    let manifest = &problem.manifest;
    let mut keys = RuleFlags::default();
    match helper {
        Helper::Checker => {
            ensure!(manifest.checker.is_none(), "{} has a checker already", problem.name);
            keys.checker = Some(file.to_owned());
        }
        Helper::Interactor => {
            ensure!(manifest.interactor.is_none(), "{} has an interactor already", problem.name);
            keys.interactor = Some(file.to_owned());
        }
        Helper::Generator | Helper::Brute | Helper::Validator => return Ok(keys),
    }
    if manifest.protocol == Some(Protocol::Kattis) {
        let has_other = manifest.checker.is_some() || manifest.interactor.is_some();
        ensure!(
            !has_other,
            "{} has a Kattis validator, which cannot work beside another kind",
            problem.name
        );
        keys.protocol = Some(Protocol::Testlib);
    }
    Ok(keys)
}
