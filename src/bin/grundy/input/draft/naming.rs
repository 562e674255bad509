//! Gives the variables of an outline the names that a statement has for them, by edit distance.

use super::mentions::{self, Extent, Mention, Noun, Weight};
use super::statement::Sentence;
use crate::input::expr::Id;
use crate::input::infer::Step;
use crate::input::observed::Observed;
use crate::input::spec::Length;
use crate::input::syntax::KEYWORDS;

/// The cost of a variable that the statement does not mention.
const UNMENTIONED: i32 = 6;

pub struct Naming {
    /// One for each variable.
    pub mentions: Vec<Option<Mention>>,
    /// How badly the statement and the outline go together.
    pub cost: i32,
}

/// Where a variable stands in its outline.
struct Slot {
    id: Id,
    starts_line: bool,
    is_list: bool,
    /// How many lists and loops it lies in.
    depth: usize,
    is_number: bool,
}

impl Naming {
    pub fn of(observed: &Observed, mentions: &[Mention], sentences: &[Sentence]) -> Naming {
        let mut naming = Naming { mentions: vec![None; observed.tokens.len()], cost: 0 };
        let mut slots = Vec::new();
        let mut id = 0;
        for step in &observed.outline {
            match step {
                Step::Line(singles, _) => slots.extend((0..step.variables()).map(|column| Slot {
                    id: id + column,
                    starts_line: column == 0,
                    is_list: column == *singles,
                    depth: observed.loose.variables[id + column].scope.len(),
                    is_number: observed.range(id + column).is_some()
                        || observed.is_decimal(id + column),
                })),
                Step::Forms(forms) => naming.name_forms(forms, id, sentences),
                Step::Repeat(_) | Step::End => {}
            }
            id += step.variables();
        }
        let is_in_form =
            |it: &Mention| naming.mentions.iter().flatten().any(|own| own.base == it.base);
        let mentions: Vec<Mention> = mentions
            .iter()
            .map(|it| {
                let is_early = it.sentence <= mentions[0].sentence;
                Mention {
                    weight: if is_in_form(it) && !is_early { Weight::Passing } else { it.weight },
                    ..it.clone()
                }
            })
            .collect();
        naming.align(&slots, &mentions);
        naming.cost += naming.cost_of_counts(observed) + naming.cost_of_loops(observed, sentences);
        naming
    }

    fn name_forms(
        &mut self,
        forms: &crate::input::infer::Forms,
        mut id: Id,
        sentences: &[Sentence],
    ) {
        for (key, &width) in forms {
            let Some(names) = mentions::of_form(sentences, key, width) else {
                self.cost += 2 * width as i32;
                id += width;
                continue;
            };
            for name in names {
                let suffix = name.suffix().to_owned();
                self.mentions[id] =
                    Some(Mention { base: name.base, suffix, ..Mention::nameless(usize::MAX) });
                id += 1;
            }
            self.cost -= 2;
        }
    }

    fn align(&mut self, slots: &[Slot], mentions: &[Mention]) {
        // The least cost of the slots from the first index on, with the mentions from the second on.
        let mut costs = vec![vec![0; mentions.len() + 1]; slots.len() + 1];
        let ways = |costs: &[Vec<i32>], at: usize, next: usize| {
            let (slot, mention) = (slots.get(at), mentions.get(next));
            [
                slot.zip(mention)
                    .map(|(slot, mention)| mismatch(slot, mention) + costs[at + 1][next + 1]),
                mention.map(|mention| cost_of_unused(mention) + costs[at][next + 1]),
                slot.map(|_| UNMENTIONED + costs[at + 1][next]),
            ]
        };
        for at in (0..=slots.len()).rev() {
            for next in (0..=mentions.len()).rev() {
                costs[at][next] = ways(&costs, at, next).into_iter().flatten().min().unwrap_or(0);
            }
        }
        self.cost += costs[0][0];
        let mut at = 0;
        let mut next = 0;
        while at < slots.len() {
            let way = ways(&costs, at, next).iter().position(|way| *way == Some(costs[at][next]));
            if way == Some(0) {
                self.mentions[slots[at].id] = Some(mentions[next].clone());
            }
            at += usize::from(way != Some(1));
            next += usize::from(way != Some(2));
        }
    }

    /// Compares what counts each variable with what is said to.
    fn cost_of_counts(&self, observed: &Observed) -> i32 {
        let spec = &observed.loose;
        let mut cost = 0;
        for (variable, mention) in spec.variables.iter().zip(&self.mentions) {
            let Some(mention) = mention.as_ref().filter(|it| it.sentence != usize::MAX) else {
                continue;
            };
            let is_said = |id: &Id| {
                self.mentions[*id].as_ref().is_some_and(|it| mention.counters.contains(&it.base))
            };
            for (level, turn) in variable.scope.iter().enumerate() {
                let counters =
                    spec.count_of(turn.series).map(|count| count.ids()).unwrap_or_default();
                let is_tests = level == 0 && spec.blocks().is_some();
                if counters.iter().any(is_said) {
                    cost -= 2;
                } else if !is_tests && !mention.counters.is_empty() {
                    cost += 3;
                }
            }
            let is_counted = (0..spec.variables.len()).any(|id| is_said(&id));
            if variable.scope.is_empty()
                && is_counted
                && mention.noun != Noun::Text
                && mention.extent != Extent::Single
            {
                cost += 2;
            }
        }
        cost
    }

    /// What is said to count lines should count a loop.
    fn cost_of_loops(&self, observed: &Observed, sentences: &[Sentence]) -> i32 {
        let mut counters = Vec::new();
        for step in &observed.outline {
            if let Step::Repeat(Length::Count(count)) = step {
                counters.extend(
                    count
                        .ids()
                        .into_iter()
                        .flat_map(|id| &self.mentions[id])
                        .map(|it| it.base.as_str()),
                );
            }
        }
        3 * mentions::line_counters(sentences)
            .iter()
            .filter(|said| !counters.contains(said))
            .count() as i32
    }

    /// A different name for each variable, but that kinds of queries may share theirs.
    pub fn names(&self, observed: &Observed) -> Vec<String> {
        let spec = &observed.loose;
        let mut names: Vec<String> = Vec::new();
        let stated = |id: Id| {
            self.mentions[id]
                .as_ref()
                .map_or(String::new(), |it| format!("{}{}", it.base, it.suffix))
        };
        let reserved: Vec<String> = (0..spec.variables.len()).map(stated).collect();
        for (id, variable) in spec.variables.iter().enumerate() {
            let is_taken = |name: &String| {
                let is_apart = |other: Id| {
                    spec.variables[other]
                        .scope
                        .iter()
                        .zip(&variable.scope)
                        .any(|(a, b)| a.series == b.series && a.form != b.form)
                };
                KEYWORDS.contains(&name.as_str())
                    || (0..id).any(|other| names[other] == *name && !is_apart(other))
            };
            let mut name = stated(id);
            if name.is_empty() {
                let usual = usual_names(observed, id).chars().map(String::from);
                let mut free = usual.chain((1..).map(|number| format!("x{number}")));
                name = free
                    .find(|it| !names.contains(it) && !reserved.contains(it))
                    .unwrap_or_default();
            }
            while is_taken(&name) {
                name.push('_');
            }
            names.push(name);
        }
        names
    }
}

fn usual_names(observed: &Observed, id: Id) -> &'static str {
    let spec = &observed.loose;
    let is_tests = spec.blocks().is_some_and(|blocks| {
        blocks.count == id && (blocks.body.len() > 1 || spec.variables[1].scope.len() > 1)
    });
    let depth = spec.variables[id].scope.len();
    if is_tests {
        "t"
    } else if !spec.variables[id].is_word() {
        "nmqkhw"
    } else if observed.range(id).is_none() && !observed.is_decimal(id) {
        "swrz"
    } else if depth == 0 {
        "xyzkc"
    } else {
        "abcdefg"
    }
}

fn cost_of_unused(mention: &Mention) -> i32 {
    match mention.weight {
        Weight::Passing => 0,
        Weight::Nameless => 1,
        Weight::Bounded => 5,
        Weight::Declared => 8,
    }
}

fn mismatch(slot: &Slot, mention: &Mention) -> i32 {
    let mut cost = match mention.weight {
        Weight::Passing => 5,
        Weight::Nameless => 2,
        Weight::Bounded | Weight::Declared => 0,
    };
    let may_be_text = !slot.is_number || mention.noun == Noun::Text;
    cost += match mention.extent {
        Extent::Run if slot.is_list || may_be_text => 0,
        Extent::Run if slot.depth > 0 => 2,
        Extent::Run | Extent::Indexed if slot.depth == 0 => 4,
        Extent::Single if slot.is_list && mention.counters.is_empty() => 4,
        _ => 0,
    };
    cost += match mention.noun {
        Noun::Number if !slot.is_number => 4,
        Noun::Text if slot.is_number => 1,
        _ => 0,
    };
    if mention.starts_line.is_some_and(|starts| starts != slot.starts_line) {
        cost += 2;
    }
    cost
}
