//! The manual shows what the product prints.

use crate::support::{Desk, ROOT};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/docs/{name}")).unwrap()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks: Vec<_> =
        fenced.filter_map(|it| it.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_course_quotes_the_explorer() {
    for block in blocks(&page("course.md"), "console") {
        let (command, printed) = block.strip_prefix("$ grundy ").unwrap().split_once('\n').unwrap();
        assert_eq!(Desk::new().grundy(command).expect(0, &[]).stdout, printed);
    }
}

#[test]
fn the_course_has_every_problem_in_order() {
    let course = page("course.md");
    let listed = Desk::new().grundy("list --json").json();
    let taught = course.split("../problems/").skip(1).map(|link| link.split('/').next().unwrap());
    let names =
        listed["problems"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    assert_eq!(taught.collect::<Vec<_>>(), names.collect::<Vec<_>>());
}

#[test]
fn a_game_of_ones_own_prints_its_table() {
    let page = page("games.md");
    let said = Desk::with(&[("a.rs", blocks(&page, "rust")[0])]).grundy("run --solution a.rs");
    assert_eq!(said.expect(0, &[]).stdout, blocks(&page, "text")[0]);
}

#[test]
fn the_courses_program_leads_to_its_formula() {
    let course = page("course.md");
    let desk = Desk::with(&[("half.rs", blocks(&course, "rust")[0])]);
    desk.write("table", desk.grundy("run --solution half.rs").expect(0, &[]).stdout);
    desk.grundy("game guess table").expect(0, &["⌊odd_part(n + 1) / 2⌋"]);
}
