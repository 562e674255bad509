//! Paths as text. Nothing here needs the file to exist, unless it says so.

use std::io;
use std::path::{Component, Path, PathBuf};

/// The path without `.` and `..`; `None` if it leaves the folder that it starts from.
pub fn within(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(plain)
}

/// The one absolute path of a file that exists, in a form that other programs accept.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// The way from one absolute path to another; absolute if they share only the root.
pub fn relative(from: &Path, to: &Path) -> PathBuf {
    let pairs = from.components().zip(to.components());
    let shared: PathBuf = pairs.take_while(|(a, b)| a == b).map(|(part, _)| part).collect();
    if shared.parent().is_none() {
        return to.to_owned();
    }
    let depth = shared.components().count();
    let mut way = PathBuf::new();
    way.extend(from.components().skip(depth).map(|_| Component::ParentDir));
    way.extend(to.components().skip(depth));
    way
}

/// The path with `/` between its parts, as it is stored on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The last part of the path.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The last part of the path, without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The folder that holds the file.
pub fn folder(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if parent != Path::new("") => parent,
        _ => Path::new("."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_may_not_leave_its_folder() {
        assert_eq!(within(Path::new("a/./b/../c")), Some("a/c".into()));
        assert_eq!(within(Path::new("a/../../c")), None);
        assert_eq!(within(Path::new("/a")), None);
    }

    #[test]
    fn the_way_between_folders_goes_up_and_then_down() {
        assert_eq!(relative(Path::new("/a/b/c"), Path::new("/a/d")), Path::new("../../d"));
        assert_eq!(relative(Path::new("/a"), Path::new("/d")), Path::new("/d"));
    }
}
