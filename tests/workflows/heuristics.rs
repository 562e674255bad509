//! `grundy score`

use crate::support::{Desk, bare_workspace, column, zip};
use serde_json::{Value, json};

const GEN: &str = r#"fn main() {
    std::fs::create_dir_all("in").unwrap();
    for (place, seed) in std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap().lines().enumerate() {
        std::fs::write(format!("in/{:04}.txt", place), format!("{}\n", seed)).unwrap();
    }
}"#;
/// The score is the number printed.
const VIS: &str = r#"fn main() {
    let score = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap().trim().parse().unwrap_or_else(|_| { println!("not a number"); 0 });
    println!("Score = {}", score);
    std::fs::write("vis.html", "a picture").unwrap();
}"#;
const TESTER: &str = r#"fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let child = std::process::Command::new(&words[0]).args(&words[1..]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    eprintln!("Score = 1{}", String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap());
}"#;

fn contest(more: &[(&str, &str)]) -> Desk {
    let desk = bare_workspace();
    desk.write("problems/p/problem.toml", "format = 1\ntime-limit = 1\n");
    let package = "[package]\nname = \"tools\"\nversion = \"1.0.0\"\nedition = \"2018\"\n";
    let files = [
        ("tools/Cargo.toml", package),
        ("tools/seeds.txt", "10\n20\n30\n"),
        ("tools/src/bin/gen.rs", GEN),
        ("tools/src/bin/vis.rs", VIS),
    ];
    zip(&desk, "tools.zip", &[&files, more].concat());
    desk
}

fn score(desk: &Desk, solution: &str, flags: &str, status: i32) -> Value {
    desk.write("problems/p/main.py", solution);
    desk.grundy(&format!("score p --json {flags}")).expect(status, &[]).json()
}

#[test]
fn runs_are_scored_against_the_best_and_kept_with_their_sources() {
    let desk = contest(&[]);
    let first = score(&desk, "print(input())", "--tools tools.zip --minimize", 0);
    assert_eq!(json!([first["total"], first["relative"]]), json!([60, 100.0]));
    assert_eq!(column(&first, "name"), ["0000", "0001", "0002"]);

    let second = score(&desk, "n = int(input())\nprint({10: 20, 20: 'x', 30: 15}[n])", "", 1);
    assert_eq!(column(&second, "verdict"), ["AC", "WA", "AC"]);
    assert_eq!(
        json!([second["total"], second["relative"], second["cases"][0]["best"]]),
        json!([35, 50.0, 10])
    );

    // As a run that was killed would leave it.
    desk.write(
        "problems/p/runs/2/scores.jsonl",
        desk.read("problems/p/runs/2/scores.jsonl") + "{\"name\":\"00",
    );
    assert_eq!(desk.grundy("score p --source best").expect(0, &[]).stdout, "print(input())");
    assert_eq!(score(&desk, "print(60)", "--seeds 30..31", 0)["relative"], 25.0);
    desk.grundy("score p --show 1").expect(0, &["vis.html"]);
    desk.write("problems/p/runs/1/scores.jsonl", "{\"format\":2}\n");
    desk.grundy("score p --runs").expect(2, &["update grundy"]);
}

#[test]
fn the_time_limit_holds_for_a_solution_that_only_waits() {
    let report = score(
        &contest(&[]),
        "import time\ntime.sleep(2)\nprint(1)",
        "--tools tools.zip --seeds 0..1",
        1,
    );
    assert_eq!(column(&report, "verdict"), ["TLE"]);
}

#[test]
fn an_interactive_solution_runs_through_the_tester_and_cannot_state_its_own_score() {
    let desk = contest(&[("tools/src/bin/tester.rs", TESTER)]);
    let report = score(
        &desk,
        "import sys\nprint('Score = 999', file=sys.stderr)\nprint(input())",
        "--tools tools.zip --maximize",
        0,
    );
    assert_eq!(report["total"], 360);
}
