//! CPU time, thread by thread. Wine needs this: it gives 0 for a job's time, and the caller's own
//! for any process's.

use std::collections::BTreeMap;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::time::Duration;
use windows_sys::Win32::Foundation::{FILETIME, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::Threading::{GetThreadTimes, OpenThread, THREAD_QUERY_INFORMATION};

/// By thread ID, the most that has been seen, since a thread's time is gone once it has ended.
#[derive(Default)]
pub struct ThreadClocks(BTreeMap<u32, Duration>);

impl ThreadClocks {
    /// The time so far of the processes whose IDs are wanted.
    pub fn total(&mut self, is_wanted: impl Fn(u32) -> bool) -> Duration {
        for thread in all_threads() {
            if is_wanted(thread.th32OwnerProcessID) {
                let seen = self.0.entry(thread.th32ThreadID).or_default();
                *seen = time_of(thread.th32ThreadID).max(*seen);
            }
        }
        self.0.values().sum()
    }
}

fn all_threads() -> Vec<THREADENTRY32> {
    let mut threads = Vec::new();
    // SAFETY: the call takes only numbers.
    let snapshot = unsafe { CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0) };
    if snapshot == INVALID_HANDLE_VALUE {
        return threads;
    }
    let size = size_of::<THREADENTRY32>() as u32;
    let mut thread = THREADENTRY32 { dwSize: size, ..THREADENTRY32::default() };
    // SAFETY: the handle is open and has no other owner, and the entry is live and states its size.
    unsafe {
        let snapshot = OwnedHandle::from_raw_handle(snapshot);
        let mut status = Thread32First(snapshot.as_raw_handle(), &mut thread);
        while status != 0 {
            threads.push(thread);
            status = Thread32Next(snapshot.as_raw_handle(), &mut thread);
        }
    }
    threads
}

fn time_of(id: u32) -> Duration {
    // SAFETY: the call takes only numbers.
    let thread = unsafe { OpenThread(THREAD_QUERY_INFORMATION, 0, id) };
    if thread.is_null() {
        return Duration::ZERO;
    }
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open and has no other owner, and the pointers are to live values.
    unsafe {
        let thread = OwnedHandle::from_raw_handle(thread);
        GetThreadTimes(thread.as_raw_handle(), &mut start, &mut end, &mut kernel, &mut user);
    }
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    from_ticks(ticks(kernel) + ticks(user))
}

pub fn from_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(100 * ticks)
}
