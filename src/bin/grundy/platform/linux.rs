//! Linux: processes are found and measured through `/proc`.

use super::system::Pid;
use crate::limits::Size;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const USER_CACHE: &str = ".cache";
pub const C_COMPILER_ADVICE: &str = "install GCC (on Debian or Ubuntu: apt install g++)";
pub const STACK_LINKER_FLAGS: &[&str] = &[];
pub const MAX_RSS_UNIT: u64 = 1024;

pub fn prepare_launcher() {
    let (on, unused): (libc::c_ulong, libc::c_ulong) = (1, 0);
    // SAFETY: neither request takes a pointer.
    unsafe {
        // Orphans become our children, so that even a daemon is found and killed.
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, on, unused, unused, unused);
        // With huge pages, touching one byte would count as 2 MiB. Children inherit this.
        libc::prctl(libc::PR_SET_THP_DISABLE, on, unused, unused, unused);
    }
}

pub fn die_with_parent() {
    // SAFETY: this request takes no pointer.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

/// Every descendant of the launcher, parents before their children.
pub fn members(_leader: Pid) -> Vec<Pid> {
    let mut members = children(std::process::id() as Pid);
    let mut visited = 0;
    while let Some(&parent) = members.get(visited) {
        members.extend(children(parent));
        visited += 1;
    }
    members
}

fn children(parent: Pid) -> Vec<Pid> {
    if Path::new("/proc/thread-self/children").exists() {
        return threads(parent).flat_map(|thread| numbers(&thread.join("children"))).collect();
    }
    // Some kernels are built without that list.
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let everyone = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    everyone.filter(|&pid| Stat::of(pid).is_some_and(|stat| stat.parent == parent)).collect()
}

/// The CPU time and the memory of these processes together.
pub fn consumption(members: &[Pid]) -> (Duration, Size) {
    // SAFETY: `sysconf` takes no pointer.
    let (ticks_a_second, page) =
        unsafe { (libc::sysconf(libc::_SC_CLK_TCK), libc::sysconf(libc::_SC_PAGESIZE)) };
    let stats: Vec<Stat> = members.iter().copied().filter_map(Stat::of).collect();
    let ticks: u64 = stats.iter().map(|stat| stat.ticks).sum();
    let memory = match stats[..] {
        [Stat { pages: pages @ 1.., .. }] => pages * page as u64,
        _ => members.iter().copied().filter_map(share_of_memory).sum(),
    };
    (Duration::from_millis(ticks * 1000 / ticks_a_second as u64), Size(memory))
}

/// The longest that any of their threads has waited for a core.
pub fn time_queued(members: &[Pid]) -> Duration {
    let threads = members.iter().copied().flat_map(threads);
    let waits = threads.filter_map(|thread| numbers(&thread.join("schedstat")).get(1).copied());
    Duration::from_nanos(waits.max().unwrap_or(0))
}

/// Resident bytes, with pages that forked processes share divided between them.
fn share_of_memory(pid: Pid) -> Option<u64> {
    // Asked of any thread, since the main one may have ended before the others.
    threads(pid).find_map(|thread| {
        let text = fs::read_to_string(thread.join("smaps_rollup")).ok()?;
        let kib = text.lines().find_map(|line| line.strip_prefix("Pss:"))?.strip_suffix("kB")?;
        Some(kib.trim().parse::<u64>().ok()? * 1024)
    })
}

struct Stat {
    parent: Pid,
    /// Its own CPU time and that of the children it has waited for.
    ticks: u64,
    pages: u64,
}

impl Stat {
    fn of(pid: Pid) -> Option<Stat> {
        let text = fs::read(format!("/proc/{pid}/stat")).ok()?;
        // The second field is the program's name, which may hold anything.
        let text = String::from_utf8_lossy(text.rsplit(|&byte| byte == b')').next()?);
        let fields: Vec<&str> = text.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Stat { parent: field(4)? as Pid, ticks, pages: field(24)? })
    }
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|task| task.path())
}

fn numbers<T: std::str::FromStr>(path: &Path) -> Vec<T> {
    let text = fs::read_to_string(path).unwrap_or_default();
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
