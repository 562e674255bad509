//! Turns other tools' problems into drafts. It writes nothing.

mod bare;
mod companion;
mod compete;
mod find;
mod kattis;
mod library_checker;
mod listener;
mod naming;
mod polygon;
mod settings_file;
mod source;
mod testlib;

pub use companion::Task;
pub use find::{Count, read};
pub use listener::{Arrival, Listener, PORTS};
