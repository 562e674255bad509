//! Macros that are passed to another by name, as in `convert_args!(hashmap!(..))` or `each!(define)`.
//!
//! Such a name cannot become a path, as other calls of a library's macros do, so it is imported.

use super::names::{Names, Scope};
use super::syntax::mentions::{Mentions, Path};

/// Whether the path calls a macro that may call one of its arguments.
pub fn takes_one(names: &Names, scope: Scope, path: &Path) -> bool {
    if !path.is_macro_call || names.macros_that_call_back.is_empty() {
        return false;
    }
    let called = names.resolve(scope, path).items();
    let mut involved = called.into_iter().flat_map(|item| names.with_macros(item));
    involved.any(|item| names.macros_that_call_back.contains(&item))
}

/// The names that may be passed in this way, each as a call.
pub fn among(names: &Names, scope: Scope, mentions: &Mentions) -> Vec<Path> {
    let mut calls = Vec::new();
    if mentions.paths.iter().any(|path| takes_one(names, scope, path)) {
        for path in mentions.paths.iter().filter(|path| path.segments.len() == 1) {
            calls.push(Path { is_macro_call: true, ..path.clone() });
        }
    }
    calls
}
