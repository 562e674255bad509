//! Everything that depends on the operating system. A port replaces this module alone.
//!
//! A child's peak memory, as the kernel reports it, includes the size of the process that forked
//! it. So programs are started by launchers: small copies of this binary that do nothing else.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("grundy runs on Linux and macOS; on Windows, use WSL");

pub mod clipboard;
mod files;
pub mod interrupt;
mod launcher;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod os;
mod pipe;
mod supervisor;
mod system;

pub use files::{free_space, is_same_file, make_executable};
pub use launcher::{run, serve_if_launcher};
pub use os::{C_COMPILER_ADVICE, STACK_LINKER_FLAGS, USER_CACHE};
pub use pipe::Pipe;
pub use system::{ask_to_end, run_attached, signal_name};
