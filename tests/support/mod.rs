//! Runs the `grundy` command as a person or a script would.

#![allow(dead_code, reason = "each test target uses a part")]

use assert_cmd::Command;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub fn fixture(name: &str) -> String {
    format!("{ROOT}/tests/fixtures/{name}")
}

pub fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

/// The PATH, after a folder that has tests/fixtures/tools.rs under each of its names.
static SEARCH_PATH: LazyLock<std::ffi::OsString> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tools");
    fs::create_dir_all(&folder).unwrap();
    let lock = fs::File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();
    let source = fs::read(fixture("tools.rs")).unwrap();
    if fs::read(folder.join("tools.rs")).ok().as_ref() != Some(&source) {
        let path = |name: &str| folder.join(name).with_extension(std::env::consts::EXE_EXTENSION);
        let mut rustc = Command::new("rustc");
        rustc
            .args(["--edition=2021", "-Cstrip=symbols", &fixture("tools.rs"), "-o"])
            .arg(path("false"));
        Said::by(&mut rustc).expect(0, &[]);
        for name in ["true", "echo", "cat", "pbcopy", "browser", "gdb", "submitter", "logged-cc"] {
            fs::copy(path("false"), path(name)).unwrap();
        }
        fs::write(folder.join("tools.rs"), source).unwrap();
    }
    let others = std::env::var_os("PATH").unwrap();
    std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&others))).unwrap()
});

/// An empty folder to work in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk::new();
        desk.write_all(files);
        desk
    }

    pub fn workspace() -> Desk {
        let desk = Desk::new();
        desk.grundy("init .").expect(0, &[]);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn write_all(&self, files: &[(&str, &str)]) {
        for (name, text) in files {
            self.write(name, text);
        }
    }

    /// Copies the files under a folder of this repository.
    pub fn copy(&self, from: &str, to: &str) {
        let from = Path::new(ROOT).join(from);
        for file in walkdir::WalkDir::new(&from)
            .into_iter()
            .flatten()
            .filter(|file| file.file_type().is_file())
        {
            let name = Path::new(to).join(file.path().strip_prefix(&from).unwrap());
            self.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `grundy` with these arguments, split as a shell would split them.
    pub fn process(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_grundy"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("GRUNDY_CACHE_DIR", cache()).env("PATH", &*SEARCH_PATH);
        for variable in [
            "CLICOLOR_FORCE",
            "NO_COLOR",
            "COLUMNS",
            "GRUNDY_CACHE_MIB",
            "SSH_CONNECTION",
            "SSH_TTY",
        ] {
            command.env_remove(variable);
        }
        // Plain `cargo test` must need only Rust, and no network.
        if env!("CARGO_CRATE_NAME") == "cli" {
            command.envs(["CC", "CXX", "JAVAC", "PYTHON"].map(|tool| (tool, "only-rust-is-here")));
            command.env("CARGO_NET_OFFLINE", "true");
        }
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        Command::from_std(self.process(arguments))
    }

    pub fn grundy(&self, arguments: &str) -> Said {
        Said::by(&mut self.command(arguments))
    }

    /// Cargo in this folder, with a target folder that the tests share.
    pub fn cargo(&self, arguments: &str) -> Said {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("GRUNDY_CACHE_DIR", cache());
        Said::by(cargo.env("CARGO_TARGET_DIR", cache().with_file_name("workspace")))
    }

    /// The report on the one problem that `grundy test` judges with these arguments.
    pub fn judge(&self, arguments: &str) -> Value {
        self.grundy(&format!("test --json {arguments}")).report()
    }
}

#[derive(Debug)]
pub struct Said {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Said {
    pub fn by(command: &mut Command) -> Said {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        Said {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Checks the exit status, and that each phrase was printed on one of the streams.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Said {
        let all = format!("{}{}", self.stdout, self.stderr);
        let with_slashes = all.replace(std::path::MAIN_SEPARATOR, "/");
        assert_eq!(self.status, Some(status), "{all}");
        for phrase in phrases {
            assert!(
                all.contains(phrase) || with_slashes.contains(phrase),
                "{phrase:?} is missing from:\n{all}"
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The first problem's report, whose verdict must fit the exit status.
    #[track_caller]
    pub fn report(self) -> Value {
        let report = self.json()["problems"][0].take();
        let status = match report["verdict"].as_str().unwrap() {
            "AC" | "RAN" => 0,
            "JE" => 2,
            _ => 1,
        };
        self.expect(status, &[]);
        report
    }
}

/// A command that goes on running, with its stdout and stderr joined. It ends with this value.
pub struct Running(pub Child, Receiver<String>);

impl Running {
    pub fn start(mut command: std::process::Command) -> Running {
        let (reader, writer) = std::io::pipe().unwrap();
        let (sender, lines) = mpsc::channel();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Running(child, lines)
    }

    /// The next line with this phrase.
    #[track_caller]
    pub fn wait_for(&self, phrase: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.1.recv_timeout(Duration::from_secs(60)).ok());
        lines.find(|line| line.contains(phrase)).unwrap_or_else(|| panic!("{phrase:?} never came"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// One field of every case in a report.
pub fn column<'a>(report: &'a Value, field: &str) -> Vec<&'a str> {
    report["cases"].as_array().unwrap().iter().map(|case| case[field].as_str().unwrap()).collect()
}

/// Waits up to two minutes for the condition.
#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never came true");
}

pub fn status_of(desk: &Desk, name: &str) -> serde_json::Value {
    let list = desk.grundy("list --json").json();
    list["problems"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["status"]
        .clone()
}

pub fn name_of(manifest: &Path) -> &str {
    manifest.parent().unwrap().file_name().unwrap().to_str().unwrap()
}

pub fn zip(desk: &Desk, name: &str, entries: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path(name)).unwrap());
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

pub fn bare_workspace() -> Desk {
    Desk::with(&[
        ("Cargo.toml", "[package]\nname = \"mine\"\n[package.metadata.grundy]\nformat = 1\n"),
        ("problems/wythoff/problem.toml", "format = 1\n"),
        ("problems/wythoff/main.rs", "fn main() { print!(\"mine\") }"),
        ("testdata/wythoff/1.in", ""),
        ("testdata/wythoff/1.ans", "mine"),
    ])
}
