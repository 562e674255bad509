//! The cases and limits that other tools keep for a source, where that lies.

use super::settings_file::{read_text, seconds};
use super::source::Source;
use super::{companion, compete, naming};
use crate::cases::Stored;
use crate::model::{Answer, Case, Languages};
use crate::util::{files, paths, text};
use crate::workspace::{Content, Draft, Provenance};
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The folders that oj, atcoder-cli and people keep cases in.
const CASE_FOLDERS: [&str; 5] = ["test", "tests", "samples", "testcases", "cases"];

pub struct Found {
    pub draft: Draft,
    /// "that oj keeps in test".
    pub whence: String,
    /// The folder in which a change would change the cases.
    pub folder: PathBuf,
}

/// What belongs to this very source comes before what belongs to its folder. Its path is canonical.
pub fn find(source: &Path, languages: &Languages) -> Result<Option<Found>> {
    let folder = paths::folder(source);
    let stem = paths::stem(source);
    let mut other_stems = Vec::new();
    for file in files::entries(folder) {
        if languages.is_source(&file) && paths::stem(&file) != stem {
            other_stems.push(paths::stem(&file));
        }
    }
    let search = Search { source, folder, stem, other_stems };
    let ways = [
        Search::by_cph,
        Search::by_cargo_compete,
        Search::by_competitest,
        Search::by_atcoder_tools,
        Search::by_its_name,
        Search::by_its_folder,
    ];
    for way in ways {
        if let Some(found) = way(&search)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

struct Search<'a> {
    source: &'a Path,
    folder: &'a Path,
    stem: String,
    /// Those of the sources beside it, whose cases are not its own.
    other_stems: Vec<String>,
}

impl Search<'_> {
    fn by_cph(&self) -> Result<Option<Found>> {
        let start = format!(".{}_", paths::name(self.source));
        let mut saved = files::entries(&self.folder.join(".cph"));
        saved.retain(|file| {
            paths::name(file).starts_with(&start) && paths::extension(file) == "prob"
        });
        // The name has a hash of the source's path, so a folder that has moved has several.
        let newest =
            saved.into_iter().max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        let Some(file) = newest else { return Ok(None) };
        Ok(Some(found(companion::from_file(&file)?, "cph", paths::folder(&file))))
    }

    fn by_cargo_compete(&self) -> Result<Option<Found>> {
        let Some(package) = self.folder.ancestors().find(|it| it.join("Cargo.toml").is_file())
        else {
            return Ok(None);
        };
        if !compete::is_package(package) {
            return Ok(None);
        }
        let place =
            Source { folder: package.to_owned(), origin: package.to_owned(), part: PathBuf::new() };
        let mut first_error = None;
        for draft in compete::read(&place)? {
            match draft {
                Ok(draft) if self.is_solution_of(&draft) => {
                    return Ok(Some(found(draft, "cargo-compete", package)));
                }
                Ok(_) => {}
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    fn is_solution_of(&self, draft: &Draft) -> bool {
        let Some((_, Content::Copy(file))) = &draft.solution else { return false };
        paths::canonical(file).is_ok_and(|file| file == self.source)
    }

    /// `a_input0.txt`, and perhaps `a_output0.txt`.
    fn by_competitest(&self) -> Result<Option<Found>> {
        let start = format!("{}_input", self.stem);
        for folder in self.folders() {
            let mut cases = cases_directly_in(&folder);
            cases.retain(|case| {
                case.name.strip_prefix(&start).is_some_and(|it| it.parse::<u32>().is_ok())
            });
            for case in cases.iter_mut().filter(|case| case.answer == Answer::Lost) {
                case.answer = Answer::Unknown;
            }
            if !cases.is_empty() {
                return Ok(Some(found(self.draft_of(cases, None), "competitest", &folder)));
            }
        }
        let single = self.source.with_extension("testcases");
        anyhow::ensure!(
            !single.exists(),
            "{} is in competitest's single-file form, which is not supported; `:CompetiTest convert singlefile_to_files` converts it",
            text::shown(&single)
        );
        Ok(None)
    }

    fn by_atcoder_tools(&self) -> Result<Option<Found>> {
        let path = self.folder.join("metadata.json");
        if !path.is_file() {
            return Ok(None);
        }
        let metadata: Value =
            serde_json::from_str(&read_text(&path)?).with_context(|| text::shown(&path))?;
        if metadata.get("sample_in_pattern").is_none() {
            return Ok(None);
        }
        let problem = &metadata["problem"];
        let ids = problem["contest"]["contest_id"].as_str().zip(problem["problem_id"].as_str());
        let url =
            ids.map(|(contest, id)| format!("https://atcoder.jp/contests/{contest}/tasks/{id}"));
        let mut draft = self.draft_of(cases_directly_in(self.folder), url.as_deref());
        draft.manifest.time_limit =
            seconds(metadata["timeout_ms"].as_f64().map(|millis| millis / 1e3))?;
        let judge = &metadata["judge"];
        match judge["judge_type"].as_str().unwrap_or("normal") {
            "normal" => {}
            "decimal" => {
                let flag = match judge["error_type"].as_str() {
                    Some("absolute") => "float_absolute_tolerance",
                    Some("relative") => "float_relative_tolerance",
                    _ => "float_tolerance",
                };
                let flags = vec![flag.to_owned(), judge["diff"].to_string()];
                draft.manifest.validator_args.insert(String::new(), flags);
            }
            "interactive" => draft.manifest.interactive = true,
            _ => draft.manifest.several_answers = true,
        }
        Ok(Some(found(draft, "atcoder-tools", self.folder)))
    }

    /// `a_1.in` or `a/1.in`, beside it or in a folder of cases.
    fn by_its_name(&self) -> Result<Option<Found>> {
        for folder in self.folders() {
            let own = folder.join(&self.stem);
            let mut cases = if own.is_dir() { Stored::in_folder(&own)?.cases } else { Vec::new() };
            if cases.is_empty() {
                cases = cases_directly_in(&folder);
                cases.retain(|case| self.owner_of(case) == Some(&self.stem));
            }
            if !cases.is_empty() {
                let place = paths::folder(&cases[0].input).to_owned();
                return Ok(Some(found(self.draft_of(cases, None), "", &place)));
            }
        }
        Ok(None)
    }

    /// Those of a folder that holds one problem.
    fn by_its_folder(&self) -> Result<Option<Found>> {
        for folder in self.folders() {
            let is_beside = folder == self.folder;
            let mut cases = if is_beside {
                cases_directly_in(&folder)
            } else {
                Stored::in_folder(&folder)?.cases
            };
            cases.retain(|case| self.owner_of(case).is_none());
            // An `input.txt` with no answer is only something that its user tried.
            if cases.iter().all(|case| case.answer == Answer::Lost) {
                continue;
            }
            let tool = match cases[0].name.as_str() {
                "in1" if is_beside => "cf-tool",
                "sample-1" if folder.ends_with("test") => "oj",
                _ => "",
            };
            return Ok(Some(found(self.draft_of(cases, None), tool, &folder)));
        }
        Ok(None)
    }

    /// The usual folders of cases, and last its own.
    fn folders(&self) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> =
            CASE_FOLDERS.iter().map(|name| self.folder.join(name)).collect();
        folders.retain(|folder| folder.is_dir());
        folders.push(self.folder.to_owned());
        folders
    }

    /// The stem of the source that the case is named after.
    fn owner_of(&self, case: &Case) -> Option<&String> {
        let is_named_after = |stem: &&String| {
            let rest = case.name.strip_prefix(stem.as_str());
            let ends_in_digit = stem.ends_with(|last: char| last.is_ascii_digit());
            rest.is_some_and(|rest| {
                !rest.starts_with(|next: char| {
                    next.is_alphabetic() || ends_in_digit && next.is_numeric()
                })
            })
        };
        self.other_stems
            .iter()
            .chain([&self.stem])
            .filter(is_named_after)
            .max_by_key(|stem| stem.len())
    }

    fn draft_of(&self, cases: Vec<Case>, url: Option<&str>) -> Draft {
        let mut draft =
            naming::draft(&self.stem, &self.stem, url, Provenance::Unique(String::new()));
        for case in cases {
            draft.copy_case(case);
        }
        draft
    }
}

fn cases_directly_in(folder: &Path) -> Vec<Case> {
    let mut entries = files::entries(folder);
    entries.retain(|file| file.is_file());
    Stored::among(folder, entries.iter().map(|file| paths::name(file).into()).collect()).cases
}

/// `tool` is empty if the layout is no one's in particular.
fn found(draft: Draft, tool: &str, folder: &Path) -> Found {
    let mut whence = format!("in {}", text::shown(folder));
    if !tool.is_empty() {
        whence = format!("that {tool} keeps {whence}");
    }
    Found { draft, whence, folder: folder.to_owned() }
}
