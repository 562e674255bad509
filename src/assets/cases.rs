//! `cargo test` judges each solution on its samples, and `cargo test WORD` those whose names hold
//! WORD. A solution that is still blank, or has no samples, is passed over.

use std::path::Path;
use std::process::{Command, ExitCode};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The problems that the arguments of Rust's usual test harness choose.
fn chosen(arguments: &[String]) -> Vec<String> {
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let mut filters = Vec::new();
    let mut skipped = Vec::new();
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        match word {
            "--skip" => skipped.extend(words.next()),
            "--test-threads" | "--color" | "--format" | "--logfile" | "--shuffle-seed" | "-Z" => {
                words.next();
            }
            _ if word.starts_with('-') => skipped.extend(word.strip_prefix("--skip=")),
            _ => filters.push(word),
        }
    }
    let matches = |name: &str, word: &str| name == word || !has("--exact") && name.contains(word);
    let mut names = Vec::new();
    for folder in Path::new(ROOT).join("problems").read_dir().into_iter().flatten().flatten() {
        let name = folder.file_name().to_string_lossy().into_owned();
        let is_problem = !name.starts_with('.') && folder.path().join("problem.toml").is_file();
        let is_wanted = filters.is_empty() || filters.iter().any(|word| matches(&name, word));
        let is_skipped = has("--ignored") || skipped.iter().any(|word| matches(&name, word));
        if is_problem && is_wanted && !is_skipped {
            names.push(name);
        }
    }
    names.sort();
    names
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let names = chosen(&arguments);
    if arguments.iter().any(|argument| argument == "--list") {
        for name in names {
            println!("{name}: test");
        }
        return ExitCode::SUCCESS;
    }
    if names.is_empty() {
        println!("no problem to judge");
        return ExitCode::SUCCESS;
    }
    let run = |tool: &str| {
        let mut command = Command::new(tool);
        command.args(["test", "--samples", "--skip-unstarted"]).args(&names);
        command.current_dir(ROOT).status()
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
