//! The kinds of input that can be made, and their names.

use super::roles::{Role, Roles};
use crate::input::read::key_of_form;
use crate::input::spec::{Item, Law, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    Largest,
    ManyTests,
    OneTest,
    /// The first size is about the root of its limit, which leaves room for the others.
    Square,
    /// The first size is the least.
    Flat,
    Least,
    /// Each test draws its own sizes, values and shapes.
    Small(Small),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Small {
    pub tests: i128,
    /// About the most items in a list.
    pub items: i128,
    /// How far values go from 0, or from the nearest that they may be.
    pub reach: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Random,
    Highest,
    Lowest,
    Middle,
    Equal,
    Distinct,
    Sorted,
    Reversed,
    Alternating,
    /// The two or three lowest.
    Few,
    /// Each range from end to end.
    Widest,
    /// Keys that fall into one bucket of libstdc++'s `unordered_map`.
    Colliding,
    CollidingInPython,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    Random,
    Path,
    Star,
    Caterpillar,
    Binary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Random,
    /// Of the first two letters.
    Few,
    First,
    Last,
    Periodic,
    /// This letter, where a word may have it.
    Only(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    Mixed,
    Only(usize),
    InOrder,
}

#[derive(Clone, Debug)]
pub struct Shape {
    /// As `--shape` takes it.
    pub name: String,
    /// "a path", "every value at its highest".
    pub words: String,
    pub sizes: Sizes,
    /// Sizes are this many times smaller than they could be.
    pub divisor: i128,
    pub values: Fill,
    pub parameters: Fill,
    /// A variable that is filled otherwise.
    pub except: Option<(String, Fill)>,
    pub wiring: Wiring,
    pub text: Text,
    pub forms: Forms,
    /// Whether it makes a difference to this description.
    pub applies: bool,
}

impl Small {
    pub const USUAL: Small = Small { tests: 1, items: 8, reach: 100 };
}

impl Shape {
    /// As large as can be, with values from their whole ranges.
    pub fn largest() -> Shape {
        Shape {
            name: "random".to_owned(),
            words: "random values".to_owned(),
            sizes: Sizes::Largest,
            divisor: 1,
            values: Fill::Random,
            parameters: Fill::Random,
            except: None,
            wiring: Wiring::Random,
            text: Text::Random,
            forms: Forms::Mixed,
            applies: true,
        }
    }

    pub fn small(small: Small) -> Shape {
        Shape { sizes: Sizes::Small(small), ..Shape::named("small", "small random values", true) }
    }

    fn named(name: &str, words: &str, applies: bool) -> Shape {
        Shape {
            name: name.to_owned(),
            words: words.to_owned(),
            parameters: Fill::Highest,
            applies,
            ..Shape::largest()
        }
    }
}

/// Every extreme shape, the likeliest to break a solution first.
pub fn all(spec: &Spec, roles: &Roles) -> Vec<Shape> {
    let has = |role| roles.roles.contains(&role);
    let has_values = has(Role::Value);
    let has_text = spec.variables.iter().any(|variable| variable.is_word());
    let has_tree = has(Role::Vertex) || has(Role::Parent);
    let has_graph = spec
        .structures
        .iter()
        .any(|it| matches!(&it.law, Law::Graph(graph) if !graph.traits.is_forest));
    let has_sizes = roles.with(Role::Size).len() > 1;
    let has_grid = spec.variables.iter().any(|it| it.kind_wording.contains('#'));
    let has_ranges = roles.starts_range.contains(&true);
    let has_tests = has(Role::TestCount);
    let has_sum = roles.fewest_tests.is_some();
    let named = Shape::named;
    let filled = |name, words, values| Shape { values, ..named(name, words, has_values) };
    let wired = |name, words, wiring| Shape {
        wiring,
        values: Fill::Widest,
        ..named(name, words, has_tree)
    };
    let written = |name, words, text, applies| Shape { text, ..named(name, words, applies) };
    let mut shapes = vec![
        Shape {
            values: Fill::Highest,
            text: Text::Last,
            ..named("highest", "every value at its highest", true)
        },
        Shape::largest(),
        Shape {
            sizes: Sizes::Least,
            values: Fill::Lowest,
            parameters: Fill::Lowest,
            text: Text::First,
            ..named("least", "the least input", true)
        },
        wired("path", "a path", Wiring::Path),
        wired("star", "a star", Wiring::Star),
        Shape {
            values: Fill::Widest,
            parameters: Fill::Widest,
            ..named("widest", "the widest ranges", has_ranges)
        },
        Shape { text: Text::First, ..filled("lowest", "every value at its lowest", Fill::Lowest) },
        Shape { sizes: Sizes::ManyTests, ..named("many-tests", "the most tests", has_sum) },
        Shape {
            sizes: Sizes::Square,
            ..named("square", "sizes that are alike", has_sizes && !has_graph)
        },
        Shape { sizes: Sizes::Square, ..named("dense", "a dense graph", has_graph) },
        written("one-letter", "one letter throughout", Text::First, has_text && !has_values),
        written("periodic", "two letters in turn", Text::Periodic, has_text),
        written("open", "an open grid", Text::Only(b'.'), has_grid),
        written("walled", "a grid of walls", Text::Only(b'#'), has_grid),
        filled("sorted", "rising values", Fill::Sorted),
        filled("reversed", "falling values", Fill::Reversed),
        Shape { parameters: Fill::Middle, ..filled("equal", "equal values", Fill::Equal) },
        Shape {
            parameters: Fill::Middle,
            applies: has_values || has(Role::Parameter),
            ..filled("distinct", "values that all differ", Fill::Distinct)
        },
        filled("alternating", "the highest and the lowest values in turn", Fill::Alternating),
        Shape {
            text: Text::Few,
            applies: has_values || has_text,
            ..filled("few", "only a few different values", Fill::Few)
        },
        Shape { wiring: Wiring::Caterpillar, ..named("caterpillar", "a caterpillar", has_tree) },
        Shape { wiring: Wiring::Binary, ..named("binary", "a binary tree", has_tree) },
        Shape { sizes: Sizes::Flat, ..named("flat", "the first size at its least", has_sizes) },
        Shape {
            sizes: Sizes::Least,
            values: Fill::Highest,
            ..named("tiny", "the least sizes and the highest values", has(Role::Size))
        },
        Shape {
            sizes: Sizes::OneTest,
            ..named("one-test", "one huge test", has_tests && roles.fewest_tests > Some(1))
        },
        filled("collisions", "keys that collide in `unordered_map`", Fill::Colliding),
        filled("dict-collisions", "keys that collide in Python's `dict`", Fill::CollidingInPython),
    ];
    add_forms(&spec.items, &mut shapes);
    add_exceptions(spec, roles, &mut shapes);
    shapes
}

fn add_forms(items: &[Item], shapes: &mut Vec<Shape>) {
    for item in items {
        let Item::Loop(_, forms) = item else { continue };
        if let [only] = &forms[..] {
            add_forms(only, shapes);
            continue;
        }
        for (index, form) in forms.iter().enumerate() {
            let key = key_of_form(form);
            let shape = Shape::named(
                &format!("only-{key}"),
                &format!("only queries of the kind {key}"),
                true,
            );
            shapes.push(Shape {
                forms: Forms::Only(index),
                values: Fill::Widest,
                wiring: Wiring::Path,
                ..shape
            });
        }
        shapes.push(Shape {
            forms: Forms::InOrder,
            ..Shape::named("kinds-in-order", "each kind of query in a run of its own", true)
        });
        return;
    }
}

/// One variable at its lowest, and all the others at their highest.
fn add_exceptions(spec: &Spec, roles: &Roles, shapes: &mut Vec<Shape>) {
    const MOST: usize = 6;
    let ids = [roles.with(Role::Parameter), roles.with(Role::Value)].concat();
    for &id in ids.iter().take(MOST).filter(|_| ids.len() > 1) {
        let variable = &spec.variables[id].name;
        let name = format!("low-{variable}");
        if shapes.iter().all(|shape| shape.name != name) {
            let shape = Shape::named(
                &name,
                &format!("{variable} at its lowest, and all else at its highest"),
                true,
            );
            shapes.push(Shape {
                values: Fill::Highest,
                except: Some((variable.clone(), Fill::Lowest)),
                ..shape
            });
        }
    }
}
