//! macOS: processes are found by their group and measured through `libproc`.

use crate::model::Size;
use rustix::process::Pid;
use std::time::Duration;

pub const USER_CACHE: &str = "Library/Caches";
pub const DEBUGGERS: [&str; 2] = ["lldb", "gdb"];
pub const C_COMPILER_ADVICE: &str = "install Apple's tools with: xcode-select --install";
/// The stack limit cannot pass 64 MiB here, but the linker can ask for 512.
pub const STACK_LINKER_FLAGS: &[&str] = &["-Wl,-stack_size,0x20000000"];
pub const MAX_RSS_UNIT: u64 = 1;

/// macOS lets no process adopt orphans.
pub fn prepare_launcher() {}

/// Nor does it signal a child when its parent dies.
pub fn die_with_parent() {}

/// The leader's process group.
pub fn members(leader: Pid) -> Vec<Pid> {
    let mut members: Vec<i32> = vec![0; 1024];
    let bytes = size_of_val(&members[..]) as i32;
    // SAFETY: the pointer and the size describe `members`.
    unsafe { libc::proc_listpgrppids(leader.as_raw_pid(), members.as_mut_ptr().cast(), bytes) };
    members.into_iter().filter_map(Pid::from_raw).collect()
}

/// The CPU time and the memory of these processes together.
#[allow(deprecated, reason = "libc points to another crate for this one call")]
pub fn consumption(members: &[Pid]) -> (Duration, Size) {
    let mut ticks = 0;
    let mut memory = 0;
    for &pid in members {
        // SAFETY: all zeros is a valid `rusage_info_v2`, the type that the flavour names.
        let usage = unsafe {
            let mut usage: libc::rusage_info_v2 = std::mem::zeroed();
            libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V2, (&raw mut usage).cast());
            usage
        };
        ticks += usage.ri_user_time + usage.ri_system_time;
        ticks += usage.ri_child_user_time + usage.ri_child_system_time;
        memory += usage.ri_phys_footprint;
    }
    let mut tick = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { libc::mach_timebase_info(&mut tick) };
    (Duration::from_nanos(ticks) * tick.numer / tick.denom, Size(memory))
}

/// Not measured here.
pub fn time_queued(_members: &[Pid]) -> Duration {
    Duration::ZERO
}
