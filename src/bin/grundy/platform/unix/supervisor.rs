//! Inside a launcher: runs one job, holds it to its limits, and clears up after it.

use super::system::{self, Reaped};
use super::{kernel, pipe};
use crate::model::{Limits, Size};
use crate::platform::job::{Ending, Job, Resource, Run, Stream, Usage};
use crate::platform::messages::{self, Messages};
use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How often a running job is measured. A runaway allocation gains some tens of MiB in 10 ms. A
/// compiler has wide limits and many threads, and measuring it that often would slow it.
fn tick(limits: &Limits) -> Duration {
    (limits.cpu / 1000).clamp(Duration::from_millis(10), Duration::from_millis(100))
}

pub struct Supervisor<'a> {
    tool: &'a UnixStream,
    /// Gets a byte whenever a child ends.
    child_ended: UnixStream,
}

impl<'a> Supervisor<'a> {
    pub fn new(tool: &'a UnixStream) -> io::Result<Self> {
        kernel::prepare_launcher();
        let (child_ended, notifier) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
        Ok(Supervisor { tool, child_ended })
    }

    pub fn run(&self, job: &Job) -> Result<Run> {
        // Our copy of the writing end stays open, so the pipe never reports an end of its own.
        let (stderr, writer) = io::pipe()?;
        let mut processes = ProcessTree::start(job, &writer)?;
        let mut messages = Messages::default();
        let watched = self.watch(&mut processes, &stderr, &mut messages);
        processes.usage.wall = processes.started.elapsed();
        processes.kill();
        let mut ending = watched?;
        if let Some(resource) = processes.excess() {
            ending = Ending::Exceeded(resource);
        }
        // Enough to empty the largest pipe, but bounded in case a writer has escaped.
        for _ in 0..128 {
            if !system::poll(&[stderr.as_fd()], Duration::ZERO)?[0] {
                break;
            }
            read_some(&stderr, &mut messages)?;
        }
        Ok(Run { ending, usage: processes.usage, stderr: messages.finish() })
    }

    fn watch(
        &self,
        processes: &mut ProcessTree,
        stderr: &PipeReader,
        messages: &mut Messages,
    ) -> Result<Ending> {
        let streams = [self.tool.as_fd(), self.child_ended.as_fd(), stderr.as_fd()];
        let tick = tick(&processes.limits);
        let mut next_tick = processes.started + tick;
        loop {
            let is_ready =
                system::poll(&streams, next_tick.saturating_duration_since(Instant::now()))?;
            ensure!(!is_ready[0], "the job was abandoned");
            if is_ready[1] {
                let _ = (&self.child_ended).read(&mut [0; 64])?;
            }
            if is_ready[2] {
                read_some(stderr, messages)?;
            }
            processes.reap();
            if let Some(ending) = processes.ending.take() {
                return Ok(ending);
            }
            if Instant::now() >= next_tick {
                if let Some(resource) = processes.measure() {
                    return Ok(Ending::Exceeded(resource));
                }
                next_tick = Instant::now() + tick;
            }
        }
    }
}

fn read_some(mut stderr: &PipeReader, messages: &mut Messages) -> io::Result<()> {
    let mut block = [0; messages::END];
    let count = stderr.read(&mut block)?;
    messages.push(&block[..count]);
    Ok(())
}

/// A job's process and all that it starts.
struct ProcessTree {
    leader: Pid,
    limits: Limits,
    stdout: Option<File>,
    started: Instant,
    ending: Option<Ending>,
    usage: Usage,
    reaped_cpu: Duration,
    last_memory: Size,
}

impl ProcessTree {
    fn start(job: &Job, messages: &PipeWriter) -> Result<ProcessTree> {
        let create = |Stream(path): &Stream| {
            File::create(path).with_context(|| format!("cannot create {}", path.display()))
        };
        let mut command = job.command.to_command();
        command.stdin(Stdio::null()).stdout(messages.try_clone()?).stderr(messages.try_clone()?);
        if let Some(Stream(path)) = &job.stdin {
            let file = pipe::open_without_waiting(path.as_ref());
            command.stdin(file.with_context(|| format!("cannot read {}", path.display()))?);
        }
        let mut stdout = None;
        if let Some(stream) = &job.stdout {
            command.stdout(stdout.insert(create(stream)?).try_clone()?);
        }
        if let Some(stream) = &job.stderr {
            command.stderr(create(stream)?);
        }
        system::confine(&mut command, job.limits, job.stack);
        let started = Instant::now();
        let cannot_start = || format!("cannot start {}", job.command.program.display());
        let child = command.spawn().with_context(cannot_start)?;
        Ok(ProcessTree {
            leader: Pid::from_child(&child),
            limits: job.limits,
            stdout,
            started,
            ending: None,
            usage: Usage::default(),
            reaped_cpu: Duration::ZERO,
            last_memory: Size(0),
        })
    }

    /// Accounts for the members that have ended, and tells whether any child is left.
    fn reap(&mut self) -> bool {
        loop {
            match system::reap() {
                Reaped::NoChildren => return false,
                Reaped::AllRunning => return true,
                Reaped::Child { pid, ending, cpu, memory } => {
                    self.reaped_cpu += cpu;
                    self.usage.cpu = self.usage.cpu.max(self.reaped_cpu);
                    self.usage.memory = self.usage.memory.max(memory);
                    if pid == self.leader.as_raw_pid() {
                        self.ending = Some(ending);
                    }
                }
            }
        }
    }

    /// Samples the running members, and gives the limit that they have passed.
    fn measure(&mut self) -> Option<Resource> {
        let members = kernel::members(self.leader);
        let (cpu, memory) = kernel::consumption(&members);
        self.usage.cpu = self.usage.cpu.max(self.reaped_cpu + cpu);
        // Between `vfork` and `exec` two processes report the same pages, so a total counts only
        // once it has been seen twice.
        let lasting = if members.len() > 1 { memory.min(self.last_memory) } else { memory };
        self.usage.memory = self.usage.memory.max(lasting);
        self.last_memory = memory;
        // Time spent queueing for a core is the machine's doing, not the program's.
        let overtime = self.started.elapsed().checked_sub(self.limits.wall());
        let is_late = overtime.is_some_and(|overtime| overtime >= kernel::time_queued(&members));
        self.excess().or(is_late.then_some(Resource::Wall))
    }

    fn excess(&self) -> Option<Resource> {
        let file = self.stdout.as_ref().and_then(|file| file.metadata().ok());
        self.usage.excess(Size(file.map_or(0, |file| file.len())), &self.limits)
    }

    fn kill(&mut self) {
        let _ = rustix::process::kill_process_group(self.leader, Signal::KILL);
        // A process stuck in the kernel cannot be killed, and must not hang the run.
        let deadline = Instant::now() + Duration::from_secs(10);
        while self.reap() && Instant::now() < deadline {
            for member in kernel::members(self.leader) {
                let _ = rustix::process::kill_process(member, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
