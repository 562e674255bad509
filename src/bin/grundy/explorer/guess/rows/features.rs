//! The numbers that can be read off a position's lists: a reducer, after a few steps.

use std::collections::{BTreeSet, HashSet};
use std::hash::{Hash, Hasher};

use super::data::{Layout, ListKind, Row};
use crate::explorer::guess::formula::{Formula, List, Step};
use crate::explorer::guess::functions::Int;
use crate::explorer::guess::lists::{
    CUTS, REDUCERS, Reducer, TREE_CUTS, TREE_REDUCERS, TREE_VIEWS, VIEWS,
};
use crate::explorer::guess::operators::*;
use crate::util::parallel;

const DEAREST_LIST: u32 = 4;
const DEAREST_FEATURE: u32 = 6;
const LISTS_OF_A_COST: usize = 3000;
const MOST_LETTERS: usize = 4;

/// A formula, with its value on each row of the sample.
pub struct Term {
    pub formula: Formula,
    pub cost: u32,
    pub column: Box<[i64]>,
}

/// A list, with its value on each row.
struct Seen {
    list: List,
    cost: u32,
    values: Vec<Vec<Int>>,
}

/// Quick, and good enough to tell columns apart.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.try_into().map_or(chunk[0].into(), u64::from_le_bytes);
            self.0 =
                (self.0.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    let mut mixer = Mixer::default();
    value.hash(&mut mixer);
    mixer.finish()
}

/// Within this, a sum or a small multiple of values cannot overflow.
pub fn narrowed(value: Int) -> Option<i64> {
    (value.abs() < 1 << 58).then_some(value as i64)
}

/// The parameters, and all the features. Some may have the same column.
pub fn all(layout: &Layout, rows: &[&Row]) -> Vec<Term> {
    let mut terms = Vec::new();
    for index in 0..layout.numbers.len() {
        let column =
            rows.iter().map(|row| narrowed(row.position.numbers[index])).collect::<Option<_>>();
        terms.extend(column.map(|column| Term { formula: Formula::Heap(index), cost: 1, column }));
    }
    let mut starts = Vec::new();
    for (list, cost) in first_lists(layout, rows) {
        let values = rows
            .iter()
            .map(|row| list.of(&row.position.numbers, &row.position.lists))
            .collect::<Option<_>>();
        let Some(seen) = values.map(|values| Seen { list, cost, values }) else { continue };
        if layout.kinds[seen.list.given] == ListKind::Tree && seen.list.steps.is_empty() {
            terms.extend(reduced(&seen, TREE_REDUCERS));
        } else {
            starts.push(seen);
        }
    }
    let steps = steps(layout, rows);
    let mut known = HashSet::new();
    let mut lists: Vec<Seen> = Vec::new();
    for cost in 0..=DEAREST_LIST {
        let mut candidates = Vec::new();
        for (step, own) in &steps {
            candidates.extend(
                lists.iter().filter(|it| it.cost + own == cost).map(|parent| (parent, step)),
            );
        }
        candidates.sort_by_key(|(parent, _)| parent.list.steps.len());
        candidates.truncate(LISTS_OF_A_COST);
        let mut level: Vec<Seen> = starts.extract_if(.., |it| it.cost == cost).collect();
        level.retain(|it| known.insert(fingerprint(&it.values)));
        let mut found: Vec<Vec<Term>> = level.iter().map(|it| reduced(it, REDUCERS)).collect();
        let stepped = parallel::map(&candidates, |&(parent, step)| {
            let mut seen = after(parent, step, cost, rows)?;
            let key = Some(fingerprint(&seen.values)).filter(|key| !known.contains(key))?;
            let terms = reduced(&seen, REDUCERS);
            if cost == DEAREST_LIST {
                seen.values = Vec::new();
            }
            Some((key, seen, terms))
        });
        for (key, seen, own) in stepped.into_iter().flatten() {
            if known.insert(key) {
                level.push(seen);
                found.push(own);
            }
        }
        terms.extend(found.into_iter().flatten());
        lists.extend(level);
    }
    terms
}

fn after(parent: &Seen, step: &Step, cost: u32, rows: &[&Row]) -> Option<Seen> {
    let values = parent
        .values
        .iter()
        .zip(rows)
        .map(|(values, row)| step.apply(values, &row.position.numbers))
        .collect::<Option<_>>()?;
    let mut list = parent.list.clone();
    list.steps.push(step.clone());
    Some(Seen { list, cost, values })
}

fn reduced(seen: &Seen, reducers: &'static [Reducer]) -> Vec<Term> {
    let list = std::sync::Arc::new(seen.list.clone());
    let mut terms = Vec::new();
    for reducer in reducers.iter().filter(|it| seen.cost + it.cost <= DEAREST_FEATURE) {
        let column = seen
            .values
            .iter()
            .map(|values| narrowed((reducer.apply)(values)))
            .collect::<Option<_>>();
        let formula = Formula::Reduced(reducer, list.clone());
        terms.extend(column.map(|column| Term { formula, cost: seen.cost + reducer.cost, column }));
    }
    terms
}

/// Those that a position gives, with their costs.
fn first_lists(layout: &Layout, rows: &[&Row]) -> Vec<(List, u32)> {
    let mut lists = Vec::new();
    for (given, &kind) in layout.kinds.iter().enumerate() {
        let plain = List { given, joined: None, steps: Vec::new() };
        let stepped = |step| List { steps: vec![step], ..plain.clone() };
        lists.push((plain.clone(), 0));
        if kind == ListKind::Tree {
            lists.extend(TREE_VIEWS.iter().map(|view| (stepped(Step::View(view)), view.cost)));
            for cut in TREE_CUTS {
                lists.extend(
                    (0..layout.numbers.len())
                        .map(|parameter| (stepped(Step::Cut(cut, parameter)), cut.cost)),
                );
            }
            continue;
        }
        for other in (0..given).filter(|&other| layout.kinds[other] == kind) {
            if rows
                .iter()
                .all(|row| row.position.lists[given].len() == row.position.lists[other].len())
            {
                for (operator, cost) in
                    [(&SUBTRACT, 1), (&ADD, 1), (&MIN, 2), (&MAX, 2), (&DISTANCE, 2), (&XOR, 2)]
                {
                    lists.push((
                        List { given: other, joined: Some((operator, given)), steps: Vec::new() },
                        cost,
                    ));
                }
            }
        }
    }
    lists
}

/// With their costs.
fn steps(layout: &Layout, rows: &[&Row]) -> Vec<(Step, u32)> {
    let x = || Formula::Heap(0);
    let is_odd = x().with_number(&MODULO, 2).with_number(&EQUALS, 1);
    let mut conditions = vec![
        (is_odd, 1),
        (x().with_number(&MODULO, 2).with_number(&EQUALS, 0), 1),
        (x().with_number(&EQUALS, 0), 1),
        (x().with_number(&EQUALS, 1), 1),
        (x().with_number(&EXCEEDS, 0), 2),
        (x().with_number(&EXCEEDS, 1), 2),
        (x().with_number(&EQUALS, 2), 2),
    ];
    let mut letters = BTreeSet::new();
    for (index, _) in
        layout.kinds.iter().enumerate().filter(|(_, kind)| **kind == ListKind::Letters)
    {
        letters.extend(
            rows.iter().flat_map(|row| &row.position.lists[index]).map(|&letter| letter as u8),
        );
    }
    conditions.extend(
        letters
            .into_iter()
            .take(MOST_LETTERS)
            .map(|letter| (x().with(&EQUALS, Formula::Letter(letter)), 1)),
    );
    let mut maps = vec![
        (x().with_number(&DIVIDE, 2), 2),
        (x().with_number(&SUBTRACT, 1), 2),
        (x().with_number(&DISTANCE, 0), 2),
    ];
    maps.extend(
        [(3, 2), (4, 3), (5, 4), (6, 4)]
            .map(|(modulus, cost)| (x().with_number(&MODULO, modulus), cost)),
    );
    maps.extend([
        (x().with_number(&MIN, 2), 3),
        (x().with_number(&DIVIDE, 3), 4),
        (x().with_number(&ADD, 1).with_number(&DIVIDE, 2), 3),
    ]);
    maps.extend(
        UNARY.iter().map(|operator| (Formula::Unary(operator, x().into()), 2 + operator.cost)),
    );

    let mut steps: Vec<(Step, u32)> =
        VIEWS.iter().map(|view| (Step::View(view), view.cost)).collect();
    for parameter in 0..layout.numbers.len() {
        let k = || Formula::Heap(parameter + 1);
        let is_length = |list: usize| {
            rows.iter()
                .all(|row| row.position.lists[list].len() as Int == row.position.numbers[parameter])
        };
        if (0..layout.lists.len()).any(is_length) {
            continue;
        }
        steps.extend(CUTS.iter().map(|cut| (Step::Cut(cut, parameter), cut.cost)));
        conditions.extend([
            (x().with(&EQUALS, k()), 2),
            (x().with(&AT_MOST, k()), 2),
            (k().with(&AT_MOST, x()), 2),
        ]);
        maps.extend([
            (x().with(&MODULO, k()), 2),
            (x().with(&DIVIDE, k()), 2),
            (x().with(&MIN, k()), 3),
            (x().with(&SUBTRACT, k()), 3),
        ]);
        maps.push((x().with(&MODULO, k().with_number(&ADD, 1)), 2));
    }
    for (condition, cost) in conditions {
        steps.extend([(Step::Mark(condition.clone()), cost), (Step::Keep(condition), cost + 1)]);
    }
    steps.extend(maps.into_iter().map(|(formula, cost)| (Step::Map(formula), cost)));
    steps
}
