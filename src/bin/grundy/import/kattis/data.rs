//! The folders under `data/`, with their cases and their settings.

use super::super::keys::{self, Keys};
use super::package::Package;
use crate::model::{Answer, Case, Comparison};
use crate::util::{files, paths, text};
use crate::workspace::{Content, Draft};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;

const DEEPEST: usize = 32;
const SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// Where BAPCtools keeps the settings of `data/` until it has generated them. It is no part of the format.
const RECIPE: &str = "generators/generators.yaml";
/// The extensions of what may lie beside a case's input.
const BESIDE_INPUT: [&str; 14] = [
    "ans",
    "out",
    "yaml",
    "desc",
    "hint",
    "png",
    "jpg",
    "jpeg",
    "svg",
    "pdf",
    "interaction",
    "statement",
    "download",
    "files",
];
const HARMLESS: [&str; 8] = [
    "input_validator_*",
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "hint",
    "description",
    "static_validator_args",
    "answer_validator_args",
];
/// The folders that test a package's own validators.
const NOT_JUDGED: [&str; 7] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
    "invalid_answer",
    "invalid_answers",
    "valid_output",
];

pub struct Folder {
    /// Its path under `data/`.
    pub name: String,
    /// The names of the cases directly in it.
    pub cases: Vec<String>,
    /// Those that have cases.
    pub folders: Vec<Folder>,
    pub has_settings: bool,
    /// Those that say how it is scored are still to be taken.
    pub keys: Keys,
}

struct Reader<'a> {
    data: &'a Path,
    package: &'a Package,
    draft: &'a mut Draft,
    /// What looks like a case, or like settings, and is neither.
    strays: Vec<String>,
}

impl Folder {
    /// Adds every case to the draft, with its validator's arguments.
    pub fn read(data: &Path, package: &Package, draft: &mut Draft) -> Result<Folder> {
        let mut reader = Reader { data, package, draft, strays: Vec::new() };
        let root = reader.folder("")?;
        ensure!(
            !root.folders.is_empty(),
            "{} has no cases in sample/ or secret/",
            text::shown(data)
        );
        if !reader.strays.is_empty() {
            let names = text::some_of(&reader.strays);
            draft
                .notes
                .push(format!("the format does not judge these, so they are left out: {names}"));
        }
        Ok(root)
    }

    pub fn count(&self) -> usize {
        self.cases.len() + self.folders.iter().map(Folder::count).sum::<usize>()
    }

    /// Packages of the early drafts may still say it in the legacy way.
    pub fn has_legacy_scores(&self) -> bool {
        self.keys.names().iter().any(|key| key == "accept_score" || key == "grader_flags")
            || self.folders.iter().any(Folder::has_legacy_scores)
    }

    pub fn finish(self, draft: &mut Draft) {
        self.keys.finish(&HARMLESS, draft);
        for folder in self.folders {
            folder.finish(draft);
        }
    }
}

impl Reader<'_> {
    fn folder(&mut self, name: &str) -> Result<Folder> {
        ensure!(name.split('/').count() <= DEEPEST, "data/ is nested more than {DEEPEST} deep");
        let inside = |file: &str| paths::portable(&Path::new(name).join(file));
        let settings = SETTINGS.map(inside).into_iter().find(|file| self.data.join(file).is_file());
        let mut keys = Keys::default();
        if let Some(file) = &settings {
            keys = Keys::read(self.data, file)?;
        } else if name.is_empty()
            && let Ok(mut recipe) = Keys::read(paths::folder(self.data), RECIPE)
        {
            keys = recipe.inner(SETTINGS[0])?;
        }
        self.take_arguments(name, &mut keys)?;
        let mut folder = Folder {
            name: name.to_owned(),
            cases: Vec::new(),
            folders: Vec::new(),
            has_settings: settings.is_some(),
            keys,
        };
        for path in files::entries(&self.data.join(name)) {
            let file = paths::name(&path);
            let entry = inside(&file);
            let extension = paths::extension(&path);
            let is_judged = entry.starts_with("sample/") || entry.starts_with("secret/");
            if file.starts_with('.')
                || Some(&entry) == settings.as_ref()
                || NOT_JUDGED.contains(&entry.as_str())
            {
                continue;
            }
            if file.starts_with('-') || !is_judged && entry != "sample" && entry != "secret" {
                self.strays.push(entry);
            } else if path.is_dir() && extension != "files" {
                let inner = self.folder(&entry)?;
                folder.folders.extend((inner.count() > 0).then_some(inner));
            } else if let Some(case) = entry.strip_suffix(".in") {
                self.case(case)?;
                folder.cases.push(case.to_owned());
            } else if extension == "interaction" {
                self.draft.cases.push((entry.into(), Content::Copy(path)));
            } else if !is_part_of_case(&path) {
                self.draft.lacks(format!("data/{entry} belongs to no case, and is passed over"));
            }
        }
        Ok(folder)
    }

    fn case(&mut self, name: &str) -> Result<()> {
        let file = |extension: &str| self.data.join(format!("{name}.{extension}"));
        let found = [file("ans"), file("out")].into_iter().find(|answer| answer.is_file());
        if found.is_none() && self.draft.manifest.interactor.is_none() {
            self.draft.notes.push(format!("the case {name} has no answer file"));
        }
        if file("files").is_dir() {
            self.draft
                .lacks("the files in its cases' .files folders are not put beside the solution");
        }
        self.draft.copy_case(Case::new(
            name.to_owned(),
            file("in"),
            found.map_or(Answer::Lost, Answer::File),
        ));
        let mut keys = Keys::read(self.data, &format!("{name}.yaml"))?;
        self.take_arguments(name, &mut keys)?;
        keys.finish(&HARMLESS, self.draft);
        Ok(())
    }

    fn take_arguments(&mut self, name: &str, keys: &mut Keys) -> Result<()> {
        if keys.words("args")?.is_some_and(|args| !args.is_empty()) {
            self.draft.lacks("its cases' `args` are not passed to the solution");
        }
        let old_style = match keys.take::<Value>("output_validator_flags")? {
            Some(stated) => Some(self.flags_in(&stated).with_context(|| {
                format!(
                    "{}, `output_validator_flags`: expected text, or a map with `flags`",
                    keys.place
                )
            })?),
            None => None,
        };
        let own = keys.words("output_validator_args")?.or(old_style);
        if own.is_none() && !name.is_empty() {
            return Ok(());
        }
        let mut arguments = Vec::new();
        for word in self.package.validator_flags.iter().chain(own.iter().flatten()) {
            arguments.push(self.package.with_constants(word));
        }
        let manifest = &mut self.draft.manifest;
        if manifest.checker.is_none() && manifest.interactor.is_none() {
            Comparison::default()
                .with_kattis_flags(&arguments)
                .context("the package's validator flags")?;
        }
        manifest.validator_args.insert(name.to_owned(), arguments);
        Ok(())
    }

    fn flags_in(&mut self, stated: &Value) -> Option<Vec<String>> {
        let Value::Object(map) = stated else { return keys::words(stated) };
        let checkers = self.draft.manifest.checker.as_ref().map_or(0, |it| it.lines().len());
        if map.contains_key("name") && checkers > 1 {
            self.draft.lacks("a group names one output validator, and all of them are run");
        }
        if map.keys().any(|key| key != "name" && key != "flags") {
            return None;
        }
        map.get("flags").map_or(Some(Vec::new()), keys::words)
    }
}

fn is_part_of_case(path: &Path) -> bool {
    let extension = paths::extension(path);
    let is_for_display = ["statement", "download"].contains(&extension.as_str());
    is_for_display
        || BESIDE_INPUT.contains(&extension.as_str()) && path.with_extension("in").is_file()
}
