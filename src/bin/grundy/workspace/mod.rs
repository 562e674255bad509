//! The catalogue, and a user's own problems. Nothing here overwrites what a user wrote.

pub mod cases;
pub mod catalogue;
mod draft;
pub mod edit;
pub mod helper;
pub mod heuristic;
mod history;
mod identity;
mod importer;
mod index;
mod init;
mod ledger;
mod provenance;
pub mod removed;
pub mod renames;
mod root;
mod supplied;
mod targets;
pub mod template;
pub mod upgrade;

pub use cases::Coverage;
pub use draft::{Added, Content, Draft};
pub use history::{Attempt, History, Progress, Standing};
pub use importer::Importer;
pub use index::ProblemIndex;
pub use init::{Choices, init};
pub use provenance::Provenance;
pub use root::Workspace;
