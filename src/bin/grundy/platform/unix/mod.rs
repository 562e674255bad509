//! Linux and macOS.
//!
//! A child's peak memory, as the kernel reports it, includes the size of the process that forked
//! it. So programs are started by launchers: small copies of this binary that do nothing else.

pub mod clipboard;
mod files;
pub mod interrupt;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
mod launcher;
mod pipe;
mod supervisor;
mod system;

pub use files::{
    any_program_can_open, end_lines_with_lf, free_space, is_same_file, make_executable, user_cache,
    with_lf_line_ends,
};
pub use kernel::{C_COMPILER_ADVICE, DEBUGGERS};
pub use launcher::run;
pub use pipe::Pipe;
pub use system::{ask_to_end, run_attached};

pub const END_OF_INPUT: &str = "Ctrl-D";
pub const PYTHON_NAMES: &[&str] = &["python3", "pypy3"];

/// Runs the tool's main function, unless this process was started as a launcher.
pub fn enter<T>(main: fn() -> T) -> T {
    launcher::serve_if_launcher();
    main()
}

pub fn linker_flags(_compiler: &super::tools::Found) -> &'static [&'static str] {
    kernel::STACK_LINKER_FLAGS
}

/// Whether rustc will fail for want of the C compiler that it links with.
pub fn lacks_linker() -> bool {
    which::which("cc").is_err()
}

/// Lets other work go first, for this thread and all that it starts.
pub fn lower_priority() {
    let _ = rustix::process::nice(19);
}
