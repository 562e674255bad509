//! Verdicts for programs that misbehave.

use crate::{Desk, Said, column, fixture};
use rstest::rstest;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

fn told_to(order: &str) -> (Desk, String) {
    let desk = Desk::with(&[("1.in", order), ("1.ans", "ok\n")]);
    (desk, format!("--cases . --solution '{}'", fixture("misbehave.rs")))
}

/// Whether the process whose id is in the file `pid` still runs.
fn is_alive(desk: &Desk) -> bool {
    let pid = fs::read_to_string(desk.path("pid")).unwrap();
    Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().unwrap().status.success()
}

fn eventually(condition: impl Fn() -> bool) {
    assert!((0..6000).any(|_| condition() || {
        thread::sleep(Duration::from_millis(20));
        false
    }));
}

#[rstest]
#[case("behave", "", "AC", "")]
#[case("loop", "--time-limit 0.1", "TLE", "0.1 s of CPU")]
#[case("sleep", "--time-limit 0.1", "TLE", "1.2 s of wall time")]
#[case("threads", "--time-limit 0.2", "TLE", "CPU")]
#[case("await trap '' TERM; while :; do :; done", "--time-limit 0.1", "TLE", "CPU")]
#[case("abort", "", "RE", "SIGABRT")]
#[case("await kill -SEGV $PPID; sleep 0.1; kill -SEGV $PPID", "", "RE", "SIGSEGV")]
#[case("panic 7", "", "RE", "misbehave.rs:34:20: no move from 7")]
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
#[case("await trap '' XFSZ; yes; sleep 600", "--output-limit 1", "OLE", "1 MiB")]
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
#[case::in_its_group("sh -c 'echo $$ >pid; exec sleep 600' &")]
#[cfg_attr(target_os = "linux", case::as_a_daemon("setsid sh -c 'echo $$ >pid; exec sleep 600' &"))]
fn a_child_left_holding_stdout_is_killed(#[case] start: &str) {
    let (desk, arguments) =
        told_to(&format!("await {start} until [ -s pid ]; do sleep 0.01; done"));
    assert_eq!(desk.judge(&arguments)["verdict"], "AC");
    assert!(!is_alive(&desk));
}

#[rstest]
#[case(libc::SIGINT)]
#[case(libc::SIGTERM)]
#[case(libc::SIGKILL)]
fn nothing_outlives_the_tool(#[case] signal: i32) {
    let (desk, arguments) = told_to("await trap '' INT TERM; echo $$ >pid; exec sleep 600");
    fs::create_dir(desk.path(".tmp")).unwrap();
    let mut tool = desk.process(&format!("test {arguments} --time-limit 500"));
    let mut tool = tool.env("TMPDIR", desk.path(".tmp")).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| fs::metadata(desk.path("pid")).is_ok_and(|file| file.len() > 0));
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", tool.id())]).status().unwrap();
    assert_eq!(tool.wait().unwrap().signal(), Some(signal));
    if signal == libc::SIGKILL {
        eventually(|| !is_alive(&desk));
    } else {
        assert!(!is_alive(&desk));
        assert_eq!(fs::read_dir(desk.path(".tmp")).unwrap().count(), 0);
    }
}

#[test]
fn outputs_are_deleted_as_cases_pass() {
    let desk = Desk::new();
    for case in 1..=3 {
        desk.write(&format!("{case}.in"), "\n");
        desk.write(&format!("{case}.ans"), "1\n");
    }
    fs::create_dir(desk.path(".tmp")).unwrap();
    let mut count_outputs =
        desk.command("test --cases . -j1 --command \"sh -c 'find .tmp -type f | wc -l'\"");
    Said::by(count_outputs.env("TMPDIR", desk.path(".tmp"))).expect(0, &["3 of 3"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_tools_memory_is_small_and_not_the_solutions() {
    let desk = Desk::with(&[("1.in", "head -c 200000000 /dev/zero | tr '\\0' 7"), ("2.ans", "")]);
    desk.write("1.ans", "7".repeat(200_000_000));
    // The solution's parent is a launcher, whose parent is the tool.
    desk.write("2.in", "grep VmHWM /proc/$(cut -d' ' -f4 /proc/$PPID/stat)/status >&2");
    let report = desk.judge("--cases . --command sh --jobs 1 --show-output --time-limit 60");
    assert_eq!(report["verdict"], "AC", "{report:#}");
    let tool_kib: u64 =
        column(&report, "stderr")[1].split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(tool_kib < 32 << 10, "{tool_kib}");
    assert!(report["cases"][1]["memory_kib"].as_u64().unwrap() < 4 << 10, "{report:#}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_the_judges_fault() {
    let desk = Desk::with(&[("1.in", ""), ("1.ans", &"y\n".repeat(1 << 20)), (".tmp/.keep", "")]);
    let in_private_mounts = |script: &str| {
        let mut shell = assert_cmd::Command::new("unshare");
        shell
            .args(["-rm", "sh", "-c", script, env!("CARGO_BIN_EXE_grundy")])
            .current_dir(desk.path(""));
        shell.env("GRUNDY_CACHE_DIR", desk.path(".cache")).env("TMPDIR", desk.path(".tmp"));
        shell
    };
    let mount = "mount -t tmpfs -o size=1m tmpfs .tmp";
    if in_private_mounts(mount).ok().is_err() {
        return eprintln!("skipped: this system does not let a test mount a small disk");
    }
    let judge = format!("{mount} && \"$0\" test --cases . --command 'cat 1.ans'");
    Said::by(&mut in_private_mounts(&judge)).expect(2, &["JE", "is full"]);
}
