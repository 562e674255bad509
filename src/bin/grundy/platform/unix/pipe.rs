//! Named pipes, which a launcher can open like any file.

use crate::platform::job::Stream;
use nix::sys::stat::Mode;
use rustix::fs::OFlags;
use std::fs::File;
use std::io;
use std::path::Path;

/// A pipe that a job can read or write, with both its ends open here too.
pub struct Pipe {
    pub stream: Stream,
    pub reader: File,
    pub writer: File,
}

impl Pipe {
    /// `path` is a name that nothing has yet.
    pub fn create(path: &Path) -> io::Result<Pipe> {
        nix::unistd::mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?;
        let reader = open_without_waiting(path)?;
        let writer = File::options().write(true).open(path)?;
        Ok(Pipe { stream: path.into(), reader, writer })
    }
}

/// Opens a file for reading, even if it is a pipe that no one writes to.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = rustix::fs::open(path, flags, rustix::fs::Mode::empty())?;
    rustix::fs::fcntl_setfl(&file, OFlags::empty())?;
    Ok(file.into())
}
