//! `test --watch`. Each run is a child process, so that a save can end it at once.

use super::Status;
use crate::build::Language;
use crate::platform::{self, interrupt};
use crate::problem::layout;
use crate::report::screen::{self, DIM};
use anyhow::{Context, Result, ensure};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode, Watcher};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

/// Editors save in several steps.
const SETTLING: Duration = Duration::from_millis(50);

/// Runs this command without `--watch`, and again after each change in `paths` or beside a file
/// among them.
pub fn rerun_on_save(paths: &[PathBuf]) -> Result<Status> {
    let paths: Vec<PathBuf> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    ensure!(
        !paths.is_empty(),
        "there is nothing to watch; name a problem of a workspace, or a file with --solution"
    );
    let (sender, changes) = mpsc::channel();
    let named = paths.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_change = |it: &Event| {
            !matches!(it.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)))
        };
        if event.is_ok_and(|it| is_change(&it) && it.paths.iter().any(|path| matters(path, &named)))
        {
            let _ = sender.send(());
        }
    })?;
    // A file that is saved by renaming is seen only by watching its folder.
    let files = paths
        .iter()
        .filter(|it| it.is_file())
        .map(|it| (it.with_file_name(""), RecursiveMode::NonRecursive));
    let folders =
        paths.iter().filter(|it| it.is_dir()).map(|it| (it.clone(), RecursiveMode::Recursive));
    for (folder, mode) in files.chain(folders) {
        watcher
            .watch(&folder, mode)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }

    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1).filter(|word| word != "--watch"));
    loop {
        if std::io::stdout().is_terminal() {
            screen::print_raw(b"\x1b[2J\x1b[H")?;
        }
        let (mut run, mut is_running) = (command.spawn()?, true);
        while changes.recv_timeout(SETTLING).is_err() && interrupt::check().is_ok() {
            if is_running && run.try_wait()?.is_some() {
                is_running = false;
                screen::remark(DIM, "watching", "save to judge again; Ctrl-C ends");
            }
        }
        if is_running {
            platform::ask_to_end(&run);
            run.wait()?;
        }
        interrupt::check()?;
        while changes.recv_timeout(SETTLING).is_ok() {}
    }
}

fn matters(path: &Path, named: &[PathBuf]) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_source = Language::of(path).is_some()
        || path
            .extension()
            .is_some_and(|end| ["h", "hpp", "toml"].iter().any(|known| end == *known));
    let is_case = named
        .iter()
        .any(|folder| path.strip_prefix(folder).is_ok_and(|it| layout::classify(it).is_some()));
    named.iter().any(|file| file == path) || !is_hidden && (is_source || is_case)
}
