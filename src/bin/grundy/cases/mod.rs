//! Finding and generating cases, and the other files in a problem's folder.

pub mod archive;
pub mod contest_tools;
mod find;
pub mod folder;
mod kit;
pub mod layout;
mod stored;

pub use find::CaseSet;
pub use kit::Kit;
pub use stored::Stored;
