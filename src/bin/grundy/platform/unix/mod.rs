//! Linux and macOS.
//!
//! A child's peak memory, as the kernel reports it, includes the size of the process that forked
//! it. So programs are started by launchers: small copies of this binary that do nothing else.

mod files;
pub mod interrupt;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
mod launcher;
mod pipe;
mod supervisor;
mod system;

pub use files::{free_space, is_same_file, make_executable, user_cache};
pub use kernel::{C_COMPILER_ADVICE, STACK_LINKER_FLAGS};
pub use launcher::{run, serve_if_launcher};
pub use pipe::Pipe;
pub use system::{ask_to_end, run_attached};

pub const END_OF_INPUT: &str = "Ctrl-D";
pub const PYTHON_NAMES: &[&str] = &["python3", "pypy3"];
