//! A package's output validators, and the files that it builds with a solution.

use super::package::Package;
use crate::model::{Commands, Languages};
use crate::util::{files, paths};
use crate::workspace::Draft;
use anyhow::{Result, bail};
use std::path::Path;

const HEADERS: [&str; 3] = ["h", "hpp", "hh"];

pub fn add_validators(folder: &Path, package: &Package, draft: &mut Draft) -> Result<()> {
    let mut validators = Vec::new();
    if !package.is_legacy || package.is("custom") {
        validators = copy_validators(folder, draft)?;
    } else if folder.join("output_validators").is_dir() || folder.join("output_validator").is_dir()
    {
        draft.notes.push(
            "its output validator is not used, since problem.yaml has no `validation: custom`"
                .into(),
        );
    }
    let manifest = &mut draft.manifest;
    let needs_one = package.is("custom") || package.is("multi-pass");
    match (&validators[..], package.is("interactive")) {
        ([], false) if !needs_one => manifest.ignore_case = Some(true),
        ([], _) => bail!("problem.yaml asks for an output validator, and the package has none"),
        ([only], true) => manifest.interactor = Some(only.clone()),
        (_, true) => bail!("an interactive problem can have only one output validator"),
        ([only], false) => manifest.checker = Some(Commands::One(only.clone())),
        (_, false) => manifest.checker = Some(Commands::Several(validators)),
    }
    Ok(())
}

/// Gives their paths in the problem's folder.
fn copy_validators(folder: &Path, draft: &mut Draft) -> Result<Vec<String>> {
    let single = "output_validator";
    if folder.join(single).is_dir() {
        draft.copy(&folder.join(single), Path::new(single))?;
        return Ok(vec![single.to_owned()]);
    }
    let mut validators = Vec::new();
    for entry in files::entries(&folder.join("output_validators")) {
        let name = paths::name(&entry);
        if name.starts_with(['.', '-']) {
            continue;
        }
        let copy = format!("output_validators/{name}");
        draft.copy(&entry, Path::new(&copy))?;
        if !["h", "hpp", "md", "txt"].contains(&paths::extension(&entry).as_str()) {
            validators.push(copy);
        }
    }
    Ok(validators)
}

/// `include/LANGUAGE/` becomes the grader, and `include/default/` serves the other languages.
pub fn add_included(folder: &Path, draft: &mut Draft) -> Result<()> {
    let include = folder.join("include");
    if !include.is_dir() {
        return Ok(());
    }
    let languages = Languages::default();
    let language_of = |file: &Path| languages.of(file).map(|language| &language.name);
    let mut included = files::under(&include)?;
    included.retain(|file| !file.starts_with("python2"));
    let has_own_folder = |language| {
        included
            .iter()
            .any(|file| !file.starts_with("default") && language_of(file) == Some(language))
    };
    for file in &included {
        let about = |what: &str| format!("include/{} {what}", paths::portable(file));
        match language_of(file) {
            Some(language) if file.starts_with("default") && has_own_folder(language) => continue,
            None if file.starts_with("default")
                && !HEADERS.contains(&paths::extension(file).as_str()) =>
            {
                draft.lacks(about("is not put beside the solution as it runs"));
            }
            _ => {}
        }
        draft.copy(&include.join(file), &Path::new("grader").join(file))?;
        draft.manifest.grader = Some(Commands::One("grader".to_owned()));
    }
    Ok(())
}
