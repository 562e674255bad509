//! A new workspace.

use super::{supplied, targets};
use crate::cache::Cache;
use crate::crates::cargo::members;
use crate::model::{Settings, Site};
use crate::sites;
use crate::util::{files, paths, text};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "Cargo.toml";

pub struct Choices<'a> {
    pub judge: Option<Site>,
    pub lang: Option<&'a str>,
    /// Folders of the user's own crates, or of Cargo workspaces of them.
    pub libraries: &'a [PathBuf],
}

pub fn init(root: &Path, choices: &Choices, cache: &Cache) -> Result<()> {
    let mut contents = Vec::from_iter(supplied::current());
    contents.push((supplied::PRISTINE.to_owned(), supplied::pristine(supplied::current())?));
    let tool = toml::Value::from(std::env::current_exe()?.to_string_lossy().as_ref());
    let config =
        format!("[env]\n# For `cargo test`, if grundy is not on the PATH.\nGRUNDY = {tool}\n");
    let optional = [
        (".gitignore", "/target\n".to_owned()),
        // Git on Windows would change the line breaks, and with them the hashes of imported files.
        (".gitattributes", "testdata/** -text\n".to_owned()),
        (".cargo/config.toml", config),
    ];
    for (name, text) in optional {
        if !root.join(name).exists() {
            contents.push((name.to_owned(), text));
        }
    }
    // What an interrupted run wrote is no obstacle.
    contents.retain(|(name, text)| !text::read(&root.join(name)).is_ok_and(|found| found == *text));
    // Last, since this is what makes it a workspace.
    contents.push((MANIFEST.to_owned(), manifest(root, choices, cache)?));
    for (name, _) in contents.iter().rev() {
        let path = root.join(name);
        ensure!(!path.exists(), "{} exists, and will not be overwritten", text::shown(&path));
    }
    for folder in ["problems", "testdata"] {
        fs::create_dir_all(root.join(folder))
            .with_context(|| format!("cannot create {}", root.display()))?;
    }
    for (name, text) in contents {
        files::create(&root.join(name), text.as_bytes())?;
    }
    Ok(())
}

fn manifest(root: &Path, choices: &Choices, cache: &Cache) -> Result<String> {
    let mut document: toml_edit::DocumentMut =
        include_str!("../../../assets/manifest.toml").parse()?;
    let site = choices.judge.unwrap_or(Site::Generic);
    let record = sites::record(site);
    document["package"]["edition"] = record.editions[0].to_string().into();
    let settings = &mut document["package"]["metadata"]["grundy"];
    settings["judge"] = site.to_string().into();
    settings["lang"] = Settings::default().language(choices.lang)?.name.as_str().into();

    let mut crates = record.crates.clone();
    let mut excluded = toml_edit::Array::new();
    let root = future_path(root)?;
    for library in choices.libraries {
        let shown = library.display();
        ensure!(library.join(MANIFEST).is_file(), "--library: there is no {MANIFEST} in {shown}");
        let members =
            members(cache, library).with_context(|| format!("--library: cannot read {shown}"))?;
        ensure!(!members.is_empty(), "--library: {shown} has no library");
        for (name, folder) in members {
            ensure!(
                name != "grundy",
                "the workspace's own library is called grundy; rename the one in {shown}"
            );
            let path = paths::portable(&paths::relative(&root, &folder));
            crates.insert(name, toml::toml! { path = path }.into());
        }
        // Cargo would take it for a member, and it may be a workspace of its own.
        if let Ok(inside) = paths::canonical(library)?.strip_prefix(&root) {
            excluded.push(paths::portable(inside));
        }
    }
    if !excluded.is_empty() {
        document["workspace"]["exclude"] = toml_edit::value(excluded);
    }
    targets::add_crates(&mut document, &crates)?;
    Ok(document.to_string())
}

/// The canonical path that a folder will have, once it has been made.
fn future_path(folder: &Path) -> Result<PathBuf> {
    let folder = std::path::absolute(folder)?;
    let existing = folder.ancestors().find(|outer| outer.exists()).context("it lies on no disk")?;
    Ok(paths::canonical(existing)?.join(folder.strip_prefix(existing)?))
}
