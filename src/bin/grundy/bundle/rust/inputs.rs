//! Chooses the crates that go into a bundle, and reads them.

use super::super::finish::Finisher;
use super::editions::{self, Doubt};
use super::inlinable::{PROCONIO, is_inlined};
use super::rand_cuts::RandCut;
use super::stand_ins;
use super::syntax::{Expansion, Tree};
use crate::cache::Entry;
use crate::compile::{Builder, rust};
use crate::crates::{Graph, Machines, Unit, UnitId};
use crate::model::Edition;
use crate::sites::SiteRecord;
use anyhow::Result;
use std::path::Path;

/// What a build at home may set, and a judge does only if its flags say so.
const LOCAL_CONDITIONS: [&str; 2] = ["LOCAL", "debug_assertions"];

/// Whether the source uses more than grundy's library and proconio.
pub fn uses_other_crates(builder: &Builder, source: &Path) -> Result<bool> {
    Ok(has_other_crates(&rust::graph_of(builder, source, &PROCONIO)?))
}

fn has_other_crates(graph: &Graph) -> bool {
    graph.closure([Graph::SOLUTION]).into_iter().any(|id| graph.units[id].package.is_some())
}

/// The crates of a solution, as the judge will have them.
pub struct Inputs<'a> {
    finisher: &'a Finisher<'a>,
    pub graph: Graph,
    pub doubts: Vec<Doubt>,
    /// The cache entries that sources lie in.
    _held: Vec<Entry>,
}

impl<'a> Inputs<'a> {
    pub fn of(finisher: &'a Finisher, mut graph: Graph, edition: Edition) -> Result<Self> {
        let Finisher { builder, record, source, .. } = finisher;
        // Reading large crates takes longer than hearing of a slip in the solution.
        if has_other_crates(&graph)
            && let Some(error) = finisher.error_in_place()
            && rust::as_at_site(builder, source, edition).is_err()
        {
            return Err(error);
        }

        let inlined = inlined_units(&graph, record);
        let scripts = rust::run_build_scripts(builder.cache, &mut graph, inlined.clone())?;
        graph.units[Graph::SOLUTION].edition = Some(edition);
        let (mut graph, doubts) = editions::migrate(graph, &inlined, finisher, edition)?;
        let mut held = stand_ins::substitute(&mut graph, finisher)?;
        held.extend(scripts.map(|artifact| artifact.entry));
        let is_set = |name: &&str| {
            let name = name.replace('_', "-");
            record.rust_flags.iter().any(|flag| flag.contains(&name))
        };
        for (id, unit) in graph.units.iter_mut().enumerate() {
            unit.loses_let_chains = id != Graph::SOLUTION && edition < Edition::E2024;
            if let Some(cut) = RandCut::of(unit) {
                cut.remove_from(unit)?;
            }
            let unset = LOCAL_CONDITIONS.iter().filter(|name| !is_set(name));
            unit.conditions.unset.extend(unset.map(|name| name.to_string()));
        }
        Ok(Inputs { finisher, graph, doubts, _held: held })
    }

    pub fn read(&mut self, expansion: Expansion) -> Result<Tree> {
        // Code for other processors cannot be pruned by what the compiler here instantiates.
        let is_narrowed = expansion == Expansion::Full && cfg!(target_arch = "x86_64");
        for unit in &mut self.graph.units {
            if unit.package.as_ref().is_some_and(|it| it.is_downloaded) {
                unit.conditions.machines =
                    if is_narrowed { Machines::OnlyX86_64 } else { Machines::Judges };
            }
        }
        let is_inlined = |name: &str, unit: &Unit| is_inlined(&self.finisher.record, name, unit);
        // If a source cannot be read, the compiler says best why.
        Tree::load(&self.graph, &is_inlined, expansion)
            .map_err(|reason| self.finisher.error_in_place().unwrap_or(reason))
    }
}

/// Those whose own sources may go into the bundle.
fn inlined_units(graph: &Graph, record: &SiteRecord) -> Vec<UnitId> {
    let mut units = vec![Graph::SOLUTION];
    let mut visited = 0;
    while let Some(&user) = units.get(visited) {
        for (name, &id) in &graph.units[user].dependencies {
            let unit = &graph.units[id];
            if is_inlined(record, name, unit)
                && !stand_ins::exists_for(record, unit)
                && RandCut::of(&graph.units[user]).is_none_or(|cut| cut.dependency() != name)
                && !units.contains(&id)
            {
                units.push(id);
            }
        }
        visited += 1;
    }
    units
}
