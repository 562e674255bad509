//! `grundy add`: a starting generator, brute force, validator, checker or interactor.

use super::edit;
use super::root::Workspace;
use super::targets::CargoTargets;
use crate::cases::folder;
use crate::compile::blanks;
use crate::model::{Language, Problem, Protocol, RuleFlags};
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
    asked: Option<&str>,
    passes: Option<u8>,
) -> Result<PathBuf> {
    problem.require_own()?;
    let _lock = workspace.lock()?;
    if let Some(file) = helper.stems().iter().find_map(|stem| folder::source_called(problem, stem))
    {
        bail!("{} exists, and will not be overwritten", text::shown(&file));
    }
    let is_judge = matches!(helper, Helper::Checker | Helper::Interactor);
    ensure!(passes.is_none() || is_judge, "--passes goes with a checker or an interactor");
    let has_passes = passes.is_some() || problem.manifest.passes.is_some();
    let stem = if has_passes && helper == Helper::Checker { "passes" } else { helper.stems()[0] };
    let mut language = workspace.settings.language(asked)?;
    if asked.is_none() && start_of(helper, stem, language).is_none() {
        language = workspace.settings.language(Some("rs"))?;
    }
    let path = problem.folder.join(helper.stems()[0]).with_extension(language.extension());
    let name = paths::name(&path);
    let keys = keys_for(problem, helper, &name)?;
    let missing = || format!("there is no template for {name}; choose --lang rs, cpp or py");
    files::create(&path, start_of(helper, stem, language).with_context(missing)?.as_bytes())?;
    edit::set_keys(problem, &keys)?;
    edit::set_keys(problem, &std::collections::BTreeMap::from([("passes", passes)]))?;
    CargoTargets::of(workspace).update(&toml::Table::new())?;
    Ok(path)
}

/// A blank will not do for a program that judges, since it would accept everything.
fn start_of(helper: Helper, stem: &str, language: &Language) -> Option<String> {
    if let Some(file) = STARTS.get_file(format!("{stem}.{}", language.extension())) {
        return file.contents_utf8().map(str::to_owned);
    }
    let job = match helper {
        Helper::Generator => "Prints a small random input. The seed is its last argument.",
        Helper::Brute => {
            "Prints the right answer, in the simplest way. It only meets small inputs."
        }
        _ => return None,
    };
    let blank = blanks::ordinary(language).unwrap_or_default();
    Some(blank.replace("{{title}}", job).replace("// {{url}}\n", ""))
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
