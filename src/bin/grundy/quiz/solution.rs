//! A whole solution from a rule: the description's reading code, and a call of the rule.

use anyhow::{Result, bail};

use super::positions::Parts;
use crate::explorer::guess::rows::{FUNCTION, ListKind, Rule};
use crate::input::code::Dialect::{self, Cpp, Python, Rust};
use crate::input::code::{self, Extra, name_in_code};
use crate::input::spec::{Field, Item};
use crate::input::{Id, Spec};

pub fn program(spec: &Spec, parts: &Parts, rule: &Rule, dialect: Dialect) -> Result<String> {
    let mut solving = Vec::new();
    let mut arguments = Vec::new();
    for &id in &parts.numbers {
        arguments.push(
            name_in_code(&spec.variables[id].name) + if dialect == Rust { " as Int" } else { "" },
        );
    }
    for (index, (ids, &kind)) in parts.lists.iter().zip(&parts.layout.kinds).enumerate() {
        let name = format!("list{}", index + 1);
        solving.push(gathered(spec, ids, kind, &name, dialect)?);
        arguments.push(if dialect == Rust { format!("&{name}") } else { name });
    }
    let call = format!("{FUNCTION}({})", arguments.join(", "));
    let labels: Vec<String> = rule
        .layout
        .labels
        .iter()
        .map(|label| serde_json::Value::from(label.as_str()).to_string())
        .collect();
    let labels = labels.join(", ");
    solving.push(match (dialect, labels.is_empty()) {
        (Rust, true) => format!("println!(\"{{}}\", {call});"),
        (Rust, false) => format!("println!(\"{{}}\", [{labels}][{call} as usize]);"),
        (Cpp, true) => format!("cout << (long long)guess::{call} << '\\n';"),
        (Cpp, false) => format!("cout << vector<const char*>{{{labels}}}[guess::{call}] << '\\n';"),
        (Python, true) => format!("print({call})"),
        (Python, false) => format!("print([{labels}][{call}])"),
    });
    let words = textwrap::fill(&format!("A guess, with no proof: {rule}."), 96);
    let comment = textwrap::indent(&words, if dialect == Python { "# " } else { "// " });
    let functions = rule.definitions(dialect);
    let definitions = match dialect {
        Rust => format!("{comment}\n\n{functions}\n"),
        Cpp => format!("{comment}\nnamespace guess {{\n\n{functions}\n}}\n\n"),
        Python => format!("{comment}\n\n\n{functions}\n\n"),
    };
    code::program(spec, dialect, &Extra { definitions, solving })
}

/// The line that puts all the values of these variables into one list.
fn gathered(
    spec: &Spec,
    ids: &[Id],
    kind: ListKind,
    list: &str,
    dialect: Dialect,
) -> Result<String> {
    let variable = &spec.variables[ids[0]];
    let tests = spec.tests();
    let items = tests.as_ref().map_or(&spec.items[..], |tests| tests.body);
    let depth = variable.scope.len() - usize::from(tests.is_some());
    let Some(columns) = line_with(items, ids[0]) else {
        bail!(
            "code is not supported for {}, which lies in a loop of several lines or forms",
            variable.name
        )
    };
    let names: Vec<String> = ids.iter().map(|&id| name_in_code(&spec.variables[id].name)).collect();
    let name = &names[0];
    let zero = if kind == ListKind::Digits { " - 48" } else { "" };
    let is_nested = depth + usize::from(variable.is_word()) > 1;
    Ok(match dialect {
        Rust => {
            let mut values = if depth == 0 {
                format!("[&{name}].into_iter()")
            } else {
                format!("{name}.iter()")
            };
            if depth == 1 && columns.len() > 1 {
                let fields: Vec<String> = ids
                    .iter()
                    .map(|id| {
                        format!("&row.{}", columns.iter().position(|it| it == id).unwrap_or(0))
                    })
                    .collect();
                values = format!(
                    "{}.iter().flat_map(|row| [{}])",
                    code::rows_name(spec, &columns),
                    fields.join(", ")
                );
            }
            values += if depth == 2 { ".flatten()" } else { "" };
            values += if variable.is_word() { ".flat_map(|word| word.as_bytes())" } else { "" };
            format!("let {list}: Vec<Int> = {values}.map(|&value| value as Int{zero}).collect();")
        }
        Cpp if kind == ListKind::Tree => format!(
            "guess::List {list}; for (size_t at = 0; at < {name}.size(); at++) {list}.insert({list}.end(), {{{name}[at], {}[at]}});",
            names[1]
        ),
        Cpp if is_nested => format!(
            "guess::List {list}; for (auto &row_ : {name}) for (auto item_ : row_) {list}.push_back(item_{zero});"
        ),
        Cpp => {
            format!("guess::List {list}; for (auto item_ : {name}) {list}.push_back(item_{zero});")
        }
        Python if kind == ListKind::Tree => {
            format!("{list} = [end for edge in zip({name}, {}) for end in edge]", names[1])
        }
        Python => {
            let value =
                if variable.is_word() { format!("ord(item){zero}") } else { "item".to_owned() };
            let source = if is_nested {
                format!("for row in {name} for item in row")
            } else {
                format!("for item in {name}")
            };
            format!("{list} = [{value} {source}]")
        }
    })
}

/// The variables that the reading code keeps together with this one; `None` if it keeps none.
fn line_with(items: &[Item], id: Id) -> Option<Vec<Id>> {
    let ids = |fields: &[Field]| {
        Vec::from_iter(fields.iter().filter_map(|field| match field {
            Field::One(id) | Field::List(id, _) => Some(*id),
            Field::Literal(_) => None,
        }))
    };
    items.iter().find_map(|item| match item {
        Item::Line(fields) => ids(fields).contains(&id).then(|| vec![id]),
        Item::Loop(_, forms) => match (forms.len(), &forms[0][..]) {
            (1, [Item::Line(fields)])
                if fields.len() == 1 || fields.iter().all(|it| matches!(it, Field::One(_))) =>
            {
                Some(ids(fields)).filter(|ids| ids.contains(&id))
            }
            _ => None,
        },
    })
}
