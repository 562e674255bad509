//! A problem from Library Checker's repository.

use super::keys::Keys;
use super::settings_file::{mebibytes, read_text, seconds};
use super::source::Source;
use super::{bare, naming, testlib};
use crate::model::Commands;
use crate::util::toml_file;
use crate::workspace::Draft;
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
struct Info {
    title: String,
    timelimit: f64,
    #[serde(default)]
    tests: Vec<Generator>,
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

#[derive(Deserialize)]
struct Generator {
    number: usize,
}

pub fn read(source: &Source) -> Result<Draft> {
    let path = source.folder.join("info.toml");
    let info: Info = toml_file::parse(&read_text(&path)?, &path)?;
    ensure!(source.has("in"), "{} has no cases yet; its generate.py makes them", source.shown());
    let name = source.name();
    let url = format!("https://judge.yosupo.jp/problem/{name}");
    let mut draft = naming::draft(&name, &info.title, Some(&url), source.provenance());
    draft.manifest.time_limit = seconds(Some(info.timelimit))?;
    draft.manifest.memory_limit = mebibytes(Some(1024.0))?;
    bare::add_cases(source, &mut draft)?;
    let stated: usize = info.tests.iter().map(|generator| generator.number).sum();
    let found =
        draft.cases.iter().filter(|(name, _)| name.extension() == Some("in".as_ref())).count();
    if found < stated {
        draft.lacks(format!(
            "the folder holds {found} of its {stated} cases; generate.py makes the rest"
        ));
    }
    let checker =
        testlib::copy_program(&source.folder, Path::new("checker.cpp"), "checker", &mut draft)?;
    draft.manifest.checker = Some(Commands::One(checker));
    if source.has("grader") {
        draft.copy(&source.folder.join("grader"), Path::new("grader"))?;
        let fast_io = source.folder.join("../../common/fastio.h");
        if fast_io.is_file() {
            draft.copy(&fast_io, Path::new("grader/fastio.h"))?;
        } else {
            draft.lacks("its grader needs common/fastio.h, which was not found");
        }
        draft.manifest.grader = Some(Commands::One("grader".to_owned()));
        draft.manifest.grader_is_optional = true;
    }
    Keys::new("info.toml".to_owned(), info.others)
        .finish(&["forum", "solutions", "params"], &mut draft);
    Ok(draft)
}
