//! `grundy import`

use super::Status;
use crate::import::{self, Arrival, Count, Listener, PORTS, Task};
use crate::platform::interrupt;
use crate::report::page;
use crate::report::screen::{self, DIM, RED, YELLOW};
use crate::util::text;
use crate::workspace::{Draft, Importer, ProblemIndex, Workspace};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How long after its last problem a batch is given up.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Arguments {
    /// A Kattis, Polygon, CMS, Hydro or cargo-compete package, a cph .prob file, or a folder or zip of cases or of problems
    #[arg(required_unless_present = "listen", conflicts_with = "listen")]
    path: Option<PathBuf>,
    /// Call the problem this
    #[arg(long, conflicts_with = "listen")]
    name: Option<String>,
    /// Take problems from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// [default: the first free one of those that the extension posts to]
    #[arg(long, value_name = "N", conflicts_with = "path")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long, conflicts_with = "path")]
    once: bool,
    /// The language of blank solutions [default: the workspace's]
    #[arg(long)]
    lang: Option<String>,
}

struct Batch {
    size: usize,
    arrived: usize,
    saved: usize,
    last_heard: Instant,
}

impl Arguments {
    pub fn run(self, index: &ProblemIndex) -> Result<Status> {
        interrupt::catch()?;
        let workspace = index.own()?;
        super::new::suggest_init(workspace);
        match &self.path {
            Some(path) => self.read(path, workspace),
            None => self.listen(workspace),
        }
    }

    fn read(&self, path: &Path, workspace: &Workspace) -> Result<Status> {
        let count = if self.name.is_some() { Count::One } else { Count::AsItLooks };
        let mut import = import::read(path, count)?;
        let size = import.drafts.len();
        ensure!(
            self.name.is_none() || size == 1,
            "--name takes one problem, and this holds {size}"
        );
        let mut importer = Importer::new(workspace, self.lang.as_deref())?;
        for note in &import.notes {
            screen::remark(YELLOW, "note", note);
        }
        let mut saved = 0;
        let outcome = import.drafts.drain(..).try_for_each(|draft| {
            saved += usize::from(self.save(draft, &mut importer)?);
            anyhow::Ok(())
        });
        importer.finish()?;
        outcome?;
        Ok(conclude(saved, size))
    }

    fn listen(&self, workspace: &Workspace) -> Result<Status> {
        let listener =
            Listener::start(if self.port.is_some() { self.port.as_slice() } else { &PORTS })?;
        let advice = "press Competitive Companion's button on a problem or a contest; Ctrl-C ends";
        screen::remark(DIM, "listening", &format!("on 127.0.0.1:{}; {advice}", listener.port));
        build_ahead();
        let mut batches = HashMap::<String, Batch>::new();
        loop {
            interrupt::check()?;
            match listener.arrivals.recv_timeout(Duration::from_millis(50)) {
                Ok(Arrival::Refused(why)) => {
                    screen::remark(YELLOW, "refused", &text::escaped(why.as_bytes()))
                }
                Ok(Arrival::Task(task)) => self.receive(&task, &mut batches, workspace)?,
                Err(_) => {}
            }
            let is_cut_off = interrupt::check().is_err();
            let mut status = None;
            for (_, batch) in batches.extract_if(|_, batch| batch.is_over() || is_cut_off) {
                status = status.max(Some(conclude(batch.saved, batch.size)));
            }
            if let Some(status) = status.filter(|_| self.once) {
                return Ok(status);
            }
        }
    }

    fn receive(
        &self,
        task: &Task,
        batches: &mut HashMap<String, Batch>,
        workspace: &Workspace,
    ) -> Result<()> {
        let id = task.batch.as_ref().map(|batch| batch.id.clone()).unwrap_or_default();
        let size = task.batch.as_ref().map_or(1, |batch| batch.size.max(1));
        let batch = batches.entry(id).or_insert(Batch {
            size,
            arrived: 0,
            saved: 0,
            last_heard: Instant::now(),
        });
        // The lock is held for one problem at a time, so that other commands work meanwhile.
        let mut importer = Importer::new(workspace, self.lang.as_deref())?;
        batch.saved += usize::from(self.save(task.draft(batch.arrived), &mut importer)?);
        importer.finish()?;
        batch.arrived += 1;
        batch.last_heard = Instant::now();
        Ok(())
    }

    /// Tells whether it was saved. One bad problem does not stop the others.
    fn save(&self, draft: Result<Draft>, importer: &mut Importer) -> Result<bool> {
        let added = draft.and_then(|mut draft| {
            if let Some(name) = &self.name {
                draft.name = name.clone();
            }
            importer.import(draft, self.name.is_some())
        });
        interrupt::check()?;
        match &added {
            Ok(added) => screen::print(&page::added(added)?)?,
            Err(error) => screen::remark(RED.bold(), "error", &format!("{error:#}")),
        }
        Ok(added.is_ok())
    }
}

impl Batch {
    fn is_over(&self) -> bool {
        self.arrived >= self.size || self.last_heard.elapsed() > PATIENCE
    }
}

/// Starts what `doctor` would build. It goes on after `--once`, while the first problem is read.
fn build_ahead() {
    let Ok(tool) = std::env::current_exe() else { return };
    let mut command = Command::new(tool);
    command
        .args(["doctor", "--in-background"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    std::thread::spawn(move || command.status());
}

fn conclude(saved: usize, size: usize) -> Status {
    let count = format!("{saved} of {size} problems");
    if size > 1 && saved < size {
        screen::remark(
            RED.bold(),
            "imported",
            &format!("{count}; the errors above say why not the rest"),
        );
    } else if size > 1 {
        screen::remark(DIM, "imported", &count);
    }
    if saved < size { Status::Trouble } else { Status::Success }
}
