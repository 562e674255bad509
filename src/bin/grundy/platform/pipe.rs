//! Named pipes, which a launcher can open like any file.

use std::ffi::CString;
use std::fs::{File, OpenOptions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

pub struct Pipe {
    pub path: PathBuf,
    pub reader: File,
    pub writer: File,
}

impl Pipe {
    pub fn create(path: PathBuf) -> io::Result<Pipe> {
        let name = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: `name` is a C string that outlives the call.
        if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
            return Err(io::Error::last_os_error());
        }
        let reader = open_without_waiting(&path)?;
        Ok(Pipe { writer: OpenOptions::new().write(true).open(&path)?, reader, path })
    }
}

/// Opens a file for reading, even if it is a pipe that no one writes to.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    let file = OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    // SAFETY: the descriptor is open, and this request takes no pointer.
    unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETFL, 0) };
    Ok(file)
}
