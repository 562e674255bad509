//! Runs one job, holds it to its limits, and clears up after it.

use super::job_object::JobObject;
use super::pipe::Pipe;
use super::{files, interrupt};
use crate::model::{Limits, Size};
use crate::platform::job::{CommandLine, Ending, Job, Resource, Run, Stream, Usage};
use crate::platform::messages::{self, Messages};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// How often a running job is measured.
const TICK: Duration = Duration::from_millis(10);

/// A trace would push a panic's message out of the end of stderr, and Python would otherwise read
/// and write in the local code page.
const ENVIRONMENT: [(&str, &str); 2] = [("RUST_BACKTRACE", "0"), ("PYTHONUTF8", "1")];

pub fn run(job: &Job) -> Result<Run> {
    // Before anything can fail, or else these copies would keep the pipes open for ever.
    let input = Pipe::claim(job.stdin.as_ref()).map(|pipe| pipe.reader);
    let output = Pipe::claim(job.stdout.as_ref()).map(|pipe| pipe.writer);
    interrupt::check()?;
    let output_file = match &job.stdout {
        Some(Stream(path)) if output.is_none() => Some(Path::new(path)),
        _ => None,
    };

    let (stderr, writer) = io::pipe()?;
    let mut command = with_streams(job, input, output, writer)?;
    let started = Instant::now();
    // In a group of its own it does not get the user's Ctrl-C, which would look like a crash.
    let mut processes = JobObject::start(&mut command, CREATE_NEW_PROCESS_GROUP)
        .with_context(|| format!("cannot start {}", job.command.program.display()))?;
    // It holds the writing end of stderr.
    drop(command);
    let messages = std::thread::spawn(|| read_messages(stderr));
    let watched = watch(&mut processes, started, &job.limits, output_file);
    processes.kill();
    let (mut ending, usage) = watched?;

    if let Some(path) = output_file
        && ending != Ending::Exceeded(Resource::Output)
    {
        files::end_lines_with_lf(path)?;
    }
    if let Some(resource) = usage.excess(size_of_file(output_file), &job.limits) {
        ending = Ending::Exceeded(resource);
    }
    Ok(Run { ending, usage, stderr: messages.join().unwrap_or_default() })
}

fn with_streams(
    job: &Job,
    input: Option<File>,
    output: Option<File>,
    messages: PipeWriter,
) -> Result<Command> {
    let create = |Stream(path): &Stream| {
        File::create(path).with_context(|| format!("cannot create {}", path.display()))
    };
    let mut command = with_environment(&job.command);
    command.stdin(Stdio::null()).stdout(messages.try_clone()?).stderr(messages);
    if let Some(pipe) = input {
        command.stdin(pipe);
    } else if let Some(Stream(path)) = &job.stdin {
        command.stdin(File::open(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    if let Some(pipe) = output {
        command.stdout(pipe);
    } else if let Some(stream) = &job.stdout {
        command.stdout(create(stream)?);
    }
    if let Some(stream) = &job.stderr {
        command.stderr(create(stream)?);
    }
    Ok(command)
}

fn with_environment(line: &CommandLine) -> Command {
    let mut command = line.to_command();
    for (name, value) in ENVIRONMENT {
        if !line.environment.iter().any(|(stated, _)| stated == name) {
            command.env(name, value);
        }
    }
    command
}

fn watch(
    processes: &mut JobObject,
    started: Instant,
    limits: &Limits,
    output_file: Option<&Path>,
) -> Result<(Ending, Usage)> {
    let mut usage = Usage::default();
    loop {
        processes.wait(TICK);
        interrupt::check()?;
        let status = processes.leader.try_wait()?;
        let (cpu, memory) = processes.measure();
        usage.cpu = usage.cpu.max(cpu);
        usage.memory = usage.memory.max(memory);
        usage.wall = started.elapsed();
        // Up to half of the file may be CRs that will not count.
        let surely_printed = Size(size_of_file(output_file).0 / 2);
        if let Some(resource) = usage.excess(surely_printed, limits) {
            return Ok((Ending::Exceeded(resource), usage));
        }
        if let Some(status) = status {
            return Ok((ending_of(status), usage));
        }
        if usage.wall > limits.wall() {
            return Ok((Ending::Exceeded(Resource::Wall), usage));
        }
    }
}

fn size_of_file(path: Option<&Path>) -> Size {
    let file = path.and_then(|path| path.metadata().ok());
    Size(file.map_or(0, |file| file.len()))
}

fn read_messages(mut stderr: PipeReader) -> Vec<u8> {
    let mut messages = Messages::default();
    let mut block = [0; messages::END];
    while let Ok(count @ 1..) = stderr.read(&mut block) {
        messages.push(&files::with_lf_line_ends(&block[..count]));
    }
    messages.finish()
}

fn ending_of(exit: ExitStatus) -> Ending {
    let code = exit.code().unwrap_or(0);
    let cause = match code {
        status::STATUS_ACCESS_VIOLATION => "an access violation",
        status::STATUS_STACK_OVERFLOW => "a stack overflow",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        status::STATUS_INTEGER_OVERFLOW => "an overflow in a division",
        status::STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        status::STATUS_HEAP_CORRUPTION => "a corrupted heap",
        status::STATUS_STACK_BUFFER_OVERRUN => "its own request (it aborted)",
        status::STATUS_DLL_NOT_FOUND => "the lack of a DLL",
        _ if code as u32 >> 24 == 0xC0 => "an exception",
        _ => return Ending::Exited(code),
    };
    Ending::Killed(format!("{cause}, code {code:#X}"))
}

/// Runs a command on this process's own streams, with no limit. Its stack is what it was linked
/// with.
pub fn run_attached(line: &CommandLine, _stack: Size) -> Result<(Ending, Usage)> {
    let started = Instant::now();
    let mut processes = JobObject::start(&mut line.to_command(), 0)
        .with_context(|| format!("cannot start {}", line.program.display()))?;
    loop {
        processes.wait(TICK);
        if let Some(status) = processes.leader.try_wait()? {
            let (cpu, memory) = processes.measure();
            return Ok((ending_of(status), Usage { cpu, wall: started.elapsed(), memory }));
        }
        if interrupt::check().is_err() {
            processes.kill();
        }
    }
}

/// There is no gentle way to ask. Its job objects end what it started.
pub fn ask_to_end(child: &mut Child) {
    let _ = child.kill();
}
