//! Finds the names in a crate that may be other crates.

use super::file::File;
use super::loader;
use super::macros::{self, Expansion};
use super::mentions::Mentions;
use super::tree::Tree;
use super::unit::Unit;
use crate::util::{parallel, text};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Scan {
    /// The names in it that may be other crates.
    pub outside_names: BTreeSet<String>,
    /// All that were read; `None` if some could not be.
    pub files: Option<Vec<PathBuf>>,
}

/// Looks through the crate with this root, whatever features it gets.
pub fn scan(root: &Path) -> Result<Scan> {
    Ok(parallel::with_large_stack(|| {
        let mut tree = Tree::default();
        let id = tree.add_crate(Unit::alone("solution", root, None));
        let loaded = loader::load(&mut tree, id);
        if loaded.and_then(|()| macros::expand(&mut tree, id, Expansion::Least)).is_ok() {
            return Scan { outside_names: tree.outside_names(id), files: Some(tree.files) };
        }
        // The compiler will say what is wrong, and should not also miss the crates.
        let mut outside_names = tree.outside_names(id);
        outside_names.insert("grundy".to_owned());
        if let Ok(Ok(file)) = text::read(root).map(File::lex) {
            let imports = Mentions::scan(&file, 0..file.tokens.len()).imports;
            outside_names
                .extend(imports.into_iter().flat_map(|it| it.path.segments.into_iter().next()));
        }
        Scan { outside_names, files: None }
    })?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn scan_of(files: &[(&str, &str)]) -> Scan {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        scan(&folder.path().join(files[0].0)).unwrap()
    }

    #[test]
    fn a_crate_is_named_by_a_path_and_not_by_a_variable_or_a_module() {
        let main = "mod rand; fn main() { let num = rand::seed(); }";
        let found = scan_of(&[("a.rs", main), ("rand.rs", "use itertools::Itertools;")]);
        assert_eq!(Vec::from_iter(found.outside_names), ["itertools"]);
        assert_eq!(found.files.unwrap().len(), 2);
    }

    #[test]
    fn a_source_that_does_not_parse_still_names_its_imports() {
        let found = scan_of(&[("a.rs", "use proconio::input; fn main() { let = ; }")]);
        assert!(found.outside_names.contains("proconio") && found.files.is_none());
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        let deep = format!("fn main() {{ {}1{} }}", "(".repeat(200_000), ")".repeat(200_000));
        assert!(scan_of(&[("a.rs", &deep)]).files.is_none());
        let long = format!("fn main() {{ {}1 }}", "-".repeat(200_000));
        assert!(scan_of(&[("a.rs", &long)]).files.is_none());
    }
}
