//! Plain folders of cases, and Luogu's, which add a few files.

use super::settings_file::{mebibytes, read_yaml, seconds};
use super::source::Source;
use super::{naming, testlib};
use crate::cases::Stored;
use crate::model::{Commands, Mode};
use crate::util::text;
use crate::workspace::Draft;
use anyhow::{Result, ensure};
use serde_norway::Mapping;
use std::path::Path;

const CHECKER: &str = "checker.cpp";
const LUOGU_LIBRARY: &str = "interactive_lib.cpp";
const LUOGU_CONFIG: &str = "config.yml";

pub fn read(source: &Source) -> Result<Draft> {
    let name = source.name();
    let mut draft = naming::draft(&name, &name, None, source.provenance());
    add_cases(source, &mut draft)?;
    let mut is_interactive = false;
    if source.has(LUOGU_LIBRARY) {
        is_interactive =
            text::read_bytes(&source.folder.join(LUOGU_LIBRARY))?.trim_ascii().is_empty();
        if !is_interactive {
            draft.lacks(format!("{LUOGU_LIBRARY} is not linked with the solution"));
        }
    }
    if is_interactive {
        draft.manifest.interactor = Some(testlib::copy_program(
            &source.folder,
            Path::new(CHECKER),
            "interactor",
            &mut draft,
        )?);
    } else if source.has(CHECKER) {
        let checker =
            testlib::copy_program(&source.folder, Path::new(CHECKER), "checker", &mut draft)?;
        draft.manifest.checker = Some(Commands::One(checker));
    }
    if source.has(LUOGU_CONFIG) {
        follow_luogu(&read_yaml(&source.folder.join(LUOGU_CONFIG))?, &mut draft)?;
    }
    Ok(draft)
}

/// Luogu has limits for each case, in milliseconds and KB.
fn follow_luogu(config: &Mapping, draft: &mut Draft) -> Result<()> {
    let mut largest = |key: &str| {
        let limits: Vec<f64> = config.values().filter_map(|case| case.get(key)?.as_f64()).collect();
        if limits.iter().any(|&limit| limit != limits[0]) {
            draft.lacks(format!("its cases differ in their {key}, and all get the largest"));
        }
        limits.into_iter().reduce(f64::max)
    };
    let time = largest("timeLimit");
    let memory = largest("memoryLimit");
    draft.manifest.time_limit = seconds(time.map(|millis| millis / 1000.0))?;
    draft.manifest.memory_limit = mebibytes(memory.map(|kib| kib / 1024.0))?;
    draft.manifest.compare = Some(Mode::Lines);
    Ok(())
}

pub fn add_cases(source: &Source, draft: &mut Draft) -> Result<()> {
    let stored = Stored::in_folder(&source.folder)?;
    ensure!(!stored.cases.is_empty(), "no problem and no cases found in {}", source.shown());
    for warning in stored.warnings {
        draft.lacks(warning);
    }
    for case in stored.cases {
        if case.answer == crate::model::Answer::Lost {
            draft.notes.push(format!("the case {} has no answer file", case.name));
        }
        draft.copy_case(case);
    }
    Ok(())
}
