//! `grundy import`, and cases in zip files.

use crate::{Desk, Running, column};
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
        let (mut stream, mut reply) =
            (TcpStream::connect(("127.0.0.1", self.1)).unwrap(), String::new());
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

fn zip(desk: &Desk, name: &str, entries: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path(name)).unwrap());
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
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
        desk.grundy(&format!("import a.prob --lang {lang}")).expect(0, &["added coding-x"]);
    }
    desk.grundy("test").expect(1, &["coding-x (WA), coding-x-2 (WA), coding-x-3 (WA)"]);
    assert_eq!(
        desk.read("problems/coding-x/problem.toml").parse::<toml::Table>().unwrap()["title"]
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
fn a_legacy_kattis_package_keeps_its_rules() {
    let desk = Desk::workspace();
    zip(
        &desk,
        "near.kpp",
        &[
            (
                "near/problem.yaml",
                "name: Near\nvalidator_flags: float_tolerance 1e-6\nlimits:\n  memory: 99\n",
            ),
            ("near/.timelimit", "2.5\n"),
            ("near/data/sample/1.in", "YES 200.0000001"),
            ("near/data/sample/1.ans", "yes 200"),
            ("near/data/secret/exact/testdata.yaml", "output_validator_flags: case_sensitive"),
            ("near/data/secret/exact/1.in", "YES"),
            ("near/data/secret/exact/1.ans", "yes"),
            ("near/data/secret/whole.in", "2000000001"),
            ("near/data/secret/whole.ans", "2000000000"),
            ("near/data/invalid_input/1.in", ""),
        ],
    );
    desk.grundy("import near.kpp").expect(0, &["added near (Near): 3 cases"]);
    desk.grundy("show near").expect(0, &["2.5 s, 99 MiB"]);
    assert_eq!(column(&desk.judge("near --command cat"), "verdict"), ["AC", "WA", "AC"]);
}

#[test]
fn a_new_kattis_package_brings_its_validator() {
    let desk = Desk::workspace();
    let run = "#!/bin/sh\n[ -f $(dirname $0)/built ] && grep -q $4 && exit 42; exit 43";
    for (name, text) in [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nname: {sv: Ord, en: Word}\nlimits: {time_limit: 3}",
        ),
        ("output_validator/build", "#!/bin/sh\ntouch built"),
        ("output_validator/run", run),
        ("data/secret/test_group.yaml", "output_validator_args: [a]"),
        ("data/secret/2.yaml", "output_validator_args: [b]"),
    ] {
        desk.write(&format!("word/{name}"), text);
    }
    for name in ["1.in", "1.ans", "2.in", "2.ans"] {
        desk.write(&format!("word/data/secret/{name}"), "");
    }
    desk.grundy("import word").expect(0, &["(Word)"]);
    std::fs::remove_dir_all(desk.path("word")).unwrap();
    assert_eq!(column(&desk.judge("word --command 'echo a'"), "verdict"), ["AC", "WA"]);
}

#[test]
fn a_cargo_compete_package_brings_its_solutions() {
    let desk = Desk::workspace();
    let manifest = r#"
        package.name = "abc1"
        [package.metadata.cargo-compete.bin]
        abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_1" }
        abc1-b = { alias = "b", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_2" }
        [dependencies]
        maplit = "=1.0.2"
    "#;
    let cases =
        "timelimit: 2s 500ms\ncases:\n  - name: sample1\n    in: |\n      1\n    out: |\n      1\n";
    let more = "extend:\n  - {type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt}";
    for (name, text) in [
        ("Cargo.toml", manifest),
        ("src/bin/a.rs", "fn main() { println!(\"{}.001\", maplit::btreeset![1].len()) }"),
        (
            "testcases/a.yml",
            &format!("{cases}match:\n  Float: {{relative_error: ~, absolute_error: 1e-2}}\n{more}"),
        ),
        ("testcases/a/in/x.txt", ""),
        ("testcases/a/out/x.txt", "2"),
        (
            "testcases/b.yml",
            &format!("{cases}match:\n  Checker: {{cmd: 'grep -q 5 \"$ACTUAL_OUTPUT\"'}}"),
        ),
    ] {
        desk.write(&format!("old/{name}"), text);
    }
    desk.grundy("import old").expect(0, &["2 of 2"]);
    assert!(desk.read("Cargo.toml").contains("maplit"));
    assert_eq!(column(&desk.judge("a"), "verdict"), ["AC", "WA"]);
    assert_eq!(desk.judge("b --command 'echo 5'")["verdict"], "AC");
    assert_eq!(desk.judge("b --command cat")["verdict"], "WA");
}

#[test]
fn a_polygon_package_brings_its_checker() {
    let desk = Desk::workspace();
    let xml = r#"<problem short-name="sum"><names><name value="Sum"/></names><judging><testset>
        <time-limit>500</time-limit><memory-limit>67108864</memory-limit><tests><test sample="true"/></tests>
        </testset></judging><assets><checker><source path="files/c.py"/></checker></assets></problem>"#;
    zip(
        &desk,
        "p.zip",
        &[("problem.xml", xml), ("files/c.py", "exit(1)"), ("tests/01", "1"), ("tests/01.a", "1")],
    );
    desk.grundy("import p.zip").expect(0, &["added sum"]);
    desk.grundy("test sum --samples --command cat")
        .expect(1, &["0.5 s, 64 MiB", "the checker rejected it"]);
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
