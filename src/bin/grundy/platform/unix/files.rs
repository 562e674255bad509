//! Facts about files that `std` does not give portably.

use super::kernel;
use crate::model::Size;
use std::borrow::Cow;
use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

pub fn is_same_file(file: &File, path: &Path) -> bool {
    match (file.metadata(), fs::metadata(path)) {
        (Ok(open), Ok(named)) => open.dev() == named.dev() && open.ino() == named.ino(),
        _ => false,
    }
}

/// What is left on the disk that holds this folder.
pub fn free_space(folder: &Path) -> Option<Size> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    Some(Size(disk.f_bavail.saturating_mul(disk.f_frsize)))
}

pub fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::set_permissions(path, PermissionsExt::from_mode(0o755))
}

pub fn user_cache() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(kernel::USER_CACHE))
}

/// Nothing here changes a program's line ends, so there is nothing to undo.
pub fn end_lines_with_lf(_path: &Path) -> std::io::Result<()> {
    Ok(())
}

pub fn with_lf_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    Cow::Borrowed(bytes)
}

pub fn any_program_can_open(_path: &Path) -> bool {
    true
}
