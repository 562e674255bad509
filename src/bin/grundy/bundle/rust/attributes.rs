//! What becomes of attributes in a bundle. Those that go are settled, or only speak to tools.

use super::edits::{Edits, replace};
use super::names::Names;
use super::syntax::{CrateId, File, ModuleId, Tree};
use std::ops::Range;

/// What `#[fastout]` means. A stand-in cannot be an attribute, so this opens the function's body.
const FAST_OUTPUT: &str = "{ #[allow(unused_mut)] let mut __out = ::std::io::BufWriter::new(::std::io::stdout().lock()); \
    #[allow(unused_macros)] macro_rules! print { ($($text:tt)*) => { ::std::io::Write::write_fmt(&mut __out, format_args!($($text)*)).unwrap() } } \
    #[allow(unused_macros)] macro_rules! println { ($($text:tt)*) => {{ use ::std::io::Write; writeln!(__out, $($text)*).unwrap() }} }";
/// Attributes that mean nothing in a bundle.
const FOR_TOOLS: [&str; 4] = ["doc", "path", "clippy", "rustfmt"];
/// Attributes that mean nothing in a library whose warnings are off.
const FOR_WARNINGS: [&str; 7] =
    ["must_use", "deprecated", "allow", "expect", "warn", "deny", "forbid"];

/// What an exported macro is called at the root of the bundle, where they all meet.
pub fn exported_name(tree: &Tree, krate: CrateId, name: &str) -> String {
    format!("__{}_{name}", tree[krate].name)
}

/// Those of one module, in one of its files.
pub struct Attributes<'a> {
    pub names: &'a Names<'a>,
    pub module: ModuleId,
    pub file: &'a File,
}

impl Attributes<'_> {
    /// Of the one whose `#` is this token.
    pub fn edit(&self, hash: usize, edits: &mut Edits) {
        let tree = self.names.tree;
        let krate = tree[self.module].krate;
        let file = self.file;
        let open = hash + 1 + usize::from(file.word(hash + 1) == "!");
        if file.word(open) != "[" {
            return;
        }
        let end = file.after(open);
        let name = file.word(open + 1);
        // In a macro's pattern, or with a part that the macro supplies.
        let has_variable = (open..end).any(|index| file.word(index) == "$");
        let mut holds = Some(true);
        let mut last = end - 2;
        if matches!(name, "cfg" | "cfg_attr") {
            let arguments = open + 3..end - 2;
            let comma = file
                .siblings(arguments.start)
                .find(|&at| at >= arguments.end || file.word(at) == ",");
            holds = tree[krate]
                .unit
                .conditions
                .hold_text(file.text_of(arguments.start..comma.unwrap_or(arguments.end)));
            last = end - 3;
        }

        if name == "macro_export" && krate != Tree::SOLUTION {
            if let Some(keyword) =
                file.siblings(end).find(|&index| file.word(index) == "macro_rules")
            {
                let new_name = exported_name(tree, krate, file.word(keyword + 2));
                replace(edits, keyword + 2..keyword + 3, new_name);
            }
            return replace(edits, hash..end, "#[macro_export]");
        }
        match self.names.stand_in_attribute(self.module, file.word(last)) {
            Some("fastout") => {
                let body = file.siblings(end).find(|&index| file.word(index) == "{");
                if let Some(body) = body.filter(|_| holds == Some(true)) {
                    replace(edits, body..body + 1, FAST_OUTPUT);
                }
                return replace(edits, hash..end, "");
            }
            Some(_) => return self.call_derive_readable(hash..end, edits),
            None => {}
        }
        let is_settled =
            name == "cfg" && holds == Some(true) || name == "cfg_attr" && holds == Some(false);
        let is_idle = !tree.is_in_entry_file(self.module)
            && (is_settled || FOR_WARNINGS.contains(&name) && !self.is_lint_for_errors(open..end));
        if !has_variable && (is_idle || FOR_TOOLS.contains(&name)) {
            replace(edits, hash..end, "");
        }
    }

    /// `allow(warnings)` does not cover the lints that are errors by default.
    fn is_lint_for_errors(&self, tokens: Range<usize>) -> bool {
        let for_errors = [
            "overflowing_literals",
            "arithmetic_overflow",
            "unconditional_panic",
            "static_mut_refs",
        ];
        tokens.into_iter().any(|index| for_errors.contains(&self.file.word(index)))
    }

    /// Makes the struct with this attribute the argument of the stand-in's macro.
    fn call_derive_readable(&self, attribute: Range<usize>, edits: &mut Edits) {
        let file = self.file;
        let mut first = attribute.start;
        while file.word(first.wrapping_sub(1)) == "]" {
            first = (0..first)
                .rfind(|&at| file.word(at) == "#" && file.after(at + 1) == first)
                .unwrap_or(0);
        }
        let Some(end) = file.siblings(attribute.end).find(|&at| matches!(file.word(at), "{" | ";"))
        else {
            return;
        };
        let last = file.after(end) - 1;
        let call = "crate::proconio::derive_readable! {";
        replace(edits, attribute.clone(), "");
        if first == attribute.start {
            replace(edits, attribute, call);
        } else {
            replace(edits, first..first + 1, format!("{call} #"));
        }
        replace(edits, last..last + 1, format!("{} }}", file.word(last)));
    }
}
