//! A formula, as code to paste. It needs no library, and the Rust builds on 1.63.

use super::formula::{Formula, Guess, List, Step};
use super::functions::Int;
use super::operators::{Binary, CALL};
use super::table::Entries;
use crate::input::code::Dialect::{self, Cpp, Python, Rust};

/// The function that a formula becomes, and what it calls an element of a list.
pub const FUNCTION: &str = "value_of";
const ELEMENT: &str = "each";

impl Guess {
    pub fn code(&self) -> String {
        let names: Vec<String> = self.heap_names().iter().map(ToString::to_string).collect();
        let mut body = definitions(&self.whole(), &names, &[], Rust) + "\n";
        for (name, repeats) in names.iter().zip(self.repeats) {
            if let Some((start, length)) = repeats.filter(|_| body.matches(FUNCTION).count() > 1) {
                body += &format!(
                    "let {name} = if {name} > {start} {{ {start} + ({name} - {start}) % {length} }} else {{ {name} }};\n"
                );
            }
        }
        let list =
            |form: fn(&String) -> String| names.iter().map(form).collect::<Vec<_>>().join(", ");
        let (name, result, ending) = if self.entries == Entries::Outcomes {
            ("wins", "bool", "!= 0")
        } else {
            ("g", "u64", "as u64")
        };
        body += &format!("{FUNCTION}({}) {ending}\n", list(|name| format!("{name}.into()")));
        let parameters = list(|name| format!("{name}: u64"));
        format!(
            "// A guess, with no proof: {self}\nfn {name}({parameters}) -> {result} {{\n{}}}\n",
            textwrap::indent(&body, "    ")
        )
    }
}

/// The formula's function, after all that it calls. It takes the numbers, and then the lists.
pub fn definitions(
    formula: &Formula,
    numbers: &[String],
    lists: &[String],
    dialect: Dialect,
) -> String {
    let writer = Writer { numbers: numbers.to_vec(), lists, dialect };
    let mut body = String::new();
    let mut rest = formula;
    while let Formula::If(parts) = rest {
        let [condition, then] = [0, 1].map(|part| writer.code(&parts[part]));
        body += &match dialect {
            Rust => format!("    if {condition} {{\n        return {then};\n    }}\n"),
            Cpp => format!("    if ({condition}) return {then};\n"),
            Python => format!("    if {condition}:\n        return {then}\n"),
        };
        rest = &parts[2];
    }
    let last = writer.code(rest);
    let typed = |number: fn(&String) -> String, list: fn(&String) -> String| {
        numbers.iter().map(number).chain(lists.iter().map(list)).collect::<Vec<_>>().join(", ")
    };
    let function = match dialect {
        Rust => format!(
            "fn {FUNCTION}({}) -> Int {{\n{body}    {last}\n}}\n",
            typed(|it| format!("{it}: Int"), |it| format!("{it}: &[Int]"))
        ),
        Cpp => format!(
            "Int {FUNCTION}({}) {{\n{body}    return {last};\n}}\n",
            typed(|it| format!("Int {it}"), |it| format!("const List& {it}"))
        ),
        Python => format!(
            "def {FUNCTION}({}):\n{body}    return {last}\n",
            typed(String::clone, String::clone)
        ),
    };
    with_functions(function, dialect)
}

/// Puts before the code each function that it calls, and so on.
fn with_functions(mut code: String, dialect: Dialect) -> String {
    let (all, gap) = match dialect {
        Rust => (include_str!("../../../../assets/guess/functions.rs"), "\n\n"),
        Cpp => (include_str!("../../../../assets/guess/functions.cpp"), "\n\n"),
        Python => (include_str!("../../../../assets/guess/functions.py"), "\n\n\n"),
    };
    let all = all.replace("\r\n", "\n").replace("pub ", "").replace("list[int]", "list");
    let paragraphs: Vec<&str> = all.trim_end().split(gap).skip(1).collect();
    for paragraph in paragraphs.into_iter().rev() {
        let is_called = |(heading, _): (&str, &str)| {
            let call = format!("{}(", heading.rsplit(' ').next().unwrap_or_default());
            code.match_indices(&call).any(|(at, _)| {
                !code[..at].ends_with(|it: char| it.is_alphanumeric() || "_.".contains(it))
            })
        };
        if paragraph.split_once('(').is_none_or(is_called) {
            code = format!("{paragraph}{gap}{code}");
        }
    }
    code
}

#[derive(Clone)]
struct Writer<'a> {
    numbers: Vec<String>,
    lists: &'a [String],
    dialect: Dialect,
}

impl Writer<'_> {
    fn code(&self, formula: &Formula) -> String {
        match formula {
            Formula::Number(number) => number.to_string(),
            Formula::Letter(byte) => byte.to_string(),
            Formula::Heap(heap) => self.numbers[*heap].clone(),
            Formula::Unary(operator, x) => format!("{}({})", operator.name, self.code(x)),
            Formula::Binary(operator, x, y) => {
                let [x, y] = [x, y].map(|it| {
                    if operator.precedence == CALL { self.code(it) } else { self.operand(it) }
                });
                self.applied(operator, &x, &y)
            }
            Formula::Earlier(heaps) => {
                let heaps: Vec<String> = heaps.iter().map(|heap| self.code(heap)).collect();
                format!("{FUNCTION}({})", heaps.join(", "))
            }
            Formula::Lookup(values, index) => {
                let values =
                    self.literal(&values.iter().map(|&it| it.into()).collect::<Vec<Int>>());
                let cast = if self.dialect == Rust { " as usize" } else { "" };
                format!("{}[{}{cast}]", values.trim_start_matches('&'), self.operand(index))
            }
            Formula::If(parts) => {
                let [condition, then, otherwise] = [0, 1, 2].map(|part| self.code(&parts[part]));
                match self.dialect {
                    Rust => format!("if {condition} {{ {then} }} else {{ {otherwise} }}"),
                    Cpp => format!("({condition} ? {then} : {otherwise})"),
                    Python => format!("({then} if {condition} else {otherwise})"),
                }
            }
            Formula::Terms(sequence, x) => {
                let [first, rule] = sequence.arguments().map(|list| self.literal(&list));
                format!("terms_up_to({}, {first}, {rule})", self.code(x))
            }
            Formula::IsTerm(sequence) => {
                let count = |less| {
                    self.code(&Formula::Terms(
                        sequence.clone(),
                        Formula::linear(vec![(1, Formula::Heap(0))], less).into(),
                    ))
                };
                format!("{} > {}", count(0), count(-1))
            }
            Formula::Reduced(reducer, list) => format!("{}({})", reducer.name, self.list(list)),
        }
    }

    fn applied(&self, operator: &Binary, x: &str, y: &str) -> String {
        let mut template = operator.code.to_owned();
        if self.dialect == Python {
            template = template.replace(" / ", " // ").replace("&&", "and");
        }
        template.replace("{x}", x).replace("{y}", y)
    }

    fn operand(&self, formula: &Formula) -> String {
        let code = self.code(formula);
        match formula {
            Formula::Binary(operator, ..) if operator.precedence < CALL => format!("({code})"),
            Formula::If(_) if self.dialect == Rust => format!("({code})"),
            _ => code,
        }
    }

    fn literal(&self, values: &[Int]) -> String {
        match self.dialect {
            Rust => format!("&{values:?}"),
            Cpp => format!("List{{{}}}", format!("{values:?}").trim_matches(['[', ']'])),
            Python => format!("{values:?}"),
        }
    }

    /// As an argument.
    fn list(&self, list: &List) -> String {
        let lend = if self.dialect == Rust { "&" } else { "" };
        let mut code = self.lists[list.given].clone();
        if let Some((operator, other)) = list.joined {
            let other = &self.lists[other];
            let joined = self.applied(operator, ELEMENT, "other");
            code = match self.dialect {
                Rust => format!(
                    "&{code}.iter().zip({other}).map(|(&{ELEMENT}, &other)| {joined}).collect::<Vec<_>>()"
                ),
                Cpp => format!(
                    "zipped({code}, {other}, [](Int {ELEMENT}, Int other) {{ return {joined}; }})"
                ),
                Python => format!("[{joined} for {ELEMENT}, other in zip({code}, {other})]"),
            };
        }
        let inside =
            Writer { numbers: [&[ELEMENT.to_owned()], &self.numbers[..]].concat(), ..self.clone() };
        for step in &list.steps {
            let owned = code.trim_start_matches('&');
            code = match (step, self.dialect) {
                (Step::View(view), _) => format!("{lend}{}({code})", view.name),
                (Step::Cut(cut, parameter), _) => {
                    format!("{lend}{}({code}, {})", cut.name, self.numbers[*parameter])
                }
                (Step::Map(it) | Step::Mark(it), Rust) => format!(
                    "&{owned}.iter().map(|&{ELEMENT}| ({}) as Int).collect::<Vec<_>>()",
                    inside.code(it)
                ),
                (Step::Map(it) | Step::Mark(it), Cpp) => {
                    format!("mapped({code}, [&](Int {ELEMENT}) {{ return {}; }})", inside.code(it))
                }
                (Step::Map(it) | Step::Mark(it), Python) => {
                    format!("[int({}) for {ELEMENT} in {code}]", inside.code(it))
                }
                (Step::Keep(it), Rust) => format!(
                    "&{owned}.iter().copied().filter(|&{ELEMENT}| {}).collect::<Vec<_>>()",
                    inside.code(it)
                ),
                (Step::Keep(it), Cpp) => {
                    format!("kept_if({code}, [&](Int {ELEMENT}) {{ return {}; }})", inside.code(it))
                }
                (Step::Keep(it), Python) => {
                    format!("[{ELEMENT} for {ELEMENT} in {code} if {}]", inside.code(it))
                }
            };
        }
        code
    }
}
