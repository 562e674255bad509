//! Verdicts for programs that misbehave.

use crate::support::{Desk, Said, column, eventually, fixture};
use rstest::rstest;
use std::fs;
use std::process::{Child, Stdio};

fn told_to(order: &str) -> (Desk, String) {
    let desk = Desk::with(&[("1.in", order), ("1.ans", "ok\n")]);
    (desk, format!("--cases . --solution '{}'", fixture("misbehave.rs")))
}

/// A desk whose solution, or a child of it, locks the file `held` for as long as it lives.
fn holding(order: &str) -> (Desk, String) {
    let (desk, arguments) = told_to("");
    desk.write("1.in", format!("{order} {}", desk.path("held").display()));
    (desk, arguments)
}

fn is_alive(desk: &Desk) -> bool {
    fs::File::open(desk.path("held")).unwrap().try_lock().is_err()
}

/// The tool, once its solution has started a child that will not end.
fn stuck_tool() -> (Desk, Child) {
    let (desk, arguments) = holding("await stubborn hold");
    fs::create_dir(desk.path(".tmp")).unwrap();
    let mut tool = desk.process(&format!("test {arguments} --time-limit 500"));
    let tool = tool.env("TMPDIR", desk.path(".tmp")).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| fs::metadata(desk.path("held")).is_ok_and(|file| file.len() > 0));
    (desk, tool)
}

#[rstest]
#[case("behave", "", "AC", "")]
#[case("loop", "--time-limit 0.1", "TLE", "0.1 s of CPU")]
#[case("sleep", "--time-limit 0.1", "TLE", "1.2 s of wall time")]
#[case("threads", "--time-limit 0.2", "TLE", "CPU")]
#[case("await stubborn loop", "--time-limit 0.1", "TLE", "CPU")]
#[cfg_attr(unix, case("abort", "", "RE", "SIGABRT"), case("segfault", "", "RE", "SIGSEGV"))]
#[cfg_attr(
    windows,
    case("abort", "", "RE", "aborted"),
    case("segfault", "", "RE", "access violation")
)]
#[case("panic 7", "", "RE", ":20: no move from 7")]
#[case("exit", "", "RE", "status 3")]
#[case("overflow", "", "AC", "")]
#[case("overflow", "--debug", "RE", "attempt to add with overflow")]
#[case("touch 40", "--memory-limit 32", "MLE", "32 MiB")]
#[case("touch 24", "--memory-limit 32", "AC", "")]
#[case("reserve 500", "--memory-limit 32", "AC", "")]
#[case("reserve 1000000000000", "", "MLE", "memory allocation")]
#[case("hog", "--memory-limit 64", "MLE", "64 MiB")]
#[case("recurse 500000", "--memory-limit 256", "AC", "")]
#[case("recurse 99999999999", "--memory-limit 64", "MLE", "64 MiB")]
#[case("print", "--output-limit 1", "OLE", "1 MiB")]
#[case("await stubborn print", "--output-limit 1", "OLE", "1 MiB")]
#[case("bytes", "", "WA", r"expected ok, found \xff\u{1b}[2Jok")]
#[case("stderr", "", "AC", "")]
fn gets_its_verdict(
    #[case] order: &str,
    #[case] flags: &str,
    #[case] verdict: &str,
    #[case] message: &str,
) {
    let (desk, arguments) = told_to(order);
    let report = desk.judge(&format!("{arguments} {flags}"));
    assert_eq!(report["verdict"], verdict, "{report:#}");
    assert!(column(&report, "message")[0].contains(message), "{report:#}");
}

#[test]
fn need_not_read_its_input() {
    let desk = Desk::with(&[("1.in", &"1 2\n".repeat(500_000)), ("1.ans", "ok")]);
    assert_eq!(desk.judge("--cases . --command 'echo ok'")["verdict"], "AC");
}

#[test]
fn a_failure_shows_the_end_of_stderr() {
    let (desk, arguments) = told_to("complain");
    let said = desk.grundy(&format!("test {arguments}")).expect(1, &["trace 4999"]);
    assert!(said.stdout.lines().count() < 30);
}

#[rstest]
#[case::in_its_group("leave")]
#[cfg_attr(not(target_os = "macos"), case::as_a_daemon("daemon"))]
fn a_child_left_holding_stdout_is_killed(#[case] order: &str) {
    let (desk, arguments) = holding(order);
    assert_eq!(desk.judge(&arguments)["verdict"], "AC");
    assert!(!is_alive(&desk));
}

#[cfg(not(target_os = "macos"))]
#[test]
fn nothing_outlives_a_killed_tool() {
    let (desk, mut tool) = stuck_tool();
    tool.kill().unwrap();
    tool.wait().unwrap();
    eventually(|| !is_alive(&desk));
}

#[cfg(target_os = "linux")]
#[rstest]
fn an_interrupted_tool_clears_up(#[values(libc::SIGINT, libc::SIGTERM)] signal: i32) {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;
    let (desk, mut tool) = stuck_tool();
    kill_process(Pid::from_child(&tool), Signal::from_named_raw(signal).unwrap()).unwrap();
    assert_eq!(tool.wait().unwrap().signal(), Some(signal));
    assert!(!is_alive(&desk));
    assert_eq!(fs::read_dir(desk.path(".tmp")).unwrap().count(), 0);
}

#[test]
fn each_case_gets_an_empty_folder() {
    let (desk, arguments) = told_to("litter");
    desk.write_all(&[("2.in", "litter"), ("2.ans", "ok")]);
    assert_eq!(column(&desk.judge(&format!("{arguments} -j1")), "verdict"), ["AC", "AC"]);
    assert!(!desk.path("litter").exists());
}

#[test]
fn outputs_are_deleted_as_cases_pass() {
    let count = "import os\nprint(sum(len(files) for _, _, files in os.walk(os.environ['TMP'])))";
    let desk = Desk::with(&[("count.py", count)]);
    for case in 1..=3 {
        desk.write(&format!("{case}.in"), "\n");
        desk.write(&format!("{case}.ans"), "1\n");
    }
    fs::create_dir(desk.path(".tmp")).unwrap();
    let mut test = desk.command("test --cases . -j1 --solution count.py");
    Said::by(test.env("TMPDIR", desk.path(".tmp")).env("TMP", desk.path(".tmp")))
        .expect(0, &["3 of 3"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_tools_memory_is_small_and_not_the_solutions() {
    // The solution's parent is a launcher, whose parent is the tool.
    let solution = r#"
        fn main() {
            let read = |path: String| std::fs::read_to_string(path).unwrap();
            let launcher = read(format!("/proc/{}/stat", std::os::unix::process::parent_id()));
            let status = read(format!("/proc/{}/status", launcher.split(' ').nth(3).unwrap()));
            eprint!("{}", status.lines().find(|line| line.starts_with("VmHWM")).unwrap());
            std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();
        }"#;
    let desk = Desk::with(&[("a.rs", solution), ("2.in", ""), ("2.ans", "")]);
    desk.write("1.in", "7".repeat(200_000_000) + "\n");
    fs::hard_link(desk.path("1.in"), desk.path("1.ans")).unwrap();
    let report = desk.judge("--cases . --solution a.rs --jobs 1 --show-output --time-limit 60");
    assert_eq!(report["verdict"], "AC", "{report:#}");
    let tool_kib: u64 =
        column(&report, "stderr")[1].split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(tool_kib < 48 << 10, "{tool_kib}");
    assert!(report["cases"][1]["memory_kib"].as_u64().unwrap() < 8 << 10, "{report:#}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_the_judges_fault() {
    let desk = Desk::with(&[("1.in", ""), ("1.ans", &"y\n".repeat(1 << 20)), (".tmp/.keep", "")]);
    let script = "import os, subprocess, sys\n\
        subprocess.run('mount -t tmpfs -o size=1m tmpfs .tmp'.split(), check=True)\n\
        os.execv(sys.argv[1], ['grundy', 'test', '--cases', '.', '--command', 'cat 1.ans'])";
    let mut unshare = assert_cmd::Command::new("unshare");
    unshare.args(["-rm", "python3", "-c", script, env!("CARGO_BIN_EXE_grundy")]);
    unshare.current_dir(desk.path("")).env("GRUNDY_CACHE_DIR", desk.path(".cache"));
    Said::by(unshare.env("TMPDIR", desk.path(".tmp"))).expect(2, &["JE", "is full"]);
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    let desk = Desk::with(&[("1.in", "1"), ("1.ans", "1")]);
    desk.write("a.py", "open('sum.out', 'w').write(open('sum.in').read())");
    desk.write("b.py", "print(1)");
    desk.write("c.py", "open('output.txt', 'w').write('1')");
    let named = "--cases . --input-file sum.in --output-file sum.out";
    assert_eq!(desk.judge(&format!("{named} --solution a.py"))["verdict"], "AC");
    desk.grundy(&format!("test {named} --solution b.py")).expect(1, &["WA", "sum.out"]);
    desk.grundy("test --cases . --solution c.py")
        .expect(1, &["but wrote output.txt", "--output-file"]);
    assert!(!desk.path("sum.out").exists() && !desk.path("output.txt").exists());
}
