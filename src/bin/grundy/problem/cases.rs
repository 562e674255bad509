//! Finding and choosing cases.

use super::layout::{self, Role};
use super::{Kit, Problem};
use crate::build::Builder;
use crate::cache::Entry;
use crate::{archive, files, parallel, text};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::DirEntry;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Why it rejects programs that the real judge accepts.
    pub stricter_because: Option<String>,
    /// For a Kattis validator.
    pub arguments: Vec<String>,
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Option<PathBuf>) -> Case {
        Case { name, input, answer, stricter_because: None, arguments: Vec::new() }
    }
}

#[derive(Default)]
pub struct CaseSet {
    pub cases: Vec<Case>,
    pub warnings: Vec<String>,
    /// Keeps the generated cases in the cache.
    _generated: Vec<Entry>,
    _unzipped: Option<TempDir>,
}

#[derive(Clone, Debug)]
pub enum Selection {
    All,
    Samples,
    Named(Vec<String>),
}

impl Selection {
    fn has(&self, name: &str) -> bool {
        match self {
            Selection::All => true,
            Selection::Samples => is_sample(name),
            Selection::Named(wanted) => wanted.iter().any(|wanted| is_called(name, wanted)),
        }
    }

    /// Fails unless it selects something from `names`, and each name that it asks for is there.
    fn check(&self, names: &[String], place: &Path) -> Result<()> {
        let place = text::shown(place);
        ensure!(
            !names.is_empty(),
            "no cases found in {place}; a case is two files such as 1.in and 1.ans"
        );
        let more = if names.len() > 12 { ", ..." } else { "" };
        let known = names[..names.len().min(12)].join(", ") + more;
        let is_missing = |wanted: &&String| !names.iter().any(|name| is_called(name, wanted));
        match self {
            Selection::Samples if !names.iter().any(|name| is_sample(name)) => {
                bail!("no case in {place} is named as a sample or an example; there are: {known}")
            }
            Selection::Named(wanted) => match wanted.iter().find(is_missing) {
                Some(wanted) => bail!("no case is called `{wanted}`; there are: {known}"),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

fn is_sample(name: &str) -> bool {
    ["sample", "example"].iter().any(|word| name.to_lowercase().contains(word))
}

fn is_called(name: &str, wanted: &str) -> bool {
    Path::new(name).ends_with(wanted)
}

impl CaseSet {
    /// The selected cases in a folder or a zip file.
    pub fn in_folder(folder: &Path, selection: &Selection) -> Result<CaseSet> {
        let unzipped = folder.is_file().then(|| archive::unpack(folder)).transpose()?;
        let stored = CaseSet::stored(unzipped.as_ref().map_or(folder, TempDir::path))?;
        let mut set = CaseSet { _unzipped: unzipped, ..stored };
        selection.check(&set.names(), folder)?;
        set.cases.retain(|case| selection.has(&case.name));
        Ok(set)
    }

    /// The problem's selected cases: the stored ones, then the generated ones.
    pub fn of_problem(
        problem: &Problem,
        selection: &Selection,
        builder: &Builder,
    ) -> Result<CaseSet> {
        let mut set = CaseSet::stored_for(problem)?;
        let mut names = set.names();
        for name in problem.manifest.generated.iter().map(|recipe| recipe.name()) {
            ensure!(!names.contains(&name), "{} has two cases called `{name}`", problem.name);
            names.push(name);
        }
        selection.check(&names, &problem.cases_folder())?;
        set.cases.retain(|case| selection.has(&case.name));

        let kit = Kit::of(problem, builder);
        let recipes =
            problem.manifest.generated.iter().filter(|recipe| selection.has(&recipe.name()));
        for (case, entry) in
            parallel::try_map(recipes, parallel::cores(), |recipe| kit.case(recipe))?
        {
            set.cases.push(case);
            set._generated.push(entry);
        }
        for case in &mut set.cases {
            case.stricter_because = problem.manifest.stricter_than_judge.get(&case.name).cloned();
            case.arguments = problem.manifest.arguments_for(&case.name);
        }
        Ok(set)
    }

    /// The judge's samples, of which there may be none.
    pub fn samples(problem: &Problem) -> Result<Vec<Case>> {
        let cases = CaseSet::stored_for(problem)?.cases;
        Ok(cases.into_iter().filter(|case| is_sample(&case.name)).collect())
    }

    pub fn names(&self) -> Vec<String> {
        self.cases.iter().map(|case| case.name.clone()).collect()
    }

    /// Its own stored cases, then the others of the catalogue problem that it practises.
    pub fn stored_for(problem: &Problem) -> Result<CaseSet> {
        let folder = problem.cases_folder();
        let mut set = if folder.exists() { CaseSet::stored(&folder)? } else { CaseSet::default() };
        if let Some(original) = &problem.original {
            let own = set.names();
            let cases = CaseSet::stored_for(original)?.cases.into_iter();
            set.cases.extend(cases.filter(|case| !own.contains(&case.name)));
        }
        Ok(set)
    }

    pub fn stored(folder: &Path) -> Result<CaseSet> {
        let (mut inputs, mut answers) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for path in files_under(folder)? {
            match layout::classify(&path) {
                Some((Role::Input, pairing)) => inputs.push((path, pairing)),
                Some((Role::Answer { rank }, pairing)) => answers
                    .entry(pairing)
                    .or_insert_with(|| Vec::with_capacity(1))
                    .push((rank, path)),
                None => {}
            }
        }
        let mut uses = HashMap::<String, usize>::new();
        for (path, _) in &inputs {
            *uses.entry(layout::case_name(path)).or_default() += 1;
        }
        let mut set = CaseSet::default();
        for (path, pairing) in &inputs {
            let name = Some(layout::case_name(path)).filter(|name| uses[name] == 1);
            let best_answer = answers.get(pairing).and_then(|ranked| ranked.iter().min());
            set.cases.push(Case::new(
                name.unwrap_or_else(|| path.to_string_lossy().into()),
                folder.join(path),
                best_answer.map(|(_, path)| folder.join(path)),
            ));
        }
        set.cases.sort_by(|a, b| {
            is_sample(&b.name).cmp(&is_sample(&a.name)).then(natord::compare(&a.name, &b.name))
        });
        for (_, pairing) in &inputs {
            answers.remove(pairing);
        }
        let strays = answers.into_values().flatten().filter(|(_, path)| !path.ends_with("a.out"));
        set.warnings
            .extend(strays.map(|(_, path)| format!("{} has no input file", path.display())));
        Ok(set)
    }
}

/// Every file that may belong to a case, by its path under the folder.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let cannot_read = || format!("cannot read the cases in {}", text::shown(folder));
    ensure!(
        folder.metadata().with_context(cannot_read)?.is_dir(),
        "{} is not a folder",
        text::shown(folder)
    );
    files::under_except(folder, is_ignored)
}

/// The parts of problem packages and projects that only look like cases.
fn is_ignored(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_beside = |marker: &str| entry.path().with_file_name(marker).exists();
    entry.file_type().is_dir()
        && match &*name {
            "__MACOSX" | "invalid_input" | "invalid_inputs" | "invalid_output" | "valid_output" => {
                true
            }
            "gen" => is_beside("info.toml"),
            "target" => is_beside("Cargo.toml"),
            "data" | "tests" => false,
            _ => {
                name.ends_with(".files")
                    || is_beside("problem.yaml") && is_beside("data")
                    || is_beside("problem.xml") && is_beside("tests")
            }
        }
}
