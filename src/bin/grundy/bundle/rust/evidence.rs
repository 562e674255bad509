//! What the compiler instantiated of a bundle, read from LLVM's text.

use super::syntax::ItemId;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;

/// In a marked bundle, each item lies between lines that start so, followed by its number.
pub const ITEM_START: &str = "//grundy{";
pub const ITEM_END: &str = "//grundy}";

pub struct Evidence {
    /// The items that gave code. No other function can run.
    pub live: HashSet<ItemId>,
    /// Every instantiated function, with its type arguments.
    pub instances: BTreeSet<String>,
}

impl Evidence {
    /// `marked` is the source of `ir`, which had this file name.
    pub fn read(ir: &str, marked: &str, file_name: &str) -> Evidence {
        let mut own_files = HashSet::new();
        let mut file_of_scope = HashMap::new();
        let mut places = Vec::new();
        let mut instances = BTreeSet::new();
        for line in ir.lines().filter(|line| line.starts_with('!')) {
            let Some((id, node)) = line.split_once(" = ") else { continue };
            if node.starts_with("!DIFile(") && node.contains(&format!("{file_name}\"")) {
                own_files.insert(id);
            } else if node.contains("!DILocation(") {
                places.push((field(node, "scope"), field(node, "line")));
            } else if node.contains("!DILexicalBlock") {
                file_of_scope.insert(id, field(node, "file"));
            } else if node.starts_with("distinct !DISubprogram(") {
                file_of_scope.insert(id, field(node, "file"));
                places.push((id, field(node, "line")));
                instances.insert(without_impl_numbers(node.split('"').nth(1).unwrap_or_default()));
            }
        }
        places
            .retain(|(scope, _)| file_of_scope.get(scope).is_some_and(|it| own_files.contains(it)));
        let lines: BTreeSet<usize> =
            places.into_iter().flat_map(|(_, line)| line.parse()).collect();
        let mut live = HashSet::new();
        for (item, range) in item_lines(marked) {
            if lines.range(range).next().is_some() {
                live.insert(item);
            }
        }
        Evidence { live, instances }
    }
}

/// The value after `name: ` in a node.
fn field<'a>(node: &'a str, name: &str) -> &'a str {
    let rest = node.rsplit_once(&format!("{name}: ")).map_or("", |(_, rest)| rest);
    rest.split([',', ')']).next().unwrap_or_default()
}

/// The compiler numbers the `impl`s of a module, so dropping one renames those after it.
fn without_impl_numbers(name: &str) -> String {
    let parts = name.split("{impl#");
    parts.map(|part| part.trim_start_matches(|digit: char| digit.is_ascii_digit())).collect()
}

fn item_lines(marked: &str) -> Vec<(ItemId, RangeInclusive<usize>)> {
    let mut ranges = Vec::new();
    let mut open = Vec::new();
    for (index, line) in marked.lines().enumerate() {
        if let Some(Ok(number)) = line.strip_prefix(ITEM_START).map(str::parse) {
            open.push((ItemId(number), index + 1));
        } else if line == ITEM_END
            && let Some((item, first)) = open.pop()
        {
            ranges.push((item, first..=index + 1));
        }
    }
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_of_the_bundle_itself_count() {
        let marked = "//grundy{4\nfn a() {}\n//grundy}\n//grundy{5\nfn b() {}\n//grundy}\n";
        let ir = r#"!1 = !DIFile(filename: "/x/bundle.rs", directory: "")
!2 = !DIFile(filename: "/std/vec.rs", directory: "")
!3 = distinct !DISubprogram(name: "a<{impl#12}::X>", scope: !9, file: !1, line: 2, scopeLine: 2)
!4 = distinct !DISubprogram(name: "push", scope: !9, file: !2, line: 5)
!5 = !DILocation(line: 5, column: 1, scope: !4)"#;
        let evidence = Evidence::read(ir, marked, "bundle.rs");
        assert_eq!(evidence.live, HashSet::from([ItemId(4)]));
        assert_eq!(Vec::from_iter(evidence.instances), ["a<}::X>", "push"]);
    }
}
