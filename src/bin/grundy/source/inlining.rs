//! Reads a solution and its crates into one tree.

use super::graph::Graph;
use super::loader;
use super::tree::{CrateId, Tree};
use super::unit::{Unit, UnitId};
use anyhow::Result;
use std::collections::HashMap;

impl Tree {
    /// Reads the solution and the crates that it uses. `is_inlined` is asked of each dependency,
    /// with the name that it is used by; the others are only listed.
    pub fn load(graph: &Graph, is_inlined: &dyn Fn(&str, &Unit) -> bool) -> Result<Tree> {
        let mut tree = Tree::default();
        tree.load_unit(graph, Graph::SOLUTION, is_inlined, &mut HashMap::new())?;
        Ok(tree)
    }

    fn load_unit(
        &mut self,
        graph: &Graph,
        unit: UnitId,
        is_inlined: &dyn Fn(&str, &Unit) -> bool,
        loaded: &mut HashMap<UnitId, CrateId>,
    ) -> Result<CrateId> {
        if let Some(&known) = loaded.get(&unit) {
            return Ok(known);
        }
        let id = self.add_crate(graph.units[unit].clone());
        loaded.insert(unit, id);
        loader::load(self, id)?;
        let used = self.outside_names(id);
        for (name, &dependency) in &graph.units[unit].dependencies {
            if !used.contains(name) {
                continue;
            }
            if is_inlined(name, &graph.units[dependency]) {
                let inlined = self.load_unit(graph, dependency, is_inlined, loaded)?;
                self[id].inlined.insert(name.clone(), inlined);
            } else {
                self[id].external.insert(name.clone(), graph.units[dependency].clone());
            }
        }
        Ok(id)
    }
}
