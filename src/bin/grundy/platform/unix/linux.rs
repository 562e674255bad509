//! Linux: processes are found and measured through `/proc`.

use crate::model::Size;
use procfs::process::{Process, Stat, Task};
use procfs::{FromRead, process};
use rustix::process::{Pid, Signal};
use std::path::Path;
use std::time::Duration;

pub const USER_CACHE: &str = ".cache";
pub const DEBUGGERS: [&str; 2] = ["gdb", "lldb"];
pub const C_COMPILER_ADVICE: &str = "install GCC (on Debian or Ubuntu: apt install g++)";
pub const STACK_LINKER_FLAGS: &[&str] = &[];
pub const MAX_RSS_UNIT: u64 = 1024;

pub fn prepare_launcher() {
    // Orphans become our children, so that even a daemon is found and killed.
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    // With huge pages, touching one byte would count as 2 MiB. Children inherit this.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

pub fn die_with_parent() {
    let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
}

/// Every descendant of the launcher, parents before their children.
pub fn members(_leader: Pid) -> Vec<Pid> {
    let mut members = children(rustix::process::getpid());
    let mut visited = 0;
    while let Some(&parent) = members.get(visited) {
        members.extend(children(parent));
        visited += 1;
    }
    members
}

fn children(parent: Pid) -> Vec<Pid> {
    let mut ids = Vec::new();
    if Path::new("/proc/thread-self/children").exists() {
        for thread in threads(parent) {
            ids.extend(thread.children().unwrap_or_default().into_iter().map(|id| id as i32));
        }
    } else if let Ok(everyone) = process::all_processes() {
        // Some kernels are built without that list.
        let stats = everyone.flatten().flat_map(|process| process.stat());
        ids.extend(stats.filter(|stat| stat.ppid == parent.as_raw_pid()).map(|stat| stat.pid));
    }
    ids.into_iter().filter_map(Pid::from_raw).collect()
}

/// The CPU time and the memory of these processes together.
pub fn consumption(members: &[Pid]) -> (Duration, Size) {
    let stat_of = |pid: &Pid| Process::new(pid.as_raw_pid()).ok()?.stat().ok();
    let stats: Vec<Stat> = members.iter().filter_map(stat_of).collect();
    let mut ticks = 0;
    for stat in &stats {
        // Its own time, and that of the children that it has waited for.
        ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    }
    let memory = match &stats[..] {
        [only] if only.rss > 0 => only.rss * procfs::page_size(),
        _ => members.iter().copied().filter_map(share_of_memory).sum(),
    };
    (Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()), Size(memory))
}

/// The longest that any of their threads has waited for a core.
pub fn time_queued(members: &[Pid]) -> Duration {
    let threads = members.iter().copied().flat_map(threads);
    let waits = threads.flat_map(|thread| thread.schedstat()).map(|stat| stat.run_delay);
    Duration::from_nanos(waits.max().unwrap_or(0))
}

/// Resident bytes, with pages that forked processes share divided between them.
fn share_of_memory(pid: Pid) -> Option<u64> {
    // Asked of any thread, since the main one may have ended before the others.
    threads(pid).into_iter().find_map(|thread| {
        let path = format!("/proc/{}/task/{}/smaps_rollup", thread.pid, thread.tid);
        let rollup = process::SmapsRollup::from_file(path).ok()?;
        rollup.memory_map_rollup.iter().next()?.extension.map.get("Pss").copied()
    })
}

/// None if the process has gone.
fn threads(pid: Pid) -> Vec<Task> {
    let tasks = Process::new(pid.as_raw_pid()).and_then(|process| process.tasks());
    tasks.map_or(Vec::new(), |tasks| tasks.flatten().collect())
}
