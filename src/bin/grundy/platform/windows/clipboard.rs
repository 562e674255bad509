//! The clipboard.

use crate::platform::Delivery;
use anyhow::{Result, anyhow};

pub fn copy(text: &[u8]) -> Result<Delivery> {
    clipboard_win::set_clipboard_string(&String::from_utf8_lossy(text))
        .map_err(|error| anyhow!("the clipboard refused it: {error}"))?;
    Ok(Delivery::Confirmed)
}

pub fn paste() -> Result<Option<String>> {
    let text = clipboard_win::get_clipboard_string();
    text.map(Some).map_err(|error| anyhow!("the clipboard holds no text: {error}"))
}
