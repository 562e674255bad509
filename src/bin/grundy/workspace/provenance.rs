//! What tells an imported problem from every other.

use crate::sites::Address;
use crate::util::paths;
use std::path::{Path, PathBuf};

pub(super) const FROM_PATH: &str = "path:";
/// What browsers and judges call a download, whichever problem it is of.
const COMMON_NAMES: [&str; 9] =
    ["test", "tests", "testcases", "testdata", "cases", "data", "samples", "package", "problem"];

/// Where an imported problem comes from.
pub enum Provenance {
    /// A judge's id, a URL or a package's own unique id.
    Unique(String),
    /// Only its place tells it from others: a file or a folder, and perhaps a part of that.
    Place { path: PathBuf, part: PathBuf },
}

impl Provenance {
    /// For a page whose URL may also be that of other problems.
    pub fn of_page(url: &str, title: &str) -> Provenance {
        Provenance::Unique(match Address::of(url) {
            Some(address) => format!("{} {}", address.site, address.id),
            None => format!("{url} {title}"),
        })
    }

    pub fn is_common_name(name: &str) -> bool {
        COMMON_NAMES.contains(&name.to_lowercase().as_str())
    }

    /// As `identity` in `problem.toml`.
    pub fn stored(&self, root: &Path) -> String {
        match self {
            Provenance::Unique(id) => id.clone(),
            Provenance::Place { path, part } => {
                let root = paths::canonical(root).unwrap_or(root.to_owned());
                let mut way = paths::relative(&root, path);
                way.extend(part);
                format!("{FROM_PATH}{}", paths::portable(&way))
            }
        }
    }
}
