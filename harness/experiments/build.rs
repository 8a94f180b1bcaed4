//! Tells the crate which commit it is built from, where that can be known, and whether there were changes to it.

use std::{env, fs, process::Command};

/// What goes into a program, from this crate's folder.
const SOURCES: &str = "src ../src ../cli/src ../luck/src ../train/src ../../engine/src ../../strategies/src \
                       ../../python/src ../../Cargo.toml ../../Cargo.lock";

fn main() {
    println!("cargo::rerun-if-env-changed=GUNNERY_COMMIT");
    let given = env::var("GUNNERY_COMMIT").ok().map(|commit| (commit, false));
    let (commit, is_dirty) = given.or_else(from_package).or_else(from_git).unwrap_or_default();
    println!("cargo::rustc-env=GUNNERY_COMMIT={commit}");
    println!("cargo::rustc-env=GUNNERY_CHANGES={}", if is_dirty { "+dirty" } else { "" });
}

/// `cargo package` leaves both in a file.
fn from_package() -> Option<(String, bool)> {
    let text = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some((text.split_once("\"sha1\"")?.1.split('"').nth(1)?.to_owned(), text.contains("\"dirty\": true")))
}

fn from_git() -> Option<(String, bool)> {
    // A copy of these files may lie in someone else's repository, whose commits say nothing of them.
    git("ls-files --full-name build.rs").filter(|path| path == "harness/experiments/build.rs")?;
    let moves = git("rev-parse --git-path logs/HEAD").filter(|log| fs::exists(log).unwrap_or(false));
    println!("cargo::rerun-if-changed={}", moves.or_else(|| git("rev-parse --git-path HEAD"))?);
    SOURCES.split(' ').for_each(|path| println!("cargo::rerun-if-changed={path}"));
    let changes = |which: &str| git(&format!("--no-optional-locks status --porcelain {which}"));
    let changes = changes("--untracked-files=no")? + &changes(&format!("-- {SOURCES}"))?;
    Some((git("rev-parse HEAD")?, !changes.is_empty()))
}

fn git(arguments: &str) -> Option<String> {
    let output =
        Command::new("git").args(arguments.split(' ')).output().ok().filter(|it| it.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}
