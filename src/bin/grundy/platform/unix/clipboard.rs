//! The clipboard, through the system's own programs or through the terminal.
//!
//! Not through a library, because under X11 and Wayland the text would vanish when we exit.

use crate::platform::Delivery;
use anyhow::{Context, Result, bail};
use base64::Engine;
use std::fs::OpenOptions;
use std::io::Write;
use std::process::{Command, Stdio};

/// Each program, after the variable that must be set for it to be worth trying.
const PROGRAMS: [(Option<&str>, &[&str]); 5] = [
    (None, &["pbcopy"]),
    (Some("WAYLAND_DISPLAY"), &["wl-copy"]),
    (Some("DISPLAY"), &["xclip", "-selection", "clipboard"]),
    (Some("DISPLAY"), &["xsel", "--clipboard", "--input"]),
    // Under WSL.
    (None, &["clip.exe"]),
];

pub fn copy(text: &[u8]) -> Result<Delivery> {
    // Over SSH, this machine's clipboard is the user's only if the display is forwarded.
    let is_remote = is_set("SSH_CONNECTION") || is_set("SSH_TTY");
    let is_forwarded = std::env::var("DISPLAY").is_ok_and(|display| !display.starts_with(':'));
    let mut failed = None;
    for (variable, words) in PROGRAMS {
        let reaches_user = !is_remote || is_forwarded && variable == Some("DISPLAY");
        if !reaches_user || !variable.is_none_or(is_set) || which::which(words[0]).is_err() {
            continue;
        }
        if feed(words, text).unwrap_or(false) {
            return Ok(Delivery::Confirmed);
        }
        failed = Some(words[0]);
    }
    if let Some(program) = failed {
        bail!("{program} failed");
    }
    let mut terminal = OpenOptions::new().write(true).open("/dev/tty").ok().context(
        "there is neither a terminal nor a clipboard program (wl-copy, xclip, xsel, pbcopy)",
    )?;
    // By default tmux passes on its own requests, and not those of programs inside it.
    if !(is_set("TMUX") && feed(&["tmux", "load-buffer", "-w", "-"], text).unwrap_or(false)) {
        write!(
            terminal,
            "\x1b]52;c;{}\x07",
            base64::engine::general_purpose::STANDARD.encode(text)
        )?;
    }
    Ok(Delivery::AskedTerminal)
}

fn feed(words: &[&str], text: &[u8]) -> Result<bool> {
    let bytes = match words[0] {
        "clip.exe" => {
            String::from_utf8_lossy(text).encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        _ => text.to_vec(),
    };
    let mut command = Command::new(words[0]);
    // It may stay behind to serve the text, and must not hold our streams open.
    let mut child = command
        .args(&words[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let written = child.stdin.take().context("it has no input")?.write_all(&bytes);
    Ok(child.wait()?.success() && written.is_ok())
}

/// Each program that prints the clipboard, as in [`PROGRAMS`].
const READERS: [(Option<&str>, &[&str]); 5] = [
    (None, &["pbpaste"]),
    (Some("WAYLAND_DISPLAY"), &["wl-paste", "--no-newline"]),
    (Some("DISPLAY"), &["xclip", "-selection", "clipboard", "-o"]),
    (Some("DISPLAY"), &["xsel", "--clipboard", "--output"]),
    (
        None,
        &[
            "powershell.exe",
            "-NoProfile",
            "-Command",
            "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw",
        ],
    ),
];

/// `None` if no program can reach the clipboard.
pub fn paste() -> Result<Option<String>> {
    for (variable, words) in READERS {
        if variable.is_none_or(is_set) && which::which(words[0]).is_ok() {
            let printed = Command::new(words[0]).args(&words[1..]).stdin(Stdio::null()).output()?;
            anyhow::ensure!(printed.status.success(), "{} failed", words[0]);
            return Ok(Some(String::from_utf8_lossy(&printed.stdout).into_owned()));
        }
    }
    Ok(None)
}

fn is_set(name: &str) -> bool {
    std::env::var_os(name).is_some_and(|value| !value.is_empty())
}
