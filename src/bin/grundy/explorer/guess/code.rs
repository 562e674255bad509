//! A guess, as a Rust function to paste. It builds on Rust 1.63 and needs no crate.

use super::formula::{Formula, Guess, Sequence};
use super::operators::CALL;
use super::table::Entries;
use std::collections::BTreeSet;

impl Guess {
    pub fn code(&self) -> String {
        let names = self.heap_names();
        let mut writer = Writer { names, entries: self.entries, helpers: BTreeSet::new() };
        let mut value = writer.code(&self.formula);
        if self.entries == Entries::Outcomes {
            value = format!("let value: u64 = {value};\nvalue != 0");
        }
        let mut body: String = writer.helpers.iter().map(|helper| format!("{helper}\n")).collect();
        if !self.exceptions.is_empty() {
            let tuple = |parts: Vec<String>| {
                if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(", ")) }
            };
            body +=
                &format!("match {} {{\n", tuple(names.iter().map(ToString::to_string).collect()));
            for (point, value) in &self.exceptions {
                let value = if self.entries == Entries::Outcomes {
                    (*value > 0).to_string()
                } else {
                    value.to_string()
                };
                body += &format!(
                    "    {} => return {value},\n",
                    tuple(point[..names.len()].iter().map(u64::to_string).collect())
                );
            }
            body += "    _ => {}\n}\n";
        }
        let parameters: Vec<String> = names.iter().map(|name| format!("{name}: u64")).collect();
        let result = if self.entries == Entries::Outcomes { "bool" } else { "u64" };
        let heading =
            format!("{}({}) -> {result}", function_name(self.entries), parameters.join(", "));
        format!("// A guess, with no proof: {self}\n{}\n", function(&heading, &(body + &value)))
    }
}

fn function_name(entries: Entries) -> &'static str {
    if entries == Entries::Outcomes { "wins" } else { "g" }
}

fn function(heading: &str, body: &str) -> String {
    format!("fn {heading} {{\n{}}}", textwrap::indent(&format!("{body}\n"), "    "))
}

struct Writer {
    names: &'static [&'static str],
    entries: Entries,
    /// The functions that the code calls.
    helpers: BTreeSet<String>,
}

impl Writer {
    fn code(&mut self, formula: &Formula) -> String {
        match formula {
            Formula::Number(number) => number.to_string(),
            Formula::Heap(heap) => self.names[*heap].to_owned(),
            Formula::Unary(operator, x) => {
                self.helpers
                    .insert(function(&format!("{}(x: u64) -> u64", operator.name), operator.code));
                format!("{}({})", operator.name, self.code(x))
            }
            Formula::Binary(operator, x, y) => {
                if !operator.helpers.is_empty() {
                    self.helpers.insert(operator.helpers.to_owned());
                }
                let [x, y] = [x, y].map(|operand| {
                    if operator.precedence == CALL {
                        self.code(operand)
                    } else {
                        self.operand(operand)
                    }
                });
                operator.code.replace("{x}", &x).replace("{y}", &y)
            }
            Formula::Earlier(heaps) => {
                let heaps: Vec<String> = heaps.iter().map(|heap| self.code(heap)).collect();
                let call = format!("{}({})", function_name(self.entries), heaps.join(", "));
                if self.entries == Entries::Outcomes { format!("u64::from({call})") } else { call }
            }
            Formula::Lookup(values, index) => {
                format!("{values:?}[{} as usize]", self.operand(index))
            }
            Formula::If(parts) => {
                let [condition, then, otherwise] = [0, 1, 2].map(|part| self.code(&parts[part]));
                let block = |code: &str| format!("{{\n{}\n}}", textwrap::indent(code, "    "));
                let otherwise =
                    if matches!(parts[2], Formula::If(_)) { otherwise } else { block(&otherwise) };
                format!("if {condition} {} else {otherwise}", block(&then))
            }
            Formula::Terms(sequence, x) => {
                self.helpers.insert(terms_up_to(sequence));
                format!("(terms_up_to({}).len() as u64)", self.code(x))
            }
            Formula::IsTerm(sequence) => {
                self.helpers.insert(terms_up_to(sequence));
                "terms_up_to(n).contains(&n.into())".to_owned()
            }
        }
    }

    fn operand(&mut self, formula: &Formula) -> String {
        let code = self.code(formula);
        match formula {
            Formula::Binary(operator, ..) if operator.precedence < CALL => format!("({code})"),
            Formula::If(_) => format!("({code})"),
            _ => code,
        }
    }
}

fn terms_up_to(Sequence { first, last, earlier, lag, constant, .. }: &Sequence) -> String {
    let body = format!(
        "let mut a: Vec<i128> = vec!{first:?};\n\
         while a[a.len() - 1] <= n.into() {{\n    \
         a.push({last} * a[a.len() - 1] + {earlier} * a[a.len() - {lag}] + {constant});\n}}\n\
         a.retain(|&term| term <= n.into());\na"
    );
    function("terms_up_to(n: u64) -> Vec<i128>", &body)
}
