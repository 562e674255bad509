//! Safe forms of the POSIX calls that supervising a process needs.

use super::{interrupt, os};
use crate::limits::{Limits, Size};
use crate::process::{CommandLine, Ending};
use anyhow::{Context, Result};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub type Pid = libc::pid_t;

/// Lowers or raises a soft limit, as far as the hard limit allows.
macro_rules! set_limit {
    ($resource:ident, $value:expr) => {{
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        let value = $value;
        // SAFETY: both calls get a pointer to a live `rlimit`.
        unsafe {
            if libc::getrlimit(libc::$resource, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_max.min(value);
                libc::setrlimit(libc::$resource, &limit);
            }
        }
    }};
}

/// Makes the command start a process group of its own, with the kernel's share of the limits.
pub fn confine(command: &mut Command, limits: Limits) {
    let in_child = move || {
        set_limit!(RLIMIT_STACK, stack_size(limits.memory));
        set_limit!(RLIMIT_FSIZE, limits.output.0 + 1);
        set_limit!(RLIMIT_CORE, 0);
        // Only a backstop: the supervisor stops it sooner.
        set_limit!(RLIMIT_CPU, limits.cpu.as_secs() + 2);
        os::die_with_parent();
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
pub fn run_attached(line: &CommandLine, stack: Size) -> Result<Ending> {
    let mut command = line.to_command();
    let in_child = move || {
        set_limit!(RLIMIT_STACK, stack_size(stack));
        os::die_with_parent();
        Ok(())
    };
    // SAFETY: the closure makes only async-signal-safe system calls, and does not allocate.
    unsafe { command.pre_exec(in_child) };
    let mut child =
        command.spawn().with_context(|| format!("cannot start {}", line.program.display()))?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(ending_of(status));
        }
        if interrupt::check().is_err() {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    status.code().map_or_else(|| Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited)
}

pub enum Reaping {
    Ended { pid: Pid, ending: Ending, cpu: Duration, memory: Size },
    AllRunning,
    NoChildren,
}

/// Collects one child that has ended, without waiting.
pub fn reap() -> Reaping {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and `wait4` gets pointers to live values.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), usage)
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    match pid {
        0 => Reaping::AllRunning,
        ..0 => Reaping::NoChildren,
        _ => Reaping::Ended {
            pid,
            ending: ending_of(ExitStatus::from_raw(status)),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            memory: Size(usage.ru_maxrss as u64 * os::MAX_RSS_UNIT),
        },
    }
}

/// Kills a process or, given a negated id, a process group.
pub fn kill(pid: Pid) {
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

/// Lets a child that has not been waited for clean up and end.
pub fn ask_to_end(child: &std::process::Child) {
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(child.id() as Pid, libc::SIGTERM) };
}

pub fn leave_terminal() {
    // SAFETY: `setsid` takes no argument.
    unsafe { libc::setsid() };
}

/// Waits until one of the streams can be read or has closed, and tells which.
pub fn poll<const N: usize>(
    streams: [Option<BorrowedFd>; N],
    wait: Duration,
) -> io::Result<[bool; N]> {
    let mut polled = streams.map(|stream| libc::pollfd {
        fd: stream.map_or(-1, |stream| stream.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    let millis = wait.as_micros().div_ceil(1000) as i32;
    // SAFETY: the pointer and the length describe `polled`.
    if unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, millis) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(polled.map(|stream| stream.revents != 0))
}

pub fn signal_name(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal);
    let name = name.map_or_else(|| format!("signal {signal}"), str::to_owned);
    match signal {
        libc::SIGSEGV | libc::SIGBUS => name + " (a bad memory access)",
        libc::SIGFPE => name + " (an arithmetic fault, such as a division by zero)",
        libc::SIGABRT => name + " (it aborted)",
        _ => name,
    }
}
