//! `--copy`. However a command ends, it says whether the clipboard changed.

use crate::platform::{Delivery, clipboard};
use crate::report::screen::{self, GREEN, RED, YELLOW};
use anyhow::{Context, Result};

/// Says that nothing was copied, if it is dropped before something is.
pub struct Copying {
    is_done: bool,
}

impl Copying {
    pub fn expected() -> Copying {
        Copying { is_done: false }
    }

    pub fn copy(mut self, text: &[u8], what: &str) -> Result<()> {
        match clipboard::copy(text).context("cannot reach the clipboard")? {
            Delivery::Confirmed => screen::remark(GREEN.bold(), "copied", what),
            Delivery::AskedTerminal => {
                let doubt = "The terminal was asked to copy it (OSC 52) and cannot confirm that: check what you paste.";
                screen::remark(YELLOW.bold(), "sent to the clipboard", &format!("{what}\n{doubt}"));
            }
        }
        self.is_done = true;
        Ok(())
    }
}

impl Drop for Copying {
    fn drop(&mut self) {
        if !self.is_done {
            screen::remark(
                RED.bold(),
                "clipboard",
                "nothing was copied; it still holds what it held before",
            );
        }
    }
}
