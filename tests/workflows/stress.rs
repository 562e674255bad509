//! `grundy stress`

use crate::support::Desk;
use rstest::rstest;

/// A solution that counts equal numbers once.
fn twins() -> Desk {
    let read = "let text = std::io::read_to_string(std::io::stdin()).unwrap(); let numbers: Vec<u64> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();";
    let desk = Desk::new();
    for (name, body) in [
        ("brute", "println!(\"{}\", numbers.len() - 1);"),
        ("wrong", "println!(\"{}\", std::collections::BTreeSet::from_iter(&numbers[1..]).len());"),
        ("validate", "assert!(numbers[0] as usize == numbers.len() - 1 && !numbers.contains(&0));"),
    ] {
        desk.write(&format!("{name}.rs"), format!("fn main() {{ {read} {body} }}"));
    }
    let generator = "import sys\nseed = int(sys.argv[1])\nn = 50 + seed\nprint(n)\nprint(*(1 + (33 if i == 9 and seed > 5 else i) * 7919 % 1000 for i in range(n)))";
    desk.write("generate.py", generator);
    desk
}

const TWINS: &str = "stress --solution wrong.rs --generator generate.py --brute brute.rs";

#[test]
fn shrinks_to_two_equal_numbers_at_any_number_of_jobs() {
    let desk = twins();
    let run = |flags: &str| {
        desk.grundy(&format!("{TWINS} --validator validate.rs --json {flags}"))
            .expect(1, &[])
            .json()
    };
    let found = run("--jobs 1");
    assert_eq!(
        ["input", "expected", "output"].map(|it| &found["failure"][it]),
        ["2\n1 1\n", "2\n", "1\n"]
    );
    assert_eq!(found["failure"]["valid"], true);
    let unshrunk = run("--jobs 5 --no-shrink");
    assert_eq!(unshrunk["failure"]["input"], found["failure"]["original"]);
    let replay = unshrunk["failure"]["replay"].as_str().unwrap().strip_prefix("grundy ").unwrap();
    assert_eq!(desk.grundy(replay).json()["failure"], unshrunk["failure"]);
}

#[test]
fn a_guess_is_shown_and_only_the_original_is_saved() {
    let desk = twins();
    desk.grundy("init .").expect(0, &[]);
    desk.grundy("new p").expect(0, &[]);
    let failure = desk.grundy(&format!("{TWINS} p --json")).expect(1, &[]).json()["failure"].take();
    assert_eq!(failure["valid"], false);
    assert_ne!(failure["input"], failure["original"]);
    assert_eq!(failure["original"], desk.read("testdata/p/stress-1.in"));

    let shrink = "stress p --from-case stress-1 --solution wrong.rs --brute brute.rs --validator validate.rs";
    desk.grundy(shrink).expect(1, &["--case stress-2"]);
    assert_eq!(desk.read("testdata/p/stress-2.in"), "2\n1 1\n");
}

#[test]
fn a_connected_graph_stays_connected_and_a_checker_alone_decides() {
    let generator = r#"fn main() {
    let mut rng = grundy::kit::Rng::from_args();
    let [n, m] = [rng.within(2..=30), rng.within(1..=60)];
    let edges = rng.connected_graph(n, m);
    println!("{n} {}", edges.len());
    for (a, b) in edges { println!("{a} {b} {}", rng.within(1..=1000)); }
}"#;
    // It rejects every graph that has a cycle.
    let checker = r#"fn main() {
    grundy::kit::check(|input, _, answer| {
        let (n, m): (u64, u64) = input.read();
        assert!(answer.is_at_end());
        if m < n { Ok(()) } else { Err("a cycle".into()) }
    });
}"#;
    let desk = Desk::with(&[("gen.rs", generator), ("checker.rs", checker)]);
    let found = desk
        .grundy("stress --command true --generator gen.rs --checker checker.rs --json")
        .expect(1, &[])
        .json();
    assert_eq!(found["failure"]["valid"], true);
    let input = found["failure"]["input"].as_str().unwrap();
    assert!(input.starts_with("3 3\n") && input.len() == 22, "{input}");
}

#[rstest]
#[case("--generator false --brute cat", "with seed 0: the generator exited with status 1")]
#[case("--generator echo --brute false", "with seed 0: the brute force exited")]
#[case("--generator echo --brute cat --validator false", "the validator rejected")]
#[case("--generator echo", "--brute")]
fn a_helpers_failure_is_not_the_solutions(#[case] flags: &str, #[case] message: &str) {
    Desk::new().grundy(&format!("stress --command cat {flags}")).expect(2, &[message]);
}

#[test]
fn a_right_solution_passes() {
    let said = Desk::new().grundy("stress bash-game --runs 30 --json").expect(0, &[]);
    assert!(said.json()["runs"] == 30 && said.json()["failure"].is_null());
}

#[test]
fn a_failure_is_saved_once() {
    let desk = Desk::workspace();
    desk.grundy("practice bash-game").expect(0, &[]);
    for _ in 0..2 {
        desk.grundy("stress bash-game").expect(1, &["--case stress-1", "--seed 0 --runs 1"]);
    }
    assert_eq!(desk.read("testdata/bash-game/stress-1.in"), "1\n1 1\n");
    assert_eq!(desk.judge("bash-game --case stress-1")["verdict"], "WA");
}

#[test]
fn it_has_the_notes_of_every_other_run() {
    let desk = Desk::workspace();
    desk.write_all(&[
        ("problems/p/problem.toml", "format = 1\nmemory-limit = 9\nunsupported = [\"no grader\"]"),
        ("problems/p/main.py", "print(input())"),
    ]);
    let notes = ["unlike at its judge: no grader", "raised from 9 MiB"];
    for (brute, status) in [("cat", 0), ("true", 1)] {
        for json in ["", "--json"] {
            let flags = format!("--generator echo --brute {brute} --runs 1 --no-shrink {json}");
            desk.grundy(&format!("stress p {flags}")).expect(status, &notes);
        }
    }
}
