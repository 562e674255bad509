//! Launcher processes, and the protocol with them: a line of JSON each way for a job.
//!
//! A launcher whose socket closes kills its job and exits. So nothing outlives the tool, however
//! the tool ends.

use super::interrupt;
use super::supervisor::Supervisor;
use crate::platform::job::{Job, Run};
use anyhow::{Context, Result, anyhow, bail};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

const ARGUMENT: &str = "--internal-launcher";
static IDLE: Mutex<Vec<Launcher>> = Mutex::new(Vec::new());

type Reply = Result<Run, String>;

pub fn run(job: &Job) -> Result<Run> {
    interrupt::check()?;
    let pool = || IDLE.lock().expect("nothing panics while it holds the pool");
    let idle = pool().pop();
    let mut launcher = idle.map_or_else(Launcher::start, Ok).context("cannot start a launcher")?;
    let reply = launcher.ask(job)?;
    pool().push(launcher);
    reply.map_err(|reason| anyhow!(reason))
}

struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Launcher {
    fn start() -> io::Result<Launcher> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(Duration::from_millis(20)))?;
        let process = Command::new(std::env::current_exe()?)
            .arg(ARGUMENT)
            // A trace would push a panic's message out of the end of stderr.
            .env("RUST_BACKTRACE", "0")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Launcher { process, socket: BufReader::new(ours) })
    }

    fn ask(&mut self, job: &Job) -> Result<Reply> {
        send(self.socket.get_ref(), job).context("the launcher has died")?;
        let mut line = Vec::new();
        loop {
            match self.socket.read_until(b'\n', &mut line) {
                Ok(_) if line.ends_with(b"\n") => return Ok(serde_json::from_slice(&line)?),
                Err(error) if error.kind() == ErrorKind::WouldBlock => interrupt::check()?,
                _ => bail!("the launcher has died"),
            }
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// Serves jobs and exits, if this process was started as a launcher.
pub fn serve_if_launcher() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        std::process::exit(if serve().is_ok() { 0 } else { 2 });
    }
}

fn serve() -> Result<()> {
    // Signals meant for the tool must not end a launcher before it has cleaned up.
    interrupt::catch()?;
    let _ = rustix::process::setsid();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let supervisor = Supervisor::new(&socket)?;
    for line in BufReader::new(&socket).lines() {
        let run = supervisor.run(&serde_json::from_str(&line?)?);
        let reply: Reply = run.map_err(|error| format!("{error:#}"));
        send(&socket, &reply)?;
    }
    Ok(())
}

fn send(mut socket: &UnixStream, message: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
