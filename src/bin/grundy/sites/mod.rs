//! What is known of each online judge. The facts are in `sites.toml`.

mod address;
mod record;

pub use address::Address;
pub use record::{SiteRecord, label, record};
