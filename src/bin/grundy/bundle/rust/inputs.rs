//! Chooses the crates that go into a bundle, and reads them.

use super::super::finish::Finisher;
use super::reach::Kept;
use crate::cache::Entry;
use crate::compile::{Builder, CompileError, Profile, rust};
use crate::model::Edition;
use crate::sites::Record;
use crate::source::{Graph, Kind, Tree, Unit, UnitId};
use anyhow::{Result, bail};
use std::path::Path;

const STAND_IN: &str = include_str!("../../../../assets/proconio.rs");
/// The crates that it stands for, as code names them.
const PROCONIO: [&str; 2] = ["proconio", "proconio_derive"];
/// What a build at home may set, and a judge does only if its flags say so.
const LOCAL_CONDITIONS: [&str; 2] = ["LOCAL", "debug_assertions"];

/// Whether the source uses more than grundy's library and proconio.
pub fn uses_other_crates(builder: &Builder, source: &Path) -> Result<bool> {
    Ok(has_other_crates(&rust::graph_of(builder, source, &PROCONIO)?))
}

fn has_other_crates(graph: &Graph) -> bool {
    graph.closure([Graph::SOLUTION]).into_iter().any(|id| graph.units[id].package.is_some())
}

/// Also gives the cache entries that the tree was read from.
pub fn load(finisher: &Finisher) -> Result<(Tree, Vec<Entry>)> {
    let Finisher { builder, judge, source, .. } = finisher;
    let mut graph = rust::graph_of(builder, source, &PROCONIO)?;
    let in_place = || builder.with(Profile::Local).build(source).err();
    // Reading large crates takes longer than hearing of a slip in the solution.
    if has_other_crates(&graph)
        && let Some(error) = in_place().filter(|error| error.is::<CompileError>())
        && builder.build(source).is_err()
    {
        return Err(error);
    }

    let mut held = Vec::new();
    if !judge.crates.contains_key("proconio") {
        let (path, entry) = builder.cache.file("proconio.rs", STAND_IN.as_bytes())?;
        use_stand_in(&mut graph, &path);
        held.push(entry);
    }
    let is_inlined = |name: &str, unit: &Unit| {
        let is_macro = unit.package.as_ref().is_some_and(|it| it.is_procedural_macro);
        !is_macro && !has_crate(judge, name, unit)
    };
    let inlined = inlined_units(&graph, &is_inlined);
    held.extend(rust::run_build_scripts(builder.cache, &mut graph, inlined)?.map(|it| it.entry));
    let is_set = |name: &&str| {
        let name = name.replace('_', "-");
        judge.rust_flags.iter().any(|flag| flag.contains(&name))
    };
    for unit in &mut graph.units {
        let unset = LOCAL_CONDITIONS.iter().filter(|name| !is_set(name));
        unit.conditions.unset.extend(unset.map(|name| name.to_string()));
    }
    // If a source cannot be read, the compiler says best why.
    let tree = Tree::load(&graph, &is_inlined).map_err(|reason| {
        in_place().filter(|error| error.is::<CompileError>()).unwrap_or(reason)
    })?;
    Ok((tree, held))
}

fn use_stand_in(graph: &mut Graph, path: &Path) {
    let stand_in = graph.units.len();
    graph.units.push(Unit::alone("proconio", path, Some(Edition(2018))));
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

/// Whether the judge has this crate under this name, in a version that can stand for ours.
fn has_crate(judge: &Record, name: &str, unit: &Unit) -> bool {
    let Some(package) = unit.package.as_ref().filter(|it| it.is_from_registry) else {
        return false;
    };
    let Some(requirement) = judge.crates.get(&package.name) else { return false };
    let stated = requirement.get("version").unwrap_or(requirement).as_str().unwrap_or_default();
    let is_compatible =
        series(stated.trim_start_matches(['=', '^', '~'])) == series(&package.version);
    name == unit.name && (is_compatible || stated == "*" || PROCONIO.contains(&name))
}

/// The part of a version that cargo does not let differ: `2` of 2.1.1, and `0.14` of 0.14.0.
fn series(version: &str) -> Vec<&str> {
    let parts: Vec<&str> = version.split('.').collect();
    let zeros = parts.iter().take_while(|&&part| part == "0").count();
    parts[..parts.len().min(zeros + 1)].to_vec()
}

fn inlined_units(graph: &Graph, is_inlined: &dyn Fn(&str, &Unit) -> bool) -> Vec<UnitId> {
    let mut units = vec![Graph::SOLUTION];
    let mut visited = 0;
    while let Some(&user) = units.get(visited) {
        for (name, &id) in &graph.units[user].dependencies {
            if is_inlined(name, &graph.units[id]) && !units.contains(&id) {
                units.push(id);
            }
        }
        visited += 1;
    }
    units
}

/// Fails if the kept code needs a procedural macro that the judge lacks.
pub fn require_inlinable(tree: &Tree, kept: &Kept, finisher: &Finisher) -> Result<()> {
    for item in tree.items().filter(|item| kept.items.contains(item)) {
        let roots: Vec<&String> = match &tree[item].kind {
            Kind::Use { .. } => continue,
            Kind::Import(import) => vec![&import.path.segments[0]],
            Kind::ExternCrate { name, .. } => vec![name],
            _ => tree[item].mentions.qualified_paths().map(|path| &path.segments[0]).collect(),
        };
        for name in roots {
            if let Some(unit) = tree[tree.crate_of(item)].external.get(name)
                && let Some(package) = &unit.package
                && !has_crate(&finisher.judge, name, unit)
            {
                bail!(
                    "it needs the procedural macro `{}`, which cannot be inlined, and which the judge {} does not have",
                    package.name,
                    finisher.site
                );
            }
        }
    }
    Ok(())
}
