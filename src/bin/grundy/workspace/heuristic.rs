//! Gives a problem its contest's tools or a scorer.

use std::path::Path;

use anyhow::Result;

use super::edit;
use super::root::Workspace;
use crate::cases::{archive, contest_tools};
use crate::model::{Objective, Problem};
use crate::util::{files, paths};

const FOLDER: &str = "tools";

#[derive(serde::Serialize)]
struct Keys {
    tools: Option<String>,
    scorer: Option<String>,
    objective: Option<Objective>,
}

/// Sets those that are given.
pub fn set_up(
    workspace: &Workspace,
    problem: &Problem,
    tools: Option<&Path>,
    scorer: Option<&str>,
    objective: Option<Objective>,
) -> Result<()> {
    let _lock = workspace.lock()?;
    let folder = paths::canonical(&problem.folder)?;
    let root = paths::canonical(&workspace.root)?;
    let keys = Keys {
        tools: tools.map(|place| adopt(place, &folder)).transpose()?,
        scorer: scorer.map(|line| edit::from_folder(line, &folder, &root)).transpose()?,
        objective,
    };
    edit::set_keys(problem, &keys)
}

/// Copies the tools into the problem's folder, unless they lie there. Gives their path under it.
fn adopt(place: &Path, folder: &Path) -> Result<String> {
    anyhow::ensure!(place.exists(), "there is no {}", place.display());
    let unpacked = if place.is_file() { Some(archive::unpack(place)?) } else { None };
    let package = paths::canonical(&contest_tools::package_in(
        unpacked.as_ref().map_or(place, |it| it.path()),
    )?)?;
    if let Ok(inside) = package.strip_prefix(folder) {
        return Ok(paths::portable(inside));
    }
    let own = folder.join(FOLDER);
    let names = contest_tools::package_files(&package)?;
    let is_same = |name: &std::path::PathBuf| {
        std::fs::read(own.join(name)).ok() == std::fs::read(package.join(name)).ok()
    };
    if !names.iter().all(is_same) {
        let draft = files::draft_folder(folder)?;
        for name in &names {
            files::copy(&package.join(name), &draft.path().join(name))?;
        }
        if own.exists() {
            files::put_aside(&own)?;
        }
        files::publish(draft, &own)?;
    }
    Ok(FOLDER.to_owned())
}
