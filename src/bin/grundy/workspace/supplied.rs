//! The files that grundy gives a workspace, and the pristine copy that tells edits from old code.

use super::{catalogue, template};
use crate::compile::blanks;
use crate::model::{Format, Languages};
use crate::util::{paths, text, toml_file};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

/// One file, so that editors and searches do not take the copies for sources.
pub const PRISTINE: &str = ".grundy/supplied.toml";
/// What commit 588ff17 supplied. It kept no pristine copy.
const FIRST_RELEASE: &[u8] = include_bytes!("../../../assets/supplied-588ff17.zip");

/// Texts, by their paths in the workspace.
pub type Supplied = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Pristine {
    format: Format,
    files: Supplied,
}

/// What this release supplies.
pub fn current() -> Supplied {
    let mut supplied = Supplied::new();
    let mut add = |path: &Path, text: &str| {
        supplied.insert(paths::portable(path), text.replace("\r\n", "\n"))
    };
    for (path, content) in catalogue::library() {
        add(&path, &String::from_utf8_lossy(content));
    }
    for language in Languages::default().all() {
        if ["rs", "cpp", "py"].contains(&language.name.as_str()) {
            add(&template::path(language), blanks::ordinary(language).unwrap_or_default());
        }
    }
    add(Path::new("tests/cases.rs"), include_str!("../../../assets/cases.rs"));
    supplied
}

/// What this workspace was given.
pub fn base_of(root: &Path) -> Result<Supplied> {
    let path = root.join(PRISTINE);
    if path.exists() {
        let mut supplied = toml_file::read::<Pristine>(&path)?.files;
        supplied.retain(|name, _| paths::within(Path::new(name)).is_some());
        // Git may have changed the line breaks.
        return Ok(supplied
            .into_iter()
            .map(|(name, text)| (name, text.replace("\r\n", "\n")))
            .collect());
    }
    let mut zip = zip::ZipArchive::new(Cursor::new(FIRST_RELEASE))?;
    let mut supplied = Supplied::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index)?;
        supplied.insert(file.name()?.into_owned(), text::read_from(file)?);
    }
    Ok(supplied)
}

/// The text of [`PRISTINE`].
pub fn pristine(files: Supplied) -> Result<String> {
    let heading = "# The files as grundy supplied them, for `grundy upgrade`. Keep this, and do not edit it.\n";
    Ok(heading.to_owned() + &toml::to_string(&Pristine { format: Format, files })?)
}
