//! Facts about files that `std` does not give portably.

use crate::model::Size;
use same_file::Handle;
use std::borrow::Cow;
use std::fs::{self, File};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

pub fn is_same_file(file: &File, path: &Path) -> bool {
    match (file.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(open), Ok(named)) => open == named,
        _ => false,
    }
}

/// What is left on the disk that holds this folder.
pub fn free_space(folder: &Path) -> Option<Size> {
    let name: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: the name ends in a zero, `free` is live, and the other results may be left out.
    let status = unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) };
    (status != 0).then_some(Size(free))
}

/// Here a file's extension decides that, so it only has to exist.
pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::metadata(path).map(drop)
}

pub fn user_cache() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Undoes what the C runtime does to a program's output, which is to write CRLF for LF.
pub fn end_lines_with_lf(path: &Path) -> io::Result<()> {
    match with_lf_line_ends(&fs::read(path)?) {
        Cow::Owned(changed) => fs::write(path, changed),
        Cow::Borrowed(_) => Ok(()),
    }
}

/// The same for a part of the output. A CR at its end is taken for the first half of a CRLF.
pub fn with_lf_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !bytes.contains(&b'\r') {
        return Cow::Borrowed(bytes);
    }
    let mut kept = Vec::with_capacity(bytes.len());
    for (index, &byte) in bytes.iter().enumerate() {
        if byte != b'\r' || bytes.get(index + 1).is_some_and(|&next| next != b'\n') {
            kept.push(byte);
        }
    }
    Cow::Owned(kept)
}

/// A C program gets its arguments in the local code page, which may lack some letters.
pub fn any_program_can_open(path: &Path) -> bool {
    path.as_os_str().is_ascii()
}
