/// The least non-negative integer missing from `values`, in O(values).
///
/// ```
/// assert_eq!(grundy::games::mex([3, 0, 1, 0]), 2);
/// ```
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: Vec<u64> = values.into_iter().collect();
    // The answer is at most their number.
    let mut seen = vec![false; values.len()];
    for value in values {
        if value < seen.len() as u64 {
            seen[value as usize] = true;
        }
    }
    seen.iter().take_while(|&&is_seen| is_seen).count() as u64
}
