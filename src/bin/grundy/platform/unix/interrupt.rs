//! Ctrl-C and its kin, turned into an error so that everything is cleaned up on the way out.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// The signal that has arrived, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal fails [`check`] and does not end the process.
pub fn catch() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

pub fn check() -> anyhow::Result<()> {
    anyhow::ensure!(SIGNAL.load(Ordering::Relaxed) == 0, "interrupted");
    Ok(())
}

/// Dies of the signal that was caught, if one was, so that a calling script stops too.
pub fn resume() {
    if let signal @ 1.. = SIGNAL.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}
