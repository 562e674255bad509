//! `test --watch`. Each run is a child process, so that a save can end it at once.

use super::Status;
use super::subjects::Subject;
use crate::cases::layout;
use crate::compile::python;
use crate::model::{Driver, Languages};
use crate::platform::{self, interrupt};
use crate::report::screen::{self, DIM};
use crate::runner::{Record, Request, Solution};
use crate::util::paths;
use crate::workspace::ProblemIndex;
use anyhow::{Context, Result, ensure};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

/// Editors save in several steps.
const SETTLING: Duration = Duration::from_millis(50);

/// Set for each run, which has the same arguments as the watcher. It names the file in which the
/// run lists what its programs were built from.
const IS_WATCHED: &str = "GRUNDY_IS_WATCHED";

pub fn is_one_of_its_runs() -> bool {
    std::env::var_os(IS_WATCHED).is_some()
}

/// Tells the watcher, if there is one, of the headers and modules that the verdict rests on.
pub fn report_sources(record: &Record, request: &Request) {
    let Some(list) = std::env::var_os(IS_WATCHED) else { return };
    let mut sources = record.sources.clone();
    for source in &record.sources {
        if let Some(language) = request.builder.settings.languages.of(source)
            && language.driver == Driver::Python
            && let Ok(gathered) = python::gather(&request.builder, language, source)
        {
            sources.extend(gathered.modules);
        }
    }
    sources.retain(|source| !request.builder.cache.holds(source));
    if let Ok(mut file) = std::fs::File::options().append(true).open(list) {
        let _ =
            file.write_all(grundy::kit::lines(sources.iter().map(|it| it.display())).as_bytes());
    }
}

/// Runs this command once, and again after each change in what its verdict depends on.
pub fn rerun_on_save(
    index: &ProblemIndex,
    subjects: &[Subject],
    cases: Option<&Path>,
    solution: Solution,
) -> Result<Status> {
    let mut watched: Vec<PathBuf> = cases.iter().map(PathBuf::from).collect();
    if let Some(workspace) = &index.workspace {
        watched.extend([workspace.root.join("src"), workspace.root.join("Cargo.toml")]);
    }
    for problem in subjects.iter().filter_map(Subject::problem).filter(|it| it.is_own()) {
        watched.extend([problem.folder.clone(), problem.cases_folder.clone()]);
    }
    for subject in subjects {
        if let Subject::Problem(target) = subject {
            watched.extend(target.source.iter().chain(&target.kept_in).cloned());
        }
    }
    watched.extend(solution.named_files());
    let mut watched: BTreeSet<PathBuf> =
        watched.iter().flat_map(|path| paths::canonical(path)).collect();
    ensure!(
        !watched.is_empty(),
        "there is nothing to watch; name a problem of a workspace, or a file with --solution"
    );
    let (sender, changes) = mpsc::channel();
    let mut _watcher = watch(&watched, sender.clone())?;
    let list = tempfile::NamedTempFile::new()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1)).env(IS_WATCHED, list.path());
    loop {
        if std::io::stdout().is_terminal() {
            screen::print_raw(b"\x1b[2J\x1b[H")?;
        }
        list.as_file().set_len(0)?;
        let started = SystemTime::now();
        let mut run = command.spawn()?;
        let mut is_running = true;
        while changes.recv_timeout(SETTLING).is_err() && interrupt::check().is_ok() {
            if is_running && run.try_wait()?.is_some() {
                is_running = false;
                let new = unwatched_sources(list.path(), &watched);
                if !new.is_empty() {
                    watched.extend(new.clone());
                    _watcher = watch(&watched, sender.clone())?;
                }
                let was_saved = |file: &PathBuf| {
                    file.metadata().and_then(|it| it.modified()).is_ok_and(|date| date > started)
                };
                if new.iter().any(was_saved) {
                    break;
                }
                screen::remark(DIM, "watching", "save to judge again; Ctrl-C ends");
            }
        }
        if is_running {
            platform::ask_to_end(&mut run);
            run.wait()?;
        }
        interrupt::check()?;
        while changes.recv_timeout(SETTLING).is_ok() {}
    }
}

fn unwatched_sources(list: &Path, watched: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let listed = std::fs::read_to_string(list).unwrap_or_default();
    let sources = listed.lines().flat_map(|line| paths::canonical(Path::new(line)));
    sources.filter(|source| source.is_file() && !watched.contains(source)).collect()
}

fn watch(watched: &BTreeSet<PathBuf>, changes: mpsc::Sender<()>) -> Result<impl Watcher + use<>> {
    let named = Vec::from_iter(watched.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Ok(event) = event else { return };
        let is_change = !matches!(
            event.kind,
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_))
        );
        if is_change && event.paths.iter().any(|path| matters(path, &named)) {
            let _ = changes.send(());
        }
    })?;
    // A file that is saved by renaming is seen only by watching its folder. Files come first, so
    // that a folder which is watched both ways ends up watched recursively.
    let (folders, files): (Vec<_>, Vec<_>) = watched.iter().partition(|path| path.is_dir());
    let mut add = |folder: &Path, mode| {
        watcher.watch(folder, mode).with_context(|| format!("cannot watch {}", folder.display()))
    };
    for file in files {
        add(paths::folder(file), RecursiveMode::NonRecursive)?;
    }
    for folder in folders {
        add(folder, RecursiveMode::Recursive)?;
    }
    Ok(watcher)
}

fn matters(path: &Path, named: &[PathBuf]) -> bool {
    let is_hidden = paths::name(path).starts_with('.') && paths::extension(path) != "prob";
    let is_source = Languages::default().is_source(path)
        || ["h", "hpp", "toml", "prob", "yml"].contains(&paths::extension(path).as_str());
    let is_case = named.iter().any(|folder| {
        path.strip_prefix(folder).is_ok_and(|inside| layout::classify(inside).is_some())
    });
    named.iter().any(|file| file == path) || !is_hidden && (is_source || is_case)
}
