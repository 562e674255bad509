use std::fmt::Display;

/// The items, each on a line of its own.
///
/// ```
/// assert_eq!(grundy::kit::lines(["Yes", "No"]), "Yes\nNo\n");
/// ```
pub fn lines(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}

/// The items, with one space between them.
///
/// ```
/// assert_eq!(grundy::kit::spaced([7, 9]), "7 9");
/// ```
pub fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// The number of values, then the values, with one space between all of them.
///
/// ```
/// assert_eq!(grundy::kit::counted(&[7, 9]), "2 7 9");
/// ```
pub fn counted(values: &[u64]) -> String {
    spaced([values.len() as u64].iter().chain(values))
}
