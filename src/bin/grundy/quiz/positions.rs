//! From a test, as its description reads it, to a position.

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::explorer::guess::rows::{Layout, ListKind, Position};
use crate::input::spec::{Kind, Law};
use crate::input::{Id, Spec, read};

/// Which variables make up each part of a position.
pub struct Parts {
    pub layout: Layout,
    pub numbers: Vec<Id>,
    /// One variable, or the two ends of a tree's edges.
    pub lists: Vec<Vec<Id>>,
}

impl Parts {
    pub fn of(spec: &Spec) -> Result<Parts> {
        let depth = usize::from(spec.tests().is_some());
        let mut parts = Parts { layout: Layout::default(), numbers: Vec::new(), lists: Vec::new() };
        let is_tree = |law: &Law| matches!(law, Law::Graph(graph) if graph.traits.is_forest && graph.traits.is_connected);
        for (id, variable) in spec.variables.iter().enumerate().skip(depth) {
            ensure!(
                !matches!(variable.kind, Kind::Decimal { .. }),
                "a rule is guessed only for whole numbers and words, and {} is a decimal",
                variable.name
            );
            let tree = spec.structures.iter().find(|it| is_tree(&it.law) && it.ids.contains(&id));
            let (name, kind, ids) = match (&variable.kind, tree) {
                (_, Some(tree)) if tree.ids[0] != id => continue,
                (_, Some(tree)) => ("tree", ListKind::Tree, tree.ids.clone()),
                (Kind::Word(pattern), _) => {
                    let is_digits = pattern
                        .choices
                        .iter()
                        .flatten()
                        .flat_map(|piece| &piece.letters.listed)
                        .all(u8::is_ascii_digit);
                    (
                        &*variable.name,
                        if is_digits { ListKind::Digits } else { ListKind::Letters },
                        vec![id],
                    )
                }
                _ if variable.scope.len() > depth => (&*variable.name, ListKind::Numbers, vec![id]),
                _ => {
                    parts.layout.numbers.push(variable.name.clone());
                    parts.numbers.push(id);
                    continue;
                }
            };
            parts.layout.lists.push(name.to_owned());
            parts.layout.kinds.push(kind);
            parts.lists.push(ids);
        }
        Ok(parts)
    }

    /// Each test of a valid input, with its text.
    pub fn tests(&self, spec: &Spec, input: &str) -> Vec<(Position, String)> {
        let Some(reading) = read::read(spec, input.as_bytes()) else { return Vec::new() };
        let run = spec
            .tests()
            .and_then(|tests| reading.runs.iter().find(|run| run.series == tests.series));
        let places: Vec<Range<usize>> =
            run.map_or(std::iter::once(0..input.len()).collect(), |run| run.turns.clone());
        let empty = Position {
            numbers: vec![0; self.numbers.len()],
            lists: vec![Vec::new(); self.lists.len()],
        };
        let mut tests: Vec<_> = places
            .iter()
            .map(|place| (empty.clone(), format!("{}\n", input[place.clone()].trim())))
            .collect();
        for cell in &reading.cells {
            let Some((position, _)) =
                tests.get_mut(places.partition_point(|place| place.end <= cell.bytes.start))
            else {
                continue;
            };
            if let Some(index) = self.numbers.iter().position(|&id| id == cell.id) {
                position.numbers[index] = cell.value;
            }
            match self.lists.iter().position(|ids| ids.contains(&cell.id)) {
                Some(index) if spec.variables[cell.id].is_word() => {
                    position.lists[index].extend(
                        self.layout.kinds[index].values(input[cell.bytes.clone()].as_bytes()),
                    );
                }
                Some(index) => position.lists[index].push(cell.value),
                None => {}
            }
        }
        tests
    }
}
