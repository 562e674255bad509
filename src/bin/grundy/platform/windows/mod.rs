//! Windows. A job object holds each program and all that it starts.

pub mod clipboard;
mod files;
pub mod interrupt;
mod job_object;
mod pipe;
mod supervisor;
mod thread_clocks;

pub use files::{
    any_program_can_open, end_lines_with_lf, free_space, is_same_file, make_executable, user_cache,
    with_lf_line_ends,
};
pub use pipe::Pipe;
pub use supervisor::{ask_to_end, run, run_attached};

use super::tools::Found;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};

pub const C_COMPILER_ADVICE: &str =
    "install MinGW-w64 (for example from https://winlibs.com), and put its bin folder on the PATH";
pub const DEBUGGERS: [&str; 2] = ["gdb", "lldb"];
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
/// `python3` comes last, since it is often only a shortcut to the Store.
pub const PYTHON_NAMES: &[&str] = &["py", "python", "python3", "pypy3"];

/// What the main thread has on the other systems. Here it has 1 MiB.
const TOOL_STACK: usize = 8 << 20;

/// Runs the tool's main function.
pub fn enter<T: Send + 'static>(main: fn() -> T) -> T {
    // Children inherit this, so that neither a crash nor a missing DLL opens a dialog.
    // SAFETY: the call takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    let Ok(thread) = std::thread::Builder::new().stack_size(TOOL_STACK).spawn(main) else {
        return main();
    };
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A program's stack is fixed when it is linked. These reserve 512 MiB, of which only what is used
/// counts as memory.
pub fn linker_flags(compiler: &Found) -> &'static [&'static str] {
    let is_rustc = compiler.version.starts_with("rustc");
    match (is_rustc, compiler.version.contains("windows-msvc")) {
        (true, true) => &["/STACK:0x20000000"],
        (true, false) => &["-Wl,--stack,0x20000000"],
        (false, true) => &["-Wl,/STACK:0x20000000"],
        // Or else it would load whichever libstdc++ comes first on the PATH.
        (false, false) => &["-Wl,--stack,0x20000000", "-static"],
    }
}

/// rustc finds Microsoft's linker by itself, and says what to install if there is none.
pub fn lacks_linker() -> bool {
    false
}

/// Lets other work go first, for this process and all that it starts.
pub fn lower_priority() {
    use windows_sys::Win32::System::Threading::{
        GetCurrentProcess, IDLE_PRIORITY_CLASS, SetPriorityClass,
    };
    // SAFETY: the handle of the current process is always valid.
    unsafe { SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS) };
}
