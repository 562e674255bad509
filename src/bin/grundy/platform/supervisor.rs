//! Inside a launcher: runs one job, holds it to its limits, and clears up after it.

use super::os;
use super::system::{self, Pid, Reaping};
use crate::limits::{Limits, Size};
use crate::process::{Ending, Job, Resource, Run, Usage};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How often a running job is measured. A runaway allocation gains some tens of MiB in this time.
const TICK: Duration = Duration::from_millis(10);
/// How much is kept of each end of stderr.
const STDERR_END: usize = 16 << 10;

pub struct Supervisor<'a> {
    tool: &'a UnixStream,
    /// Gets a byte whenever a child ends.
    child_ended: UnixStream,
}

impl<'a> Supervisor<'a> {
    pub fn new(tool: &'a UnixStream) -> io::Result<Self> {
        os::prepare_launcher();
        let (child_ended, notifier) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
        Ok(Supervisor { tool, child_ended })
    }

    pub fn run(&self, job: &Job) -> Result<Run> {
        let (mut family, mut stderr) = Family::start(job)?;
        let watched = self.watch(&mut family, &mut stderr);
        family.usage.wall = family.started.elapsed();
        family.kill();
        let ending = match watched? {
            Ending::Signalled(libc::SIGXFSZ) => Ending::Exceeded(Resource::Output),
            ending => family.overspent().map_or(ending, Ending::Exceeded),
        };
        Ok(Run { ending, usage: family.usage, stderr: stderr.finish()? })
    }

    fn watch(&self, family: &mut Family, stderr: &mut Stderr) -> Result<Ending> {
        let mut next_tick = family.started + TICK;
        loop {
            let streams = [Some(self.tool.as_fd()), Some(self.child_ended.as_fd()), stderr.fd()];
            let wait = next_tick.saturating_duration_since(Instant::now());
            let [tool_left, child_ended, has_stderr] = system::poll(streams, wait)?;
            ensure!(!tool_left, "the job was abandoned");
            if has_stderr {
                stderr.read()?;
            }
            if child_ended {
                let _ = (&self.child_ended).read(&mut [0; 64])?;
            }
            family.reap();
            if let Some(ending) = family.ending {
                return Ok(ending);
            }
            if Instant::now() >= next_tick {
                if let Some(resource) = family.measure() {
                    return Ok(Ending::Exceeded(resource));
                }
                next_tick = Instant::now() + TICK;
            }
        }
    }
}

/// A job's process and all that it starts.
struct Family {
    leader: Pid,
    limits: Limits,
    stdout: Option<File>,
    started: Instant,
    ending: Option<Ending>,
    usage: Usage,
    reaped_cpu: Duration,
    last_memory: Size,
}

impl Family {
    fn start(job: &Job) -> Result<(Family, Stderr)> {
        let cannot =
            |what: &str, path: &std::ffi::OsStr| format!("cannot {what} {}", path.display());
        let (pipe, stderr) = io::pipe()?;
        let mut command = job.command.to_command();
        command.stdin(match &job.stdin {
            Some(path) => super::pipe::open_without_waiting(path.as_ref())
                .with_context(|| cannot("read", path))?
                .into(),
            None => Stdio::null(),
        });
        let create = |path| File::create(path).with_context(|| cannot("create", path));
        let stdout = job.stdout.as_deref().map(create).transpose()?;
        match &stdout {
            Some(file) => command.stdout(file.try_clone()?),
            None => command.stdout(stderr.try_clone()?),
        };
        system::confine(command.stderr(stderr), job.limits);
        let started = Instant::now();
        let child = command.spawn().with_context(|| cannot("start", &job.command.program))?;
        let family = Family {
            leader: child.id() as Pid,
            limits: job.limits,
            stdout,
            started,
            ending: None,
            usage: Usage::default(),
            reaped_cpu: Duration::ZERO,
            last_memory: Size(0),
        };
        Ok((family, Stderr { pipe: Some(pipe), kept: Vec::new(), is_cut: false }))
    }

    /// Accounts for the members that have ended, and tells whether any child is left.
    fn reap(&mut self) -> bool {
        loop {
            match system::reap() {
                Reaping::NoChildren => return false,
                Reaping::AllRunning => return true,
                Reaping::Ended { pid, ending, cpu, memory } => {
                    self.reaped_cpu += cpu;
                    self.usage.cpu = self.usage.cpu.max(self.reaped_cpu);
                    self.usage.memory = self.usage.memory.max(memory);
                    if pid == self.leader {
                        self.ending = Some(ending);
                    }
                }
            }
        }
    }

    /// Samples the running members, and gives the limit that they have passed.
    fn measure(&mut self) -> Option<Resource> {
        let members = os::members(self.leader);
        let (cpu, memory) = os::consumption(&members);
        self.usage.cpu = self.usage.cpu.max(self.reaped_cpu + cpu);
        // Between `vfork` and `exec` two processes report the same pages, so a total counts only
        // once it has been seen twice.
        let lasting = if members.len() > 1 { memory.min(self.last_memory) } else { memory };
        self.usage.memory = self.usage.memory.max(lasting);
        self.last_memory = memory;
        // Time spent queueing for a core is the machine's doing, not the program's.
        let overtime = self.started.elapsed().checked_sub(self.limits.wall());
        let is_late = overtime.is_some_and(|overtime| overtime >= os::time_queued(&members));
        self.overspent().or(is_late.then_some(Resource::Wall))
    }

    /// In this order, because printing or touching too much can itself use up the time.
    fn overspent(&self) -> Option<Resource> {
        let printed = self.stdout.as_ref().and_then(|file| file.metadata().ok());
        if printed.is_some_and(|file| file.len() > self.limits.output.0) {
            Some(Resource::Output)
        } else if self.usage.memory > self.limits.memory {
            Some(Resource::Memory)
        } else {
            (self.usage.cpu > self.limits.cpu).then_some(Resource::Cpu)
        }
    }

    fn kill(&mut self) {
        system::kill(-self.leader);
        // A process stuck in the kernel cannot be killed, and must not hang the run.
        let deadline = Instant::now() + Duration::from_secs(10);
        while self.reap() && Instant::now() < deadline {
            os::members(self.leader).into_iter().for_each(system::kill);
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

/// Drains the job's stderr, keeping both ends of it.
struct Stderr {
    pipe: Option<PipeReader>,
    kept: Vec<u8>,
    is_cut: bool,
}

impl Stderr {
    fn fd(&self) -> Option<std::os::fd::BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    fn read(&mut self) -> io::Result<()> {
        let mut block = [0; STDERR_END];
        match self.pipe.as_ref().map_or(Ok(0), |mut pipe| pipe.read(&mut block))? {
            0 => self.pipe = None,
            count => self.kept.extend_from_slice(&block[..count]),
        }
        if self.kept.len() > 2 * STDERR_END {
            self.kept.drain(STDERR_END..self.kept.len() - STDERR_END);
            self.is_cut = true;
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<Vec<u8>> {
        // Enough to empty the largest pipe, but bounded in case a writer has escaped.
        for _ in 0..128 {
            if self.pipe.is_none() || system::poll([self.fd()], Duration::ZERO)? == [false] {
                break;
            }
            self.read()?;
        }
        if self.is_cut {
            self.kept.splice(STDERR_END..STDERR_END, *b"\n[...]\n");
        }
        Ok(self.kept)
    }
}
