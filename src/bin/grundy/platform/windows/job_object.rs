//! A job object: a group of processes that are measured together and end together.

use super::thread_clocks::{ThreadClocks, from_ticks};
use crate::model::Size;
use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{HANDLE, WAIT_OBJECT_0};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, OpenProcess, PROCESS_CREATION_FLAGS, PROCESS_QUERY_INFORMATION,
    PROCESS_SYNCHRONIZE, PROCESS_VM_READ, WaitForSingleObject,
};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `std` does not give the handle of a child's thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Its processes end when it is dropped, and when the tool ends in any way.
pub struct JobObject {
    handle: OwnedHandle,
    pub leader: Child,
    /// By process ID. An open handle keeps an ID from being used again.
    members: BTreeMap<u32, Member>,
    threads: ThreadClocks,
}

struct Member {
    handle: OwnedHandle,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for many.
#[repr(C)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; 1024],
}

impl JobObject {
    /// The command is held still until it is inside, so that no child of it can be outside.
    pub fn start(command: &mut Command, flags: PROCESS_CREATION_FLAGS) -> io::Result<JobObject> {
        let handle = create()?;
        let mut leader = command.creation_flags(flags | CREATE_SUSPENDED).spawn()?;
        let process = leader.as_raw_handle();
        // SAFETY: both handles are open.
        let is_running = unsafe {
            AssignProcessToJobObject(handle.as_raw_handle(), process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            leader.kill()?;
            return Err(error);
        }
        let first = Member { handle: leader.as_handle().try_clone_to_owned()? };
        let members = BTreeMap::from([(leader.id(), first)]);
        Ok(JobObject { handle, leader, members, threads: ThreadClocks::default() })
    }

    /// Returns early if the leader ends.
    pub fn wait(&self, time: Duration) {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.leader.as_raw_handle(), time.as_millis() as u32) };
    }

    /// The CPU time so far, and the memory that is resident or that one member once had.
    ///
    /// The job's own figure for memory is not used: it counts pages that were never touched.
    pub fn measure(&mut self) -> (Duration, Size) {
        self.find_members();
        let mut resident = 0;
        let mut peak = 0;
        for member in self.members.values() {
            let memory = member.read_memory();
            peak = peak.max(memory.PeakWorkingSetSize);
            if !member.has_ended() {
                resident += memory.WorkingSetSize;
            }
        }
        let totals = self.totals();
        let mut cpu = from_ticks((totals.TotalUserTime + totals.TotalKernelTime) as u64);
        if cpu.is_zero() {
            cpu = self.threads.total(|process| self.members.contains_key(&process));
        }
        (cpu, Size(resident.max(peak) as u64))
    }

    /// Ends every member, and waits for that, since they keep their files locked until then.
    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        // A process stuck in the kernel cannot be killed, and must not hang the run.
        let deadline = Instant::now() + Duration::from_secs(10);
        while Instant::now() < deadline {
            if self.totals().ActiveProcesses == 0 && self.members.values().all(Member::has_ended) {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn find_members(&mut self) {
        let mut list = ProcessIds { assigned: 0, listed: 0, ids: [0; 1024] };
        // SAFETY: the list has the layout that this class of information asks for.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        for &id in list.ids.iter().take(list.listed as usize) {
            let id = id as u32;
            if !self.members.contains_key(&id)
                && let Some(member) = Member::open(id)
            {
                self.members.insert(id, member);
            }
        }
    }

    fn totals(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is the type of this class of information.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) };
        totals
    }

    /// # Safety
    /// `T` must be the structure that belongs to `class`.
    unsafe fn query<T>(&self, class: i32, into: &mut T) {
        let job = self.handle.as_raw_handle();
        let into = std::ptr::from_mut(into).cast();
        // SAFETY: the handle is open, and the pointer is to a live value of the given size.
        unsafe { QueryInformationJobObject(job, class, into, size_of::<T>() as u32, null_mut()) };
    }
}

fn create() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be left out.
    let job = unsafe { CreateJobObjectW(null(), null()) };
    if job.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and nothing else owns it.
    let handle = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let class = JobObjectExtendedLimitInformation;
    let size = size_of_val(&limits) as u32;
    // SAFETY: the pointer is to a live value of this class's type, and of the given size.
    if unsafe { SetInformationJobObject(job, class, (&raw const limits).cast(), size) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(handle)
}

impl Member {
    fn open(id: u32) -> Option<Member> {
        let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        // SAFETY: the call takes only numbers.
        let process = unsafe { OpenProcess(rights, 0, id) };
        if process.is_null() {
            return None;
        }
        // SAFETY: the handle is open, and nothing else owns it.
        Some(Member { handle: unsafe { OwnedHandle::from_raw_handle(process) } })
    }

    fn has_ended(&self) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.handle.as_raw_handle(), 0) == WAIT_OBJECT_0 }
    }

    fn read_memory(&self) -> PROCESS_MEMORY_COUNTERS {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer is to a live value of the given size.
        unsafe { K32GetProcessMemoryInfo(self.handle.as_raw_handle(), &mut counters, size) };
        counters
    }
}
