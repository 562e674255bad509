//! Reads a solution and its crates into one tree.

use super::loader;
use super::macros::{self, Expansion};
use super::tree::{CrateId, Tree};
use crate::crates::Graph;
use crate::crates::{Unit, UnitId};
use anyhow::Result;
use std::collections::HashMap;

impl Tree {
    /// Reads the solution and the crates that it uses. `is_inlined` is asked of each dependency,
    /// with the name that it is used by; the others are only listed.
    pub fn load(
        graph: &Graph,
        is_inlined: &dyn Fn(&str, &Unit) -> bool,
        expansion: Expansion,
    ) -> Result<Tree> {
        let tree = Tree::default();
        let mut reader = Reader { tree, graph, is_inlined, expansion, loaded: HashMap::new() };
        reader.unit(Graph::SOLUTION)?;
        Ok(reader.tree)
    }
}

struct Reader<'a> {
    tree: Tree,
    graph: &'a Graph,
    is_inlined: &'a dyn Fn(&str, &Unit) -> bool,
    expansion: Expansion,
    loaded: HashMap<UnitId, CrateId>,
}

impl Reader<'_> {
    fn unit(&mut self, unit: UnitId) -> Result<CrateId> {
        if let Some(&known) = self.loaded.get(&unit) {
            return Ok(known);
        }
        let id = self.tree.add_crate(self.graph.units[unit].clone());
        self.loaded.insert(unit, id);
        loader::load(&mut self.tree, id)?;
        self.add_dependencies(unit, id)?;
        // A dependency's macro may declare a module, which may name another dependency.
        loop {
            macros::expand(&mut self.tree, id, self.expansion)?;
            if self.add_dependencies(unit, id)? == 0 {
                return Ok(id);
            }
        }
    }

    /// Reads those that the crate is now seen to name, and counts them.
    fn add_dependencies(&mut self, unit: UnitId, id: CrateId) -> Result<usize> {
        let used = self.tree.outside_names(id);
        let mut count = 0;
        for (name, &dependency) in &self.graph.units[unit].dependencies {
            if !used.contains(name) || self.tree[id].inlined.contains_key(name) {
                continue;
            }
            if (self.is_inlined)(name, &self.graph.units[dependency]) {
                let inlined = self.unit(dependency)?;
                self.tree[id].inlined.insert(name.clone(), inlined);
                count += 1;
            } else {
                self.tree[id].external.insert(name.clone(), self.graph.units[dependency].clone());
            }
        }
        Ok(count)
    }
}
