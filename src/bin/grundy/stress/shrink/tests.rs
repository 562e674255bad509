use super::*;
use grundy::kit::{Rng, counted, lines, spaced};

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// Shrinks the first generated input that fails. With no validator it goes by likeness.
fn shrunk(
    generate: fn(&mut Rng) -> String,
    is_valid: Option<fn(&str) -> bool>,
    fails: fn(&str) -> bool,
) -> String {
    let samples: Vec<Text> =
        (0..100).map(|seed| Text::new(generate(&mut Rng::new(seed)))).collect();
    let shape = Shape::of(&samples.iter().collect::<Vec<_>>());
    let mut last = samples.iter().find(|it| fails(&it.text)).unwrap().text.clone();
    let validity = if is_valid.is_some() { Validity::Validator } else { Validity::Likeness };
    shrink(Text::new(last.clone()), &shape, validity, &mut |text| {
        let still_fails = is_valid.is_none_or(|is_valid| is_valid(text)) && fails(text);
        if still_fails {
            last = text.to_owned();
        }
        Ok(Attempt { still_fails, cost: 1 })
    })
    .unwrap();
    last
}

fn array(rng: &mut Rng) -> String {
    let values = rng.list(50..=100, 10..=1000);
    format!("{}\n{}\n", values.len(), spaced(values))
}

fn has_twins(text: &str) -> bool {
    let values = &numbers(text)[1..];
    BTreeSet::from_iter(values).len() < values.len()
}

#[test]
fn a_validator_allows_two_equal_numbers() {
    let is_valid = |text: &str| {
        numbers(text)[0] + 1 == numbers(text).len() as u64 && !numbers(text).contains(&0)
    };
    assert_eq!(shrunk(array, Some(is_valid), has_twins), "2\n1 1\n");
}

#[test]
fn without_one_the_generators_ranges_hold() {
    assert_eq!(shrunk(array, None, has_twins), format!("50\n{}\n", spaced([10; 50])));
}

#[test]
fn cases_inside_a_count_keep_both_counts() {
    let cases = |rng: &mut Rng| {
        let count = rng.within(1..=5);
        format!("{count}\n{}", lines((0..count).map(|_| counted(&rng.list(1..=9, 20..=99)))))
    };
    assert_eq!(shrunk(cases, None, |text| numbers(text).contains(&77)), "1\n1 77\n");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid = |rng: &mut Rng| {
        let rows = rng.within(1..=8);
        let columns = rng.within(1..=8);
        let row = |_| (0..columns).map(|_| rng.choose(&['.', '#'])).collect::<String>();
        format!("{rows} {columns}\n{}", lines((0..rows).map(row)))
    };
    assert_eq!(shrunk(grid, None, |text| text.contains("###")), "1 3\n###\n");
}

#[test]
fn a_tree_stays_a_tree() {
    let tree = |rng: &mut Rng| {
        let size = rng.within(2..=20);
        format!(
            "{size}\n{}",
            lines((2..=size).map(|child| spaced([rng.within(1..=child - 1), child])))
        )
    };
    let has_fork =
        |text: &str| numbers(text)[1..].iter().filter(|&&vertex| vertex == 1).count() >= 3;
    assert_eq!(shrunk(tree, None, has_fork), "4\n1 2\n1 3\n1 4\n");
}

#[test]
fn a_length_that_is_not_understood_is_left_alone() {
    let doubled = |rng: &mut Rng| {
        let half = rng.within(1..=20);
        format!("{half}\n{}\n", spaced(rng.list(2 * half..=2 * half, 1..=9)))
    };
    let result = numbers(&shrunk(doubled, None, |text| numbers(text)[1..].contains(&9)));
    assert_eq!(2 * result[0] + 1, result.len() as u64);
}
