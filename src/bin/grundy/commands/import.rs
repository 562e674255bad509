//! `grundy import`

use super::Status;
use crate::cache::Cache;
use crate::import::{self, Arrival, Listener, PORTS};
use crate::platform::interrupt;
use crate::problem::{Event, Shelf, Workspace};
use crate::report::page;
use crate::report::screen::{self, DIM, RED, YELLOW};
use crate::text;
use crate::workspace::{Blank, Draft};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long after its last problem a batch is given up.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Arguments {
    /// A Kattis, Polygon or cargo-compete package, a cph .prob file, or a folder or zip of cases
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
    lang: Option<Blank>,
}

struct Batch {
    size: usize,
    arrived: usize,
    saved: usize,
    last_heard: Instant,
}

impl Arguments {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        interrupt::catch()?;
        let shelf = Shelf::open(cache)?;
        match &self.path {
            Some(path) => self.read(path, shelf.own()?),
            None => self.listen(shelf.own()?),
        }
    }

    fn read(&self, path: &Path, workspace: &Workspace) -> Result<Status> {
        let mut import = import::read(path)?;
        let size = import.drafts.len();
        ensure!(
            self.name.is_none() || size == 1,
            "--name takes one problem, and this holds {size}"
        );
        let mut saved = 0;
        for draft in import.drafts.drain(..) {
            let named =
                |draft: Draft| Draft { name: self.name.clone().unwrap_or(draft.name), ..draft };
            saved += usize::from(self.save(draft.map(named), workspace)?);
        }
        Ok(conclude(saved, size))
    }

    fn listen(&self, workspace: &Workspace) -> Result<Status> {
        let listener =
            Listener::start(if self.port.is_some() { self.port.as_slice() } else { &PORTS })?;
        let advice = "press Competitive Companion's button on a problem or a contest; Ctrl-C ends";
        screen::remark(DIM, "listening", &format!("on 127.0.0.1:{}; {advice}", listener.port));
        let mut batches = HashMap::<String, Batch>::new();
        loop {
            interrupt::check()?;
            match listener.arrivals.recv_timeout(Duration::from_millis(50)) {
                Ok(Arrival::Refused(why)) => {
                    screen::remark(YELLOW, "refused", &text::escaped(why.as_bytes()))
                }
                Ok(Arrival::Task(task)) => {
                    let (id, size) =
                        task.batch.clone().map_or((String::new(), 1), |it| (it.id, it.size.max(1)));
                    let batch = batches.entry(id).or_insert(Batch {
                        size,
                        arrived: 0,
                        saved: 0,
                        last_heard: Instant::now(),
                    });
                    batch.saved +=
                        usize::from(self.save(Ok(task.draft(batch.arrived)), workspace)?);
                    (batch.arrived, batch.last_heard) = (batch.arrived + 1, Instant::now());
                }
                Err(_) => {}
            }
            let is_cut_off = interrupt::check().is_err();
            let is_over = |_: &String, it: &mut Batch| {
                it.arrived >= it.size || it.last_heard.elapsed() > PATIENCE || is_cut_off
            };
            let status = batches
                .extract_if(is_over)
                .map(|(_, batch)| conclude(batch.saved, batch.size))
                .max();
            if let Some(status) = status.filter(|_| self.once) {
                return Ok(status);
            }
        }
    }

    /// Tells whether it was saved. One bad problem does not stop the others.
    fn save(&self, draft: Result<Draft>, workspace: &Workspace) -> Result<bool> {
        let saved = draft.and_then(|draft| draft.import(workspace, self.lang)).and_then(|added| {
            if let Some(contest) = added.problem.manifest.contest.clone() {
                workspace.record(&Event::Imported { contest })?;
            }
            screen::print(&page::added(&added)?)
        });
        interrupt::check()?;
        Ok(saved
            .inspect_err(|error| screen::remark(RED.bold(), "error", &format!("{error:#}")))
            .is_ok())
    }
}

fn conclude(saved: usize, size: usize) -> Status {
    if size > 1 {
        let (style, advice) =
            if saved < size { (RED.bold(), "; import it again for the rest") } else { (DIM, "") };
        screen::remark(style, "imported", &format!("{saved} of {size} problems{advice}"));
    }
    if saved < size { Status::Trouble } else { Status::Success }
}
