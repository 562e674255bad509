//! Starting, limiting and reaping processes.

use super::{interrupt, kernel};
use crate::model::{Limits, Size};
use crate::platform::job::{self, CommandLine, Ending, Stack, Usage};
use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Pid, Resource, Signal};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// Lowers or raises a soft limit, as far as the hard limit allows.
fn set_limit(resource: Resource, value: u64) {
    let mut limit = rustix::process::getrlimit(resource);
    limit.current = Some(value.min(limit.maximum.unwrap_or(u64::MAX)));
    let _ = rustix::process::setrlimit(resource, limit);
}

/// Makes the command start a process group of its own, with the kernel's share of the limits.
pub fn confine(command: &mut Command, limits: Limits, stack: Stack) {
    let in_child = move || {
        if let Stack::UpTo(size) = stack {
            set_limit(Resource::Stack, stack_size(size));
        }
        set_limit(Resource::Fsize, limits.output.0 + 1);
        set_limit(Resource::Core, 0);
        // Only a backstop: the supervisor stops it sooner.
        set_limit(Resource::Cpu, limits.cpu.as_secs() + 2);
        kernel::die_with_parent();
        Ok(())
    };
    // SAFETY: the closure makes only async-signal-safe system calls, and does not allocate.
    unsafe { command.process_group(0).pre_exec(in_child) };
}

/// Whole pages, and enough of them for a program to start however small its limit.
fn stack_size(memory: Size) -> u64 {
    memory.max(Size::mib(8)).0.next_multiple_of(1 << 16)
}

/// Runs a command on this process's own streams, with a judge's stack and no other limit.
pub fn run_attached(line: &CommandLine, stack: Size) -> Result<(Ending, Usage)> {
    let mut command = line.to_command();
    let in_child = move || {
        set_limit(Resource::Stack, stack_size(stack));
        kernel::die_with_parent();
        Ok(())
    };
    // SAFETY: the closure makes only async-signal-safe system calls, and does not allocate.
    unsafe { command.pre_exec(in_child) };
    let started = std::time::Instant::now();
    let mut child =
        command.spawn().with_context(|| format!("cannot start {}", line.program.display()))?;
    loop {
        if let Reaped::Child { ending, cpu, memory, .. } = reap_one(child.id() as i32) {
            return Ok((ending, Usage { cpu, wall: started.elapsed(), memory }));
        }
        if interrupt::check().is_err() {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(libc::SIGXFSZ) => Ending::Exceeded(job::Resource::Output),
        Some(signal) => Ending::Killed(signal_name(signal)),
        None => Ending::Exited(status.code().unwrap_or(0)),
    }
}

fn signal_name(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal);
    let name = name.map_or_else(|| format!("signal {signal}"), str::to_owned);
    match signal {
        libc::SIGSEGV | libc::SIGBUS => name + " (a bad memory access)",
        libc::SIGFPE => name + " (an arithmetic fault, such as a division by zero)",
        libc::SIGABRT => name + " (it aborted)",
        _ => name,
    }
}

pub enum Reaped {
    Child { pid: i32, ending: Ending, cpu: Duration, memory: Size },
    AllRunning,
    NoChildren,
}

/// Collects one child that has ended, without waiting.
pub fn reap() -> Reaped {
    reap_one(-1)
}

/// -1 stands for any child. Neither rustix nor nix gives its usage.
fn reap_one(wanted: i32) -> Reaped {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and `wait4` gets pointers to live values.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(wanted, &mut status, libc::WNOHANG, &mut usage), usage)
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    match pid {
        0 => Reaped::AllRunning,
        ..0 => Reaped::NoChildren,
        _ => Reaped::Child {
            pid,
            ending: ending_of(ExitStatus::from_raw(status)),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            memory: Size(usage.ru_maxrss as u64 * kernel::MAX_RSS_UNIT),
        },
    }
}

/// Lets a child that has not been waited for clean up and end.
pub fn ask_to_end(child: &mut Child) {
    let _ = rustix::process::kill_process(Pid::from_child(child), Signal::TERM);
}

/// Waits until one of the streams can be read or has closed, and tells which.
pub fn poll(streams: &[BorrowedFd], wait: Duration) -> io::Result<Vec<bool>> {
    let mut polled: Vec<_> = streams.iter().map(|it| PollFd::new(it, PollFlags::IN)).collect();
    let wait = Timespec::try_from(wait).map_err(io::Error::other)?;
    match rustix::event::poll(&mut polled, Some(&wait)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(polled.iter().map(|stream| !stream.revents().is_empty()).collect())
}
