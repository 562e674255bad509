//! The `grundy` command, used as a person or a script would use it.

mod arbiters;
mod builds;
mod bundles;
mod cases;
mod commands;
mod comparing;
mod docs;
mod explorer;
mod imports;
mod problems;
mod processes;
mod stress;
mod workspaces;

use assert_cmd::Command;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn fixture(name: &str) -> String {
    format!("{ROOT}/tests/fixtures/{name}")
}

fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

/// An empty folder to work in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk::new();
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn workspace() -> Desk {
        let desk = Desk::new();
        desk.grundy("init .").expect(0, &[]);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn write_program(&self, name: &str, script: &str) {
        self.write(name, script);
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `grundy` with these arguments, split as a shell would split them.
    fn process(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_grundy"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("GRUNDY_CACHE_DIR", cache());
        for variable in ["CLICOLOR_FORCE", "NO_COLOR", "COLUMNS", "GRUNDY_CACHE_MIB"] {
            command.env_remove(variable);
        }
        command
    }

    fn command(&self, arguments: &str) -> Command {
        Command::from_std(self.process(arguments))
    }

    fn grundy(&self, arguments: &str) -> Said {
        Said::by(&mut self.command(arguments))
    }

    /// The report on the one problem that `grundy test` judges with these arguments.
    fn judge(&self, arguments: &str) -> Value {
        self.grundy(&format!("test --json {arguments}")).report()
    }
}

#[derive(Debug)]
struct Said {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Said {
    fn by(command: &mut Command) -> Said {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Said {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Checks the exit status, and that each phrase was printed on one of the streams.
    #[track_caller]
    fn expect(self, status: i32, phrases: &[&str]) -> Said {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "{all}");
        for phrase in phrases {
            assert!(all.contains(phrase), "{phrase:?} is missing from:\n{all}");
        }
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The first problem's report, whose verdict must fit the exit status.
    #[track_caller]
    fn report(self) -> Value {
        let report = self.json()["problems"][0].take();
        let status = match report["verdict"].as_str().unwrap() {
            "AC" => 0,
            "JE" => 2,
            _ => 1,
        };
        self.expect(status, &[]);
        report
    }
}

/// A command that goes on running, with its stdout and stderr joined. It ends with this value.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(mut command: std::process::Command) -> Running {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), mpsc::channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Running(child, lines)
    }

    /// The next line with this phrase.
    #[track_caller]
    fn wait_for(&self, phrase: &str) -> String {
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
fn column<'a>(report: &'a Value, field: &str) -> Vec<&'a str> {
    report["cases"].as_array().unwrap().iter().map(|case| case[field].as_str().unwrap()).collect()
}
