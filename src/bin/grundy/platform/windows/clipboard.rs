//! The clipboard.

use crate::platform::Delivery;
use anyhow::{Result, anyhow};

pub fn copy(text: &[u8]) -> Result<Delivery> {
    clipboard_win::set_clipboard_string(&String::from_utf8_lossy(text))
        .map_err(|error| anyhow!("the clipboard refused it: {error}"))?;
    Ok(Delivery::Confirmed)
}
