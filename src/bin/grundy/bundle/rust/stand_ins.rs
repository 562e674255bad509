//! Small crates of our own, which take the place of those that cannot be inlined.

use super::super::finish::Finisher;
use super::inlinable::{PROCONIO, has_crate};
use crate::cache::Entry;
use crate::crates::{Graph, Unit};
use crate::sites::SiteRecord;
use anyhow::Result;
use std::path::Path;

const GETRANDOM_STAND_IN: &str = include_str!("../../../../assets/getrandom.rs");
const PROCONIO_STAND_IN: &str = include_str!("../../../../assets/proconio.rs");

pub fn exists_for(record: &SiteRecord, unit: &Unit) -> bool {
    let Some(package) = &unit.package else { return false };
    if unit.name == "getrandom" {
        return package.is_from_registry && !has_crate(record, &unit.name, unit);
    }
    PROCONIO.contains(&unit.name.as_str())
        && package.is_downloaded
        && !record.crates.contains_key("proconio")
}

/// Gives the cache entries that they lie in.
pub fn substitute(graph: &mut Graph, finisher: &Finisher) -> Result<Vec<Entry>> {
    let Finisher { builder, record, .. } = finisher;
    let mut held = Vec::new();
    if !record.crates.contains_key("proconio") {
        let (path, entry) = builder.cache.file("proconio.rs", PROCONIO_STAND_IN.as_bytes())?;
        replace_proconio(graph, &path);
        held.push(entry);
    }
    for unit in &mut graph.units {
        if unit.name == "getrandom" && exists_for(record, unit) {
            let (path, entry) =
                builder.cache.file("getrandom.rs", GETRANDOM_STAND_IN.as_bytes())?;
            unit.root = path;
            unit.package = None;
            unit.edition = None;
            unit.dependencies.retain(|name, _| name == "rand_core");
            held.push(entry);
        }
    }
    Ok(held)
}

fn replace_proconio(graph: &mut Graph, path: &Path) {
    let stand_in = graph.units.len();
    graph.units.push(Unit::alone("proconio", path, None));
    for id in 0..stand_in {
        for name in PROCONIO {
            let present = graph.units[id].dependencies.get(name).map(|&it| &graph.units[it]);
            let is_replaced = match present {
                Some(unit) => unit.package.as_ref().is_some_and(|it| it.is_downloaded),
                None => graph.units[id].package.is_none(),
            };
            if is_replaced {
                graph.units[id].dependencies.insert(name.to_owned(), stand_in);
            }
        }
    }
}
