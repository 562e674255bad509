//! Conditions on a whole list: a keyword proposes one, and the samples must agree.

use super::sheet::Sheet;
use super::statement::{Part, Sentence};
use super::tokens;
use crate::input::expr::Id;

const DISTINCT: &str = "distinct|different|unique|no two|at most once|more than once|no duplicate|no duplicates|coincide";
const PERMUTATION: &str = "permutation|permutations|exactly once";
const TUPLES: &str = "points|pairs|pair|positions|coordinates|cells|segments|point|location|locations|position|cell|squares|edges";
const NO_LOOPS: &str = "simple|loops|loop|itself|distinct|different";
const NO_REPEATS: &str = "simple|multiple edges|multi - edges|multiedges|parallel edges|duplicate edges|double edges|repeated edges|at most one|\
    more than one|at most once|more than once|multiple roads|no two edges|no two roads|same pair";
const CONNECTED: &str = "connected graph|is connected|connected undirected|connected simple|connected weighted|and connected|connected and|connected ,|\
    any other|every other|from any|reachable|any two towns|any two cities|between any two|between every two|between any pair of cities using";
const ALLOWED: &str =
    "may|can be|might|possibly|not necessarily|allowed|not guaranteed|can contain|can have";
const ORDERS: [(&str, &[&str]); 4] = [
    ("non - decreasing|nondecreasing", &["sorted"]),
    ("non - increasing|nonincreasing", &["nonincreasing"]),
    ("increasing|ascending|sorted|chronological", &["increasing", "sorted"]),
    ("decreasing|descending", &["decreasing", "nonincreasing"]),
];

pub fn read(sheet: &mut Sheet) {
    for id in 1..sheet.names.len() {
        read_graph(sheet, id - 1, id);
    }
    for (index, sentence) in sheet.sentences.iter().enumerate() {
        let may_describe = sentence.is_binding()
            || sentence.part == Part::Legend && sentence.says("given|has|have");
        if !may_describe || sentence.says(ALLOWED) && !sentence.says("assume") {
            continue;
        }
        if sentence.says(PERMUTATION) {
            for id in subjects(sheet, index, PERMUTATION) {
                sheet.add_from(index, &format!("permutation {}", sheet.names[id]));
            }
        }
        if !sentence.is_binding() {
            continue;
        }
        read_distinct(sheet, index);
        if let Some((words, orders)) = ORDERS.iter().find(|(words, _)| sentence.says(words)) {
            for id in subjects(sheet, index, words) {
                let is_strict = sentence.says("strictly|distinct")
                    || sentence.says("increasing|decreasing") && !sentence.says("non");
                let orders = &orders[if is_strict { 0 } else { orders.len() - 1 }..];
                orders
                    .iter()
                    .any(|order| sheet.add_from(index, &format!("{order} {}", sheet.names[id])));
            }
        }
        read_parity(sheet, index);
    }
}

/// The lists that a sentence speaks of with these words. Only the legend may mean any of them.
fn subjects(sheet: &Sheet, index: usize, words: &str) -> Vec<Id> {
    let sentence = &sheet.sentences[index];
    let depth = usize::from(sheet.observed.loose.tests().is_some());
    let is_list =
        |id: Id| sheet.depth(id) > depth && (words == DISTINCT || !sheet.words.contains(&id));
    let mut named = sheet.named_in(&sentence.tokens);
    named.retain(|&id| is_list(id) && !sheet.counters().contains(&id));
    if !named.is_empty() {
        return named;
    }
    if sentence.part == Part::Legend {
        return sheet.ids().filter(|&id| is_list(id) && words != DISTINCT).collect();
    }
    sheet.latest(index, usize::MAX, is_list)
}

fn read_distinct(sheet: &mut Sheet, index: usize) {
    let sentence = &sheet.sentences[index];
    let is_of_other_things =
        sentence.says("no two") && !sentence.says("same|equal|coincide|identical|share");
    if !sentence.says(DISTINCT)
        || is_of_other_things
        || sentence.says("number of distinct|number of different|not all|necessarily")
        || sentence.says("unique") && sentence.says("solution|answer")
    {
        return;
    }
    let ids = subjects(sheet, index, DISTINCT);
    let names: Vec<String> = ids.iter().map(|&id| sheet.names[id].clone()).collect();
    if let [first, second, ..] = &names[..] {
        let variables = &sheet.observed.loose.variables;
        if variables[ids[0]].scope == variables[ids[1]].scope {
            let is_of_one_line =
                sentence.says("two distinct|two different") && !sentence.says("no two");
            if is_of_one_line {
                sheet.add_from(index, &format!("{first} != {second}"));
            } else if sentence.says(TUPLES) || sentence.text.contains('(') {
                let is_point = names.len() == 3
                    && first.starts_with(['x', 'X'])
                    && !names[2].starts_with(['z', 'Z']);
                sheet.add_from(
                    index,
                    &format!(
                        "distinct ({})",
                        names[..if is_point { 2 } else { names.len() }].join(", ")
                    ),
                );
            }
            return;
        }
    }
    for id in ids {
        sheet.add_from(index, &format!("distinct {}", sheet.names[id]));
    }
}

fn read_parity(sheet: &mut Sheet, index: usize) {
    let tokens = &sheet.sentences[index].tokens;
    for word in ["even", "odd"] {
        let mut ids = Vec::new();
        for (start, _) in
            tokens::find(tokens, &format!("is {word}|is an {word}|are {word}|is always {word}"))
        {
            let is_condition = tokens[..start].iter().any(|it| it.is("if"));
            ids.extend(
                sheet
                    .named_in(&tokens[start.saturating_sub(1)..start])
                    .into_iter()
                    .filter(|_| !is_condition),
            );
        }
        for (_, end) in
            tokens::find(tokens, &format!("{word} integer|{word} number|{word} positive integer"))
        {
            ids.extend(sheet.named_in(&tokens[end..(end + 1).min(tokens.len())]));
        }
        for id in ids {
            sheet.add_from(index, &format!("{word} {}", sheet.names[id]));
        }
    }
}

/// If two neighbours in a loop can be the ends of edges, what the statement says of their graph.
fn read_graph(sheet: &mut Sheet, from: Id, to: Id) {
    let variables = &sheet.observed.loose.variables;
    let depth = usize::from(sheet.observed.loose.tests().is_some());
    let is_pair = variables[from].scope == variables[to].scope && sheet.depth(from) > depth;
    let has_graph = sheet
        .text()
        .lines()
        .any(|line| line.contains(" (") && line.ends_with(')') && !line.contains(['<', '=']));
    let is_first_of_line = from == 0
        || variables[from - 1].scope != variables[from].scope
        || sheet.ranges()[from] == sheet.ranges()[to];
    if !is_pair || !is_first_of_line || sheet.words.contains(&from) || sheet.words.contains(&to) {
        return;
    }
    let ends = format!("({}, {})", sheet.names[from], sheet.names[to]);
    let saying = |words: &str| -> Vec<usize> {
        let is_promise = |it: &Sentence| {
            (it.is_binding() || it.part == Part::Legend)
                && it.says(words)
                && (!it.says(ALLOWED) || words == CONNECTED && !it.says("not"))
        };
        (0..sheet.sentences.len()).filter(|&index| is_promise(&sheet.sentences[index])).collect()
    };
    let is_one_short = variables[from]
        .series()
        .and_then(|series| sheet.observed.loose.count_of(series))
        .is_some_and(|count| sheet.observed.loose.written(count).ends_with(" - 1"));
    let of_tree =
        [saying("tree|trees"), saying(CONNECTED), saying("edge|edges|road|roads")].concat();
    if is_one_short && !of_tree.is_empty() && sheet.admits(&format!("tree {ends}")) {
        sheet.add(&format!("tree {ends}"));
        sheet.used.extend(of_tree);
        return;
    }
    if has_graph
        || saying("graph|edge|edges|road|roads|bridge|bridges|vertices|friends|flights|connects|connecting").is_empty()
    {
        return;
    }
    let has_no_loops = !saying(NO_LOOPS).is_empty()
        || !sheet.admits(&format!("{} = {}", sheet.names[from], sheet.names[to]))
            && sheet.text().contains(&format!("{} != {}", sheet.names[from], sheet.names[to]));
    let is_directed = !saying("directed|one - way|unidirectional").is_empty();
    let mut proposals = vec![
        ("connected", saying(CONNECTED)),
        ("acyclic", saying("acyclic|dag|no cycles|not contain cycles")),
        ("forest", saying("forest")),
    ];
    let mut repeats = saying(NO_REPEATS);
    repeats.retain(|&index| {
        sheet.sentences[index].is_binding() || sheet.sentences[index].says("graph|road|edge|edges")
    });
    repeats.retain(|&index| {
        !sheet.sentences[index].says("simple path|simple cycle|simple paths|simple cycles")
    });
    if has_no_loops && !is_directed {
        proposals.insert(0, ("simple", repeats));
    } else if !repeats.is_empty() && sheet.add(&format!("distinct {ends}")) {
        sheet.used.extend(repeats);
    }
    proposals.retain(|(word, sentences)| {
        !sentences.is_empty() && sheet.admits(&format!("{word} {ends}"))
    });
    let words: Vec<&str> = proposals.iter().map(|(word, _)| *word).collect();
    let condition = format!("{} {ends}", words.join(" "));
    // The legend may speak of what is asked, and not of what is given.
    let is_told = |&index: &usize| {
        sheet.sentences[index].is_binding() || sheet.sentences[index].says("given|graph")
    };
    let is_guess = proposals
        .iter()
        .any(|(word, sentences)| *word == "connected" && !sentences.iter().any(is_told));
    if words.is_empty() {
        return;
    }
    let is_kept = if is_guess { sheet.guess(&condition) } else { sheet.add(&condition) };
    if is_kept {
        sheet.used.extend(proposals.into_iter().flat_map(|(_, sentences)| sentences));
    }
}
