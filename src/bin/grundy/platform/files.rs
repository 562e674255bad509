//! Facts about files that `std` does not give portably.

use crate::limits::Size;
use std::fs::{self, File};
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

pub fn is_same_file(file: &File, path: &Path) -> bool {
    match (file.metadata(), fs::metadata(path)) {
        (Ok(open), Ok(named)) => (open.dev(), open.ino()) == (named.dev(), named.ino()),
        _ => false,
    }
}

/// What is left on the disk that holds this file or folder.
#[allow(clippy::useless_conversion, reason = "the fields' widths differ between systems")]
pub fn free_space(file: &File) -> Option<Size> {
    let mut disk = MaybeUninit::uninit();
    // SAFETY: the descriptor is open, and `disk` is read only after the call has filled it.
    let disk = unsafe {
        (libc::fstatvfs(file.as_raw_fd(), disk.as_mut_ptr()) == 0).then(|| disk.assume_init())?
    };
    Some(Size(u64::from(disk.f_bavail).saturating_mul(disk.f_frsize.into())))
}

pub fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::set_permissions(path, PermissionsExt::from_mode(0o755))
}
