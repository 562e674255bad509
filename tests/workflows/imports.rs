//! `grundy import`, and cases in zip files.

use crate::support::{Desk, Running, column, zip};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

fn task(title: &str, url: &str, batch: usize) -> Value {
    json!({
        "name": title, "group": "Judge - Round 7", "url": url, "memoryLimit": 256, "timeLimit": 1500,
        "tests": [{"input": "1\n", "output": "1\n"}], "batch": {"id": "one", "size": batch},
    })
}

struct Listening(Running, u16);

impl Listening {
    fn start(desk: &Desk, flags: &str) -> Listening {
        let running = Running::start(desk.process(&format!("import --listen --port 0 {flags}")));
        let port = running.wait_for("listening").split([':', ';']).find_map(|it| it.parse().ok());
        Listening(running, port.unwrap())
    }

    fn send(&self, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.1)).unwrap();
        let mut reply = String::new();
        write!(stream, "POST / HTTP/1.1\r\n{headers}\r\n{body}").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn post(&self, headers: &str, task: &Value) -> String {
        self.send(
            &format!("{headers}Content-Length: {}\r\n", task.to_string().len()),
            &task.to_string(),
        )
    }
}

#[test]
fn a_contest_from_the_browser() {
    let desk = Desk::workspace();
    let mut listener = Listening::start(&desk, "--once");
    let at = |letter| {
        task(
            &format!("{letter} - Heaps"),
            &format!("https://atcoder.jp/contests/abc400/tasks/abc400_{letter}"),
            2,
        )
    };
    assert!(listener.post("Origin: https://example.org\r\n", &at("x")).starts_with("HTTP/1.1 403"));
    assert!(listener.send("Content-Length: 99999999999\r\n", "").contains("16 MiB"));
    assert!(listener.post("", &json!([])).starts_with("HTTP/1.1 400"));
    assert!(listener.post("Origin: moz-extension://1\r\n", &at("a")).starts_with("HTTP/1.1 200"));
    listener.0.wait_for("added abc400_a");
    listener.post("", &at("b"));
    listener.0.wait_for("2 of 2");
    assert!(listener.0.0.wait().unwrap().success());
    assert!(!desk.path("problems/abc400_x").exists());
    desk.grundy("show b").expect(0, &["abc400_b", "AtCoder", "1.5 s, 256 MiB"]);
    desk.grundy("test abc400 --command cat").expect(0, &["2 of 2 problems accepted"]);
}

#[test]
fn a_batch_that_stops_short_is_reported() {
    let desk = Desk::workspace();
    let mut listener = Listening::start(&desk, "--once");
    listener.post("", &task("B. Heaps", "https://judge.example/7/B", 7));
    listener.0.wait_for("1 of 7");
    assert_eq!(listener.0.0.wait().unwrap().code(), Some(2));
    desk.grundy("show b").expect(0, &["b-heaps"]);
}

#[test]
fn titles_stay_text() {
    let desk = Desk::workspace();
    let title = "../../取石子 \"\\\n*/ <&> \u{202e} coding: x ??/";
    for (index, lang) in ["rs", "cpp", "py"].into_iter().enumerate() {
        desk.write("a.prob", task(title, &format!("https://judge.example/{index}"), 1).to_string());
        desk.grundy(&format!("import a.prob --lang {lang}")).expect(0, &["added 取石子-coding-x"]);
    }
    desk.grundy("test").expect(1, &["coding-x (WA)", "coding-x-2 (WA)", "coding-x-3 (WA)"]);
    assert_eq!(
        desk.read("problems/取石子-coding-x/problem.toml").parse::<toml::Table>().unwrap()["title"]
            .as_str(),
        Some(title)
    );
}

#[test]
fn importing_again_refreshes_only_what_was_imported() {
    let desk = Desk::workspace();
    let mut prob = task("Local: a", "/home/a.py", 1);
    prob["srcPath"] = "/elsewhere/a.py".into();
    prob["tests"] = json!([{"input": "1", "output": "1"}, {"input": "2", "output": "2"}]);
    desk.write("old/a.py", "print(input())");
    desk.write("old/.cph/.a.py_0.prob", prob.to_string());
    desk.grundy("import old").expect(0, &["added local-a", "main.py"]);
    assert_eq!(desk.judge("local-a")["verdict"], "AC");

    desk.write("problems/local-a/main.py", "print(3)");
    desk.write("testdata/local-a/sample-1.ans", "mine");
    prob["tests"] = json!([{"input": "3", "output": "3"}]);
    desk.write("old/.cph/.a.py_0.prob", prob.to_string());
    desk.grundy("import old").expect(0, &["refreshed", "sample-1.ans.bak"]);
    assert_eq!(column(&desk.judge("local-a"), "verdict"), ["AC"]);
    assert_eq!(desk.read("problems/local-a/main.py"), "print(3)");
    assert_eq!(desk.read("testdata/local-a/sample-1.ans.bak"), "mine");
}

#[test]
fn a_zip_is_read_in_place_and_stays_inside() {
    let desk = Desk::workspace();
    zip(&desk, "tests 1.zip", &[("1.in", "1"), ("1.out", "1"), ("__MACOSX/._1.in", "")]);
    assert_eq!(column(&desk.judge("--command cat --cases 'tests 1.zip'"), "name"), ["1"]);
    desk.grundy("import 'tests 1.zip'").expect(0, &["added tests-1"]);
    for name in ["../2.in", "/2.in", "a\\..\\..\\2.in"] {
        zip(&desk, "bad.zip", &[("1.in", ""), ("1.out", ""), (name, "")]);
        desk.grundy("import bad.zip").expect(2, &["leads outside"]);
    }
    assert!(!desk.path("problems/bad").exists());
}

#[test]
fn different_problems_never_share_an_identity() {
    let desk = Desk::workspace();
    for (day, answer) in [("day1", "1"), ("day2", "2")] {
        desk.write_all(&[(&format!("{day}/A/1.in"), "1"), (&format!("{day}/A/1.out"), answer)]);
        desk.grundy(&format!("import {day}/A")).expect(0, &[&format!("added {day}_a")]);
        zip(&desk, "tests.zip", &[("1.in", "1"), ("1.out", answer)]);
        desk.grundy("import tests.zip").expect(0, &["added tests"]);
        desk.write(
            "a.json",
            task("A", &format!("https://cses.fi/10{answer}/task/A"), 1).to_string(),
        );
        desk.grundy("import a.json").expect(0, &["added cses10"]);
    }
    desk.grundy("import day1/A").expect(0, &["refreshed day1_a "]);
    desk.grundy("test --command cat day1_a day2_a tests tests-2")
        .expect(1, &["not accepted: day2_a (WA), tests-2 (WA)"]);
}

#[test]
fn a_set_adds_each_problem_and_groups_stay_one() {
    let desk = Desk::workspace();
    for folder in ["set/1068", "set/nim", "one/subtask1", "one/subtask2"] {
        desk.write_all(&[(&format!("{folder}/1.in"), "1"), (&format!("{folder}/1.out"), "1")]);
    }
    zip(&desk, "set/stairs.zip", &[("1.in", "1"), ("1.out", "1")]);
    desk.grundy("import set").expect(0, &["added 1068", "added nim", "added stairs", "3 of 3"]);
    desk.grundy("import set").expect(0, &["refreshed 1068", "refreshed nim", "refreshed stairs"]);
    desk.grundy("import one").expect(0, &["added one (one): 2 cases"]);
}

#[test]
fn named_files_and_transcripts_come_from_the_browser() {
    let desk = Desk::workspace();
    let mut files = task("Files", "https://judge.example/1", 1);
    files["input"] = json!({"type": "file", "fileName": "f.in"});
    desk.write("a.json", files.to_string());
    desk.grundy("import a.json").expect(0, &[]);
    assert!(desk.read("problems/files/problem.toml").contains("input-file = \"f.in\""));

    let mut talk = task("Talk", "https://judge.example/2", 1);
    talk["interactive"] = true.into();
    talk["tests"] = json!([{"input": "9\n\nyes\n", "output": "\n? 4\n\n! 4\n"}]);
    desk.write("a.json", talk.to_string());
    desk.grundy("import a.json").expect(0, &["0 cases"]);
    desk.grundy("show talk").expect(0, &["<9\n>? 4\n<yes\n>! 4"]);
    desk.grundy("test talk --copy")
        .expect(2, &["grundy add interactor", "grundy bundle talk --copy"]);
}
