//! Keeps a workspace's `Cargo.toml` in step with its problems.

use super::edit_toml;
use crate::problem::Workspace;
use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

/// Adds a `[[bin]]` for the problem if it is in Rust, and any of the crates that are missing.
/// Drops the entries of problems that have been deleted.
pub fn register(workspace: &Workspace, name: &str, crates: &toml::Table) -> Result<()> {
    // grundy's own checkout keeps its solvers out of the package that is installed.
    let member = workspace.root.join(".cargo/solvers");
    let (folder, up) =
        if member.is_dir() { (member, "../../") } else { (workspace.root.clone(), "") };
    edit_toml(&folder.join("Cargo.toml"), |document| {
        let bins = document.entry("bin").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let bins = bins
            .as_array_of_tables_mut()
            .context("`bin` in Cargo.toml is not written as [[bin]]")?;
        let text = |bin: &Table, key: &str| {
            bin.get(key).and_then(Item::as_str).unwrap_or_default().to_owned()
        };
        bins.retain(|bin| {
            !text(bin, "path").contains("problems/") || folder.join(text(bin, "path")).exists()
        });
        let path = format!("{up}problems/{name}/main.rs");
        if folder.join(&path).exists() && !bins.iter().any(|bin| text(bin, "name") == name) {
            // Were it tested, one unfinished solution would fail `cargo test` for all.
            bins.push(Table::from_iter([
                ("name", value(name)),
                ("path", value(path)),
                ("test", value(false)),
            ]));
        }
        add_crates(document, crates)
    })
}

pub fn add_crates(document: &mut DocumentMut, crates: &toml::Table) -> Result<()> {
    let known = document.entry("dependencies").or_insert(toml_edit::table());
    for (name, requirement) in crates {
        if known.get(name).is_none() {
            known[name] = value(requirement.to_string().parse::<toml_edit::Value>()?);
        }
    }
    Ok(())
}
