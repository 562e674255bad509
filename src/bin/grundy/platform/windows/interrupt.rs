//! Ctrl-C, turned into an error so that everything is cleaned up on the way out.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

static HAS_ARRIVED: AtomicBool = AtomicBool::new(false);
static IS_CTRL_C_IGNORED: AtomicBool = AtomicBool::new(false);

extern "system" fn note(event: u32) -> BOOL {
    if event != CTRL_C_EVENT || !IS_CTRL_C_IGNORED.load(Ordering::Relaxed) {
        HAS_ARRIVED.store(true, Ordering::Relaxed);
    }
    BOOL::from(true)
}

/// From now on Ctrl-C fails [`check`] and does not end the process.
pub fn catch() -> io::Result<()> {
    // SAFETY: `note` has the signature of a handler, and may run on any thread.
    if unsafe { SetConsoleCtrlHandler(Some(note), BOOL::from(true)) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// For a child that has its own use for the key, as a debugger has.
pub fn ignore_ctrl_c() {
    IS_CTRL_C_IGNORED.store(true, Ordering::Relaxed);
}

pub fn check() -> anyhow::Result<()> {
    anyhow::ensure!(!HAS_ARRIVED.load(Ordering::Relaxed), "interrupted");
    Ok(())
}

/// Ends as Ctrl-C would have, if it was pressed, so that a calling script stops too.
pub fn resume() {
    if HAS_ARRIVED.load(Ordering::Relaxed) {
        std::process::exit(STATUS_CONTROL_C_EXIT);
    }
}
