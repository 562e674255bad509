//! Writing cases into `testdata/`.

use super::Content;
use crate::digest::Digest;
use crate::problem::{CaseSet, Format, Problem, parse_toml};
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Lists the files that an import wrote, so that the next one can tell them from the user's.
const LEDGER: &str = ".imported.toml";

#[derive(Default, Deserialize)]
struct Ledger {
    #[serde(rename = "format")]
    _format: Format,
    files: BTreeMap<PathBuf, Digest>,
}

/// Makes `cases` the imported part of the folder. Gives the files that were put aside because
/// the user had written them.
pub fn refresh(folder: &Path, cases: &[(PathBuf, Content)]) -> Result<Vec<PathBuf>> {
    let draft = files::draft_folder(&folder.with_file_name(""))?;
    let mut hashes = toml::Table::new();
    for (name, content) in cases {
        content.write(draft.path(), name)?;
        let hash = Digest::of_file(&draft.path().join(name))?;
        hashes.insert(name.to_string_lossy().into(), hash.as_str().into());
    }
    fs::write(draft.path().join(LEDGER), toml::toml! { format = 1 files = hashes }.to_string())?;
    if !folder.exists() {
        return files::publish(draft, folder).map(|()| Vec::new());
    }

    let path = folder.join(LEDGER);
    let old: Ledger =
        text::read(&path).map_or(Ok(Ledger::default()), |text| parse_toml(&text, &path))?;
    let hash = |folder: &Path, name: &Path| Digest::of_file(&folder.join(name)).ok();
    let is_imported =
        |name: &Path| old.files.get(name).is_some_and(|it| hash(folder, name).as_ref() == Some(it));
    let mut put_aside = Vec::new();
    for (name, _) in cases {
        let file = folder.join(name);
        if file.exists() && !is_imported(name) && hash(folder, name) != hash(draft.path(), name) {
            let mut copies = (1..)
                .map(|count| PathBuf::from(format!("{}{}", file.display(), ".bak".repeat(count))));
            put_aside.extend(copies.find(|copy| !copy.exists()));
            fs::rename(&file, &put_aside[put_aside.len() - 1])?;
        }
        fs::create_dir_all(file.with_file_name(""))?;
        fs::rename(draft.path().join(name), file)?;
    }
    let is_gone = |name: &&PathBuf| cases.iter().all(|(new, _)| new != *name);
    let is_inside = |name: &&PathBuf| crate::archive::within(name).is_some();
    for name in old.files.keys().filter(is_gone).filter(is_inside) {
        // A case stays whole if the user has changed either half of it.
        if old
            .files
            .keys()
            .filter(|it| it.with_extension("") == name.with_extension(""))
            .all(|it| is_imported(it) || !folder.join(it).exists())
        {
            let _ = fs::remove_file(folder.join(name));
        }
    }
    fs::rename(draft.path().join(LEDGER), path)?;
    Ok(put_aside)
}

/// Stores a case under `name` or, if that ends in `-`, under it and the next free number. Gives
/// the name that it has, which is an old one if the same case is there already.
pub fn add_case(problem: &Problem, name: &str, input: &[u8], answer: &[u8]) -> Result<String> {
    problem.require_own()?;
    super::draft::require_plain(name)?;
    let (known, folder) = (CaseSet::stored_for(problem)?, problem.cases_folder());
    let holds = |path: &Path, content: &[u8]| {
        path.metadata().is_ok_and(|it| it.len() == content.len() as u64)
            && fs::read(path).is_ok_and(|it| it == content)
    };
    let is_numbered = name.ends_with('-');
    let same = known.cases.iter().find(|case| {
        holds(&case.input, input) && case.answer.as_ref().is_some_and(|it| holds(it, answer))
    });
    if let Some(case) = same.filter(|_| is_numbered) {
        return Ok(case.name.clone());
    }
    let mut taken = known.names();
    taken.extend(problem.manifest.generated.iter().map(|recipe| recipe.name()));
    let is_free =
        |name: &String| !taken.contains(name) && !folder.join(format!("{name}.ans")).exists();
    let name = match is_numbered {
        true => (1..)
            .map(|number| format!("{name}{number}"))
            .find(is_free)
            .context("no name is free")?,
        false => name.to_owned(),
    };
    ensure!(is_free(&name), "{} already has a case called {name}", problem.name);
    // The input last, since without it there is no case.
    files::create(&folder.join(format!("{name}.ans")), answer)?;
    files::create(&folder.join(format!("{name}.in")), input)?;
    Ok(name)
}
