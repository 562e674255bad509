//! `cargo test` judges each solution on its samples, and `cargo test NAME` judges one.
//! A solution that is still blank, or has no samples, is passed over.

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let run = |tool: &str| {
        let mut command = Command::new(tool);
        command.args(["test", "--samples", "--skip-unstarted"]).args(&names);
        command.current_dir(env!("CARGO_MANIFEST_DIR")).status()
    };
    match run("grundy").or_else(|_| run(&std::env::var("GRUNDY").unwrap_or_default())) {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(_) => {
            eprintln!("error: `grundy` is not on the PATH");
            ExitCode::FAILURE
        }
    }
}
