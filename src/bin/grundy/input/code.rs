//! Code that reads an input: in Rust with proconio, in C++ and in Python.

use super::bounds::Bounds;
use super::expr::{Expr, Id, Operator, SeriesId};
use super::observed;
use super::read::key_of_form;
use super::spec::{Field, Item, Kind, Length, Spec};
use crate::model::{Driver, Language};
use anyhow::{Result, bail, ensure};

/// The words that cannot be names in one of the three languages, or that the code itself uses.
const RESERVED: &str = "and as asm async auto await bool box break case catch char cin class const continue cout crate def \
    default del delete do double dyn elif else enum except extern false final float fn for friend from gen global goto if \
    impl import in input int is kind lambda let list long loop macro main match mod move mut namespace new next not \
    or pass print priv pub raise range ref register return self short signed sizeof static std str string struct \
    super switch sys template this throw tokens trait true try type typedef union unsafe unsigned use using vector \
    virtual void while with xor yield None True False Self";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Rust,
    Cpp,
    Python,
}

impl Dialect {
    pub fn of(language: &Language) -> Result<Dialect> {
        match language.driver {
            Driver::Rust => Ok(Dialect::Rust),
            Driver::Cpp => Ok(Dialect::Cpp),
            Driver::Python => Ok(Dialect::Python),
            _ => bail!(
                "code is written in Rust, C++ and Python, and not in {}; choose with --lang",
                language.title
            ),
        }
    }
}

/// What a program has besides its reading.
#[derive(Default)]
pub struct Extra {
    /// Before `main`.
    pub definitions: String,
    /// After each test has been read.
    pub solving: Vec<String>,
}

/// Each variable has its own name there. Those of a loop of one line are lists.
pub fn program(spec: &Spec, dialect: Dialect, extra: &Extra) -> Result<String> {
    let has_blanks = spec
        .variables
        .iter()
        .any(|it| matches!(&it.kind, Kind::Word(pattern) if pattern.has_blanks()));
    ensure!(!has_blanks, "code for a word with blanks in it is not supported");
    let mut writer = Writer {
        spec,
        bounds: Bounds::of(spec)?,
        dialect,
        text: String::new(),
        level: 1,
        solving: &extra.solving,
    };
    writer.items(&spec.items)?;
    if spec.tests().is_none() {
        writer.solve();
    }
    writer.balance(0);
    let body = writer.text;
    let definitions = &extra.definitions;
    Ok(match dialect {
        Dialect::Rust => format!(
            "#![allow(unused, non_snake_case)]\n\nuse proconio::input;\n\n{definitions}fn main() {{\n{body}}}\n"
        ),
        Dialect::Cpp => format!(
            "#include <bits/stdc++.h>\n\nusing namespace std;\n\n{definitions}int main() {{\n    ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n{body}}}\n"
        ),
        Dialect::Python => format!(
            "import sys\n\n\n{definitions}def main():\n    tokens = sys.stdin.read().split()[::-1]\n{body}\n\nmain()\n"
        ),
    })
}

pub fn name_in_code(name: &str) -> String {
    if RESERVED.split_whitespace().any(|word| word == name) {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}

struct Writer<'a> {
    spec: &'a Spec,
    bounds: Bounds,
    dialect: Dialect,
    text: String,
    level: usize,
    solving: &'a [String],
}

impl Writer<'_> {
    fn put(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.level));
    }

    fn open(&mut self, [rust, cpp, python]: [String; 3]) {
        self.put(&match self.dialect {
            Dialect::Rust => rust + " {",
            Dialect::Cpp => cpp + " {",
            Dialect::Python => python + ":",
        });
        self.level += 1;
    }

    fn close(&mut self) {
        if self.text.ends_with(":\n") {
            self.put("pass");
        }
        self.level -= 1;
        if self.dialect != Dialect::Python {
            self.put("}");
        }
    }

    fn solve(&mut self) {
        for line in self.solving {
            self.put(line);
        }
    }

    fn name(&self, id: Id) -> String {
        name_in_code(&self.spec.variables[id].name)
    }

    fn items(&mut self, items: &[Item]) -> Result<()> {
        for item in items {
            match item {
                Item::Line(fields) => self.fields(fields)?,
                Item::Loop(series, forms) => self.repeat(*series, forms)?,
            }
        }
        Ok(())
    }

    fn fields(&mut self, fields: &[Field]) -> Result<()> {
        let mut parts = Vec::new();
        for field in fields {
            let (id, count) = match field {
                Field::Literal(_) => (None, None),
                Field::One(id) => (Some(*id), None),
                Field::List(id, series) => match self.spec.count_of(*series) {
                    Some(count) => (Some(*id), Some(self.count(count))),
                    None => {
                        bail!("code for a list that runs to the end of its line is not supported")
                    }
                },
            };
            let name = id.map_or("_".to_owned(), |id| self.name(id));
            let kind = self.type_of(id);
            match (self.dialect, count) {
                (Dialect::Rust, None) => parts.push(format!("{name}: {kind}")),
                (Dialect::Rust, Some(count)) => parts.push(format!("{name}: [{kind}; {count}]")),
                (Dialect::Cpp, None) if id.is_none() => self.put("{ string word; cin >> word; }"),
                (Dialect::Cpp, None) => {
                    self.declare(&format!("{kind} {name};"), id);
                    self.put(&format!("cin >> {name};"));
                }
                (Dialect::Cpp, Some(count)) => {
                    self.declare(&format!("vector<{kind}> {name}({count});"), id);
                    self.put(&format!("for (auto &item_ : {name}) cin >> item_;"));
                }
                (Dialect::Python, None) => self.put(&format!("{name} = {kind}(tokens.pop())")),
                (Dialect::Python, Some(count)) => {
                    self.put(&format!("{name} = [{kind}(tokens.pop()) for _ in range({count})]"))
                }
            }
        }
        if !parts.is_empty() {
            self.put(&format!("input! {{ {} }}", parts.join(", ")));
        }
        Ok(())
    }

    /// In C++ a name cannot be declared twice, so the second starts a scope that is left open.
    fn declare(&mut self, declaration: &str, id: Option<Id>) {
        let variables = &self.spec.variables;
        let is_again = |id: Id| variables[..id].iter().any(|it| it.name == variables[id].name);
        self.put(&if id.is_some_and(is_again) {
            format!("{{ {declaration}")
        } else {
            declaration.to_owned()
        });
    }

    /// Closes the scopes that were left open since the text had this length.
    fn balance(&mut self, start: usize) {
        let part = &self.text[start..];
        let open = part.matches('{').count().saturating_sub(part.matches('}').count());
        if self.dialect == Dialect::Cpp && open > 0 {
            self.put(&"}".repeat(open));
        }
    }

    /// `None` is a literal.
    fn type_of(&self, id: Option<Id>) -> &'static str {
        let types = match id.map(|id| (&self.spec.variables[id].kind, self.bounds.ranges[id], id)) {
            None | Some((Kind::Word(_), ..)) => ["String", "string", "str"],
            Some((Kind::Decimal { .. }, ..)) => ["f64", "double", "float"],
            Some((_, _, id)) if observed::counters(self.spec).contains(&id) => {
                ["usize", "long long", "int"]
            }
            Some((_, range, _)) if range.has_high() && range.high > i64::MAX.into() => {
                ["i128", "unsigned long long", "int"]
            }
            _ => ["i64", "long long", "int"],
        };
        types[self.dialect as usize]
    }

    fn count(&self, count: &Expr) -> String {
        let Expr::Apply(operator, sides) = count else {
            return match count {
                Expr::Value(id) if self.spec.variables[*id].is_word() => {
                    let name = self.name(*id);
                    [
                        format!("{name}.len()"),
                        format!("(long long){name}.size()"),
                        format!("len({name})"),
                    ][self.dialect as usize]
                        .clone()
                }
                Expr::Value(id) => self.name(*id),
                Expr::Place(series) => self.place(*series),
                _ => self.spec.written(count),
            };
        };
        let [a, b] = [0, 1].map(|side| match sides[side] {
            Expr::Apply(..) => format!("({})", self.count(&sides[side])),
            _ => self.count(&sides[side]),
        });
        let word = if *operator == Operator::Min { "min" } else { "max" };
        match (operator, self.dialect) {
            (Operator::Power, Dialect::Rust) => format!("usize::pow({a}, {b} as u32)"),
            (Operator::Power, Dialect::Cpp) => format!("llround(pow({a}, {b}))"),
            (Operator::Power, Dialect::Python) => format!("{a} ** {b}"),
            (Operator::Divide, Dialect::Python) => format!("{a} // {b}"),
            (Operator::Min | Operator::Max, Dialect::Rust) => format!("usize::{word}({a}, {b})"),
            (Operator::Min | Operator::Max, Dialect::Cpp) => format!("{word}<long long>({a}, {b})"),
            (Operator::Min | Operator::Max, Dialect::Python) => format!("{word}({a}, {b})"),
            (Operator::Add, _) => format!("{a} + {b}"),
            (Operator::Subtract, _) => format!("{a} - {b}"),
            (Operator::Multiply, _) => format!("{a} * {b}"),
            (Operator::Divide, _) => format!("{a} / {b}"),
            (Operator::Remainder, _) => format!("{a} % {b}"),
        }
    }

    /// The name of a loop's turn, which counts from 1.
    fn place(&self, series: SeriesId) -> String {
        let mut name = "ijklpqrs"[self.spec.series[series].scope.len()..][..1].to_owned();
        while self.spec.variables.iter().any(|variable| variable.name == name) {
            name.push('_');
        }
        name
    }

    fn repeat(&mut self, series: SeriesId, forms: &[Vec<Item>]) -> Result<()> {
        let is_tests = self.spec.tests().is_some_and(|tests| tests.series == series);
        if let (Some(count), [form]) = (self.spec.count_of(series), forms)
            && let [Item::Line(fields)] = &form[..]
            && !is_tests
        {
            let ids: Option<Vec<Id>> = fields
                .iter()
                .map(|field| if let Field::One(id) = field { Some(*id) } else { None })
                .collect();
            match (ids, &fields[..]) {
                (Some(ids), _) => {
                    self.columns(&ids, &self.count(count));
                    return Ok(());
                }
                (None, [Field::List(id, row)]) => {
                    let has_place = |width: &&Expr| {
                        width.leaves().iter().any(|leaf| matches!(leaf, Expr::Place(_)))
                    };
                    if let Some(width) = self.spec.count_of(*row).filter(|width| !has_place(width))
                    {
                        self.matrix(*id, &self.count(count), &self.count(width));
                        return Ok(());
                    }
                }
                _ => {}
            }
        }
        self.open_loop(series, forms)?;
        let start = self.text.len();
        match (&self.spec.series[series].length, forms) {
            (Length::Until(closing), _) => self.closed_turn(closing, forms)?,
            (_, [only]) => self.items(only)?,
            _ => self.forms(forms)?,
        }
        if is_tests {
            self.solve();
        }
        self.balance(start);
        self.close();
        Ok(())
    }

    fn open_loop(&mut self, series: SeriesId, forms: &[Vec<Item>]) -> Result<()> {
        let place = self.place(series);
        let heads = match &self.spec.series[series].length {
            Length::Count(count) => {
                let count = self.count(count);
                [
                    format!("for {place} in 1..={count}"),
                    format!("for (int {place} = 1; {place} <= {count}; {place}++)"),
                    format!("for {place} in range(1, {count} + 1)"),
                ]
            }
            Length::ToEnd => {
                ["while !proconio::is_stdin_empty()", "while (!(cin >> ws).eof())", "while tokens"]
                    .map(str::to_owned)
            }
            Length::Until(_) => {
                ensure!(
                    forms.len() == 1,
                    "code for several forms before a closing line is not supported"
                );
                ["loop", "while (true)", "while True"].map(str::to_owned)
            }
        };
        self.open(heads);
        Ok(())
    }

    /// The closing line is read as the start of one more turn.
    fn closed_turn(&mut self, closing: &[String], forms: &[Vec<Item>]) -> Result<()> {
        let unsupported =
            "code is supported only for a closing line that looks like the start of the others";
        let [Item::Line(fields), rest @ ..] = &forms[0][..] else { bail!(unsupported) };
        let Some((head, tail)) = fields.split_at_checked(closing.len()) else { bail!(unsupported) };
        let mut tests = Vec::new();
        for (field, word) in head.iter().zip(closing) {
            let Field::One(id) = field else { bail!(unsupported) };
            let value = match self.spec.variables[*id].kind {
                Kind::Word(_) => format!("{word:?}"),
                Kind::Integer
                    if word
                        .parse::<i64>()
                        .is_ok_and(|it| it >= 0 || self.type_of(Some(*id)) != "usize") =>
                {
                    word.clone()
                }
                _ => bail!(unsupported),
            };
            tests.push(format!("{} == {value}", self.name(*id)));
        }
        self.fields(head)?;
        self.open([
            format!("if {}", tests.join(" && ")),
            format!("if ({})", tests.join(" && ")),
            format!("if {}", tests.join(" and ")),
        ]);
        self.put(if self.dialect == Dialect::Python { "break" } else { "break;" });
        self.close();
        self.fields(tail)?;
        self.items(rest)
    }

    fn forms(&mut self, forms: &[Vec<Item>]) -> Result<()> {
        self.put(
            ["input! { kind: String }", "string kind; cin >> kind;", "kind = tokens.pop()"]
                [self.dialect as usize],
        );
        for form in forms {
            let test = format!("kind == {:?}", key_of_form(form));
            self.open([format!("if {test}"), format!("if ({test})"), format!("if {test}")]);
            let start = self.text.len();
            if let [Item::Line(fields), rest @ ..] = &form[..] {
                self.fields(&fields[1..])?;
                self.items(rest)?;
            }
            self.balance(start);
            self.close();
        }
        Ok(())
    }

    /// Lines of single values become one list for each.
    fn columns(&mut self, ids: &[Id], count: &str) {
        let names: Vec<String> = ids.iter().map(|&id| self.name(id)).collect();
        let kinds: Vec<&str> = ids.iter().map(|&id| self.type_of(Some(id))).collect();
        match self.dialect {
            Dialect::Rust if ids.len() == 1 => {
                self.put(&format!("input! {{ {}: [{}; {count}] }}", names[0], kinds[0]))
            }
            Dialect::Rust => {
                let rows = rows_name(self.spec, ids);
                self.put(&format!("input! {{ {rows}: [({}); {count}] }}", kinds.join(", ")));
            }
            Dialect::Cpp => {
                for ((name, kind), &id) in names.iter().zip(&kinds).zip(ids) {
                    self.declare(&format!("vector<{kind}> {name}({count});"), Some(id));
                }
                let reads: String = names.iter().map(|name| format!(" >> {name}[row_]")).collect();
                self.put(&format!("for (int row_ = 0; row_ < {count}; row_++) cin{reads};"));
            }
            Dialect::Python => {
                self.put(&format!("{} = {}", names.join(", "), vec!["[]"; ids.len()].join(", ")));
                self.put(&format!("for _ in range({count}):"));
                for (name, kind) in names.iter().zip(&kinds) {
                    self.put(&format!("    {name}.append({kind}(tokens.pop()))"));
                }
            }
        }
    }

    fn matrix(&mut self, id: Id, rows: &str, columns: &str) {
        let name = self.name(id);
        let kind = self.type_of(Some(id));
        match self.dialect {
            Dialect::Rust => {
                self.put(&format!("input! {{ {name}: [[{kind}; {columns}]; {rows}] }}"))
            }
            Dialect::Cpp => {
                self.declare(
                    &format!("vector<vector<{kind}>> {name}({rows}, vector<{kind}>({columns}));"),
                    Some(id),
                );
                self.put(&format!(
                    "for (auto &row_ : {name}) for (auto &item_ : row_) cin >> item_;"
                ));
            }
            Dialect::Python => self.put(&format!(
                "{name} = [[{kind}(tokens.pop()) for _ in range({columns})] for _ in range({rows})]"
            )),
        }
    }
}

/// In Rust, the list of tuples that holds these variables: `u_v`.
pub fn rows_name(spec: &Spec, ids: &[Id]) -> String {
    ids.iter().map(|&id| spec.variables[id].name.as_str()).collect::<Vec<_>>().join("_")
}
