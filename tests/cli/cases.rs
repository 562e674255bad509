//! Cases as people save them.

use crate::support::{Desk, column};
use rstest::rstest;

const CAT: &str = "--cases . --command cat";

#[rstest]
#[case::oj("test/sample-1.in", "test/sample-1.out", "test/sample-1")]
#[case::cf_tool("in1.txt", "ans1.txt", "in1")]
#[case::atcoder("in/max_01.txt", "out/max_01.txt", "in/max_01")]
#[case::atcoder_bare("in/a", "out/a", "in/a")]
#[case::atcoder_same_extension("in/1.in", "out/1.in", "in/1")]
#[case::atcoder_telling_name("in/no_answer_1.txt", "out/no_answer_1.txt", "in/no_answer_1")]
#[case::library_checker("in/example_00.in", "out/example_00.out", "in/example_00")]
#[case::polygon("tests/01", "tests/01.a", "tests/01")]
#[case::usaco("I.1", "O.1", "I.1")]
#[case::hackerrank("input/input00.txt", "output/output00.txt", "input/input00")]
#[case::yukicoder("test_in/01.txt", "test_out/01.txt", "test_in/01")]
#[case::kattis("data/secret/g1/a.b.in", "data/secret/g1/a.b.ans", "data/secret/g1/a.b")]
#[case::coci("sum.in.1a", "sum.out.1a", "sum.in.1a")]
#[case::capitals("GAME1.IN", "GAME1.OUT", "GAME1")]
#[case::notepad("1.in.txt", "1.ans.txt", "1")]
#[case::plain_words("input.txt", "output.txt", "input")]
#[case::chinese("测试 数据/第 1 组.in", "测试 数据/第 1 组.ans", "测试 数据/第 1 组")]
fn finds_the_layout(#[case] input: &str, #[case] answer: &str, #[case] name: &str) {
    let desk = Desk::with(&[
        (input, "5\n"),
        (answer, "5\n"),
        ("notes.txt", ""),
        (".hidden.in", ""),
        ("a.cpp", ""),
    ]);
    let report = desk.judge(CAT);
    assert_eq!((column(&report, "name"), column(&report, "verdict")), (vec![name], vec!["AC"]));
    desk.write(answer, "6\n");
    assert_eq!(desk.judge(CAT)["verdict"], "WA");
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[rstest]
#[case::crlf("石 1\r\n2\r\n".into())]
#[case::lone_cr("石 1\r2\r".into())]
#[case::bom("\u{feff}石 1\n2\n".into())]
#[case::no_final_newline("石 1\n2".into())]
#[case::powershell(utf16("\u{feff}石 1\r\n2\r\n", u16::to_le_bytes))]
#[case::big_endian(utf16("\u{feff}石 1\n2", u16::to_be_bytes))]
fn reads_the_encoding(#[case] saved: Vec<u8>) {
    let desk = Desk::with(&[("1.ans", "石 1\n2\n"), ("2.in", "石 1\n2\n")]);
    desk.write("1.in", &saved);
    desk.write("2.ans", &saved);
    assert_eq!(desk.judge(&format!("{CAT} --case 1 --compare exact"))["verdict"], "AC");
    assert_eq!(desk.judge(&format!("{CAT} --case 2 --compare lines"))["verdict"], "AC");
}

#[test]
fn crlf_split_between_blocks_is_one_line_break() {
    let desk = Desk::with(&[("1.in", &"1\r\n".repeat(100_000)), ("1.ans", &"1\n".repeat(100_000))]);
    assert_eq!(desk.judge(&format!("{CAT} --compare exact"))["verdict"], "AC");
}

#[test]
fn unmarked_utf16_is_refused() {
    let desk = Desk::with(&[("1.ans", "12\n")]);
    desk.write("1.in", utf16("12\n", u16::to_le_bytes));
    desk.grundy(&format!("test {CAT}")).expect(2, &["JE", "UTF-16"]);
}

fn echoing(names: &[&str]) -> Desk {
    let desk = Desk::new();
    for name in names {
        desk.write(&format!("{name}.in"), "1\n");
        desk.write(&format!("{name}.ans"), "1\n");
    }
    desk
}

#[test]
fn names_are_unique_and_in_natural_order_with_samples_first() {
    let desk = echoing(&["10", "2", "secret/1", "sample/1"]);
    desk.write("2.out", "stale");
    desk.write("2.in.txt", "1\n");
    let report = desk.judge(CAT);
    assert_eq!(column(&report, "name"), ["sample/1", "2.in", "2.in.txt", "10", "secret/1"]);
    assert_eq!(report["verdict"], "AC");
}

#[test]
fn fewer_cases_can_be_chosen() {
    let desk = echoing(&["sample-1", "1", "2", "3"]);
    assert_eq!(column(&desk.judge(&format!("{CAT} --samples")), "name"), ["sample-1"]);
    assert_eq!(column(&desk.judge(&format!("{CAT} --case 3 --case 1")), "name"), ["1", "3"]);
    desk.grundy(&format!("test {CAT} --case 1 --case 4")).expect(2, &["no case is called `4`"]);
    desk.write("1.ans", "2\n");
    assert_eq!(column(&desk.judge(&format!("{CAT} --fail-fast -j4")), "verdict"), ["AC", "WA"]);
}

#[test]
fn nothing_to_judge_is_never_a_pass() {
    Desk::new().grundy(&format!("test {CAT}")).expect(2, &["no cases found"]);
    Desk::new().grundy("test --cases gone --command cat").expect(2, &["gone"]);
    let desk = echoing(&["1"]);
    desk.grundy(&format!("test {CAT} --samples")).expect(2, &["sample"]);
    desk.write("3.ans", "");
    desk.grundy(&format!("test {CAT}")).expect(0, &["3.ans has no input"]);
    desk.write("2.in", "");
    desk.grundy("test --cases . --command true").expect(2, &["2.in has no answer file"]);
}

#[test]
fn only_the_cases_of_a_package_are_judged() {
    let desk = echoing(&["data/sample/1"]);
    for other in ["problem.yaml", "data/invalid_input/1.in", "attachments/1.in"] {
        desk.write(other, "");
    }
    assert_eq!(column(&desk.judge(CAT), "name"), ["data/sample/1"]);
}

#[test]
fn files_that_look_like_cases_are_named() {
    let desk = echoing(&["1"]);
    desk.write_all(&[("big7.dat", ""), ("big7.res", "")]);
    desk.grundy(&format!("test {CAT}")).expect(0, &["not judged: big7.dat, big7.res"]);
}
