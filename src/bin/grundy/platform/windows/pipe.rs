//! Pipes that a job names as it would a file.

use crate::platform::job::Stream;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::windows::io::FromRawHandle;
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::{Mutex, PoisonError};
use windows_sys::Win32::System::Pipes::CreatePipe;

/// As on Linux, so that the same programs can write without waiting.
const CAPACITY: u32 = 1 << 16;

/// A copy of each pipe whose job has not started.
static UNCLAIMED: Mutex<BTreeMap<OsString, Pipe>> = Mutex::new(BTreeMap::new());

/// A pipe that a job can read or write, with both its ends open here too.
pub struct Pipe {
    pub stream: Stream,
    pub reader: File,
    pub writer: File,
}

impl Pipe {
    /// `path` is a name that nothing has yet.
    pub fn create(path: &Path) -> io::Result<Pipe> {
        let mut reader = null_mut();
        let mut writer = null_mut();
        // SAFETY: both pointers are to live values, and the attributes may be left out.
        if unsafe { CreatePipe(&mut reader, &mut writer, null(), CAPACITY) } == 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: both handles are open, and nothing else owns them.
        let (reader, writer) =
            unsafe { (File::from_raw_handle(reader), File::from_raw_handle(writer)) };
        let copy =
            Pipe { stream: path.into(), reader: reader.try_clone()?, writer: writer.try_clone()? };
        UNCLAIMED.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into(), copy);
        Ok(Pipe { stream: path.into(), reader, writer })
    }

    /// The pipe of that name, unless it is a file's.
    pub(super) fn claim(stream: Option<&Stream>) -> Option<Pipe> {
        UNCLAIMED.lock().unwrap_or_else(PoisonError::into_inner).remove(&stream?.0)
    }
}
