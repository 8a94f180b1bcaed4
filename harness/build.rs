//! Links the program so that it starts sooner on x86-64 Linux.

use std::{env, path::Path, process::Command};

const LINUX: &str = "x86_64-unknown-linux-gnu";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux = |machine| env::var(machine).is_ok_and(|triple| triple == LINUX);
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if !is_linux("TARGET") || is_static {
        return;
    }
    // Every call between crates goes through a table. Unless the program has a fixed address, the loader must fill in
    // its 25,000 entries at each start, which takes a tenth of a short command's time.
    // The stack, the heap and the system's libraries still have random addresses.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // Loading the unwinder as a shared library takes another twentieth.
    if let Some(unwinder) = is_linux("HOST").then(static_unwinder).flatten() {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{unwinder},--no-whole-archive");
    }
}

/// GCC ships one, and other toolchains may not.
fn static_unwinder() -> Option<String> {
    let linker = env::var_os("RUSTC_LINKER").unwrap_or("cc".into());
    let answer = Command::new(linker).arg("-print-file-name=libgcc_eh.a").output().ok()?;
    let path = String::from_utf8(answer.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_file().then_some(path)
}
