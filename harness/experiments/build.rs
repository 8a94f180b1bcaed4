//! Tells the crate which commit it is built from, where that can be known.

use std::{env, fs, process::Command};

fn main() {
    println!("cargo::rerun-if-env-changed=GUNNERY_COMMIT");
    if let Some(commit) = env::var("GUNNERY_COMMIT").ok().or_else(from_package).or_else(from_git) {
        println!("cargo::rustc-env=GUNNERY_COMMIT={commit}");
    }
}

/// `cargo package` leaves the commit in a file.
fn from_package() -> Option<String> {
    let text = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(text.split_once("\"sha1\"")?.1.split('"').nth(1)?.to_owned())
}

fn from_git() -> Option<String> {
    // A copy of these files may lie in someone else's repository, whose commits say nothing of them.
    git("ls-files --full-name build.rs").filter(|path| path == "harness/experiments/build.rs")?;
    let moves = git("rev-parse --git-path logs/HEAD").filter(|log| fs::exists(log).unwrap_or(false));
    println!("cargo::rerun-if-changed={}", moves.or_else(|| git("rev-parse --git-path HEAD"))?);
    git("rev-parse HEAD")
}

fn git(arguments: &str) -> Option<String> {
    let output =
        Command::new("git").args(arguments.split(' ')).output().ok().filter(|it| it.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}
