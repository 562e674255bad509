//! What can be done to a list. Each is a function of [`functions`](super::functions), by its name.

use super::functions::{self, Int};

/// In `words`, `{}` stands for the list.
pub struct Operation<F> {
    pub name: &'static str,
    pub words: &'static str,
    pub cost: u32,
    pub apply: F,
}

pub type Reducer = Operation<fn(&[Int]) -> Int>;
pub type View = Operation<fn(&[Int]) -> Vec<Int>>;
/// In its words, `{k}` stands for the parameter.
pub type Cut = Operation<fn(&[Int], Int) -> Option<Vec<Int>>>;

macro_rules! operations {
    ($($name:ident, $cost:literal, $words:literal;)*) => {
        &[$(Operation { name: stringify!($name), words: $words, cost: $cost, apply: functions::$name }),*]
    };
}

pub static REDUCERS: &[Reducer] = operations! {
    length_of, 1, "the length of {}";
    sum_of, 1, "the sum of {}";
    xor_of, 1, "the xor of {}";
    least_of, 1, "the least of {}";
    greatest_of, 1, "the greatest of {}";
    first_of, 1, "the first of {}";
    last_of, 2, "the last of {}";
    alternating_sum_of, 2, "the alternating sum of {}";
    leading_nonzero_of, 2, "the number of entries before the first 0 in {}";
    mex_of, 2, "the mex of {}";
    gcd_of, 3, "the gcd of {}";
    or_of, 3, "the bitwise or of {}";
    middle_of, 3, "the middle entry of {}";
    place_of_least, 3, "the first place of the least in {}";
    place_of_greatest, 3, "the first place of the greatest in {}";
    mismatches_of, 3, "the number of mirrored pairs that differ in {}";
    inversions_of, 4, "the number of inversions in {}";
    best_stretch_of, 4, "the greatest sum of a stretch of {}";
    top_bit_count_of, 4, "the number of entries with the top bit of the xor in {}";
};

pub static VIEWS: &[View] = operations! {
    ascending, 1, "{} sorted";
    descending, 1, "{} sorted downwards";
    differences, 1, "the steps between neighbours in {}";
    odd_places, 1, "the 1st, 3rd, ... of {}";
    even_places, 1, "the 2nd, 4th, ... of {}";
    without_first, 1, "{} without its first";
    different, 1, "the different values in {}";
    frequencies, 1, "the frequencies of the values in {}";
    backwards, 2, "{} reversed";
    without_last, 2, "{} without its last";
    rises, 2, "the steps from 0 through {}";
    run_lengths, 2, "the lengths of the runs in {}";
    nonzero_runs, 1, "the lengths of the stretches with no 0 in {}";
    above_least, 2, "{} less its least";
    less_places, 2, "{} less the places 1, 2, ...";
    running_sums, 2, "the running sums of {}";
    run_values, 3, "{} with each run as one";
    neighbour_minima, 3, "the lesser of each two neighbours in {}";
    neighbour_maxima, 3, "the greater of each two neighbours in {}";
};

pub static CUTS: &[Cut] = &[
    Operation {
        name: "taken",
        words: "the first {k} of {}",
        cost: 1,
        apply: |list, count| Some(functions::taken(list, count)),
    },
    Operation {
        name: "skipped",
        words: "{} without its first {k}",
        cost: 2,
        apply: |list, count| Some(functions::skipped(list, count)),
    },
];

pub static TREE_REDUCERS: &[Reducer] = operations! {
    leaves_of, 1, "the number of leaves of {}";
    diameter_of, 1, "the diameter of {}";
};

pub static TREE_VIEWS: &[View] = operations! {
    degrees, 0, "the degrees in {}";
    depths, 1, "the depths in {}";
    leaf_depths, 1, "the depths of the leaves in {}";
};

pub static TREE_CUTS: &[Cut] = &[Operation {
    name: "distances_from",
    words: "the distances from the vertex {k} in {}",
    cost: 1,
    apply: |ends, start| {
        (1..=ends.len() as Int / 2 + 1)
            .contains(&start)
            .then(|| functions::distances_from(ends, start))
    },
}];
