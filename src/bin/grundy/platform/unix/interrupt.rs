//! Ctrl-C and its kin, turned into an error so that everything is cleaned up on the way out.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// The signal that has arrived, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_CTRL_C_IGNORED: AtomicBool = AtomicBool::new(false);

/// From now on a signal fails [`check`] and does not end the process.
pub fn catch() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

/// For a child that has its own use for the key, as a debugger has.
pub fn ignore_ctrl_c() {
    IS_CTRL_C_IGNORED.store(true, Ordering::Relaxed);
}

fn caught() -> Option<i32> {
    let signal = SIGNAL.load(Ordering::Relaxed) as i32;
    let is_ignored = signal == SIGINT && IS_CTRL_C_IGNORED.load(Ordering::Relaxed);
    (signal != 0 && !is_ignored).then_some(signal)
}

pub fn check() -> anyhow::Result<()> {
    anyhow::ensure!(caught().is_none(), "interrupted");
    Ok(())
}

/// Dies of the signal that was caught, if one was, so that a calling script stops too.
pub fn resume() {
    if let Some(signal) = caught() {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
