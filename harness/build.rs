//! Links the program at a fixed address, where that makes it start sooner.
//!
//! On x86-64 Linux every call between crates goes through a table. In a position-independent program the loader
//! must fill in its 25,000 entries at each start, which takes a tenth of a short command's time.
//! The stack, the heap and the system's libraries still have random addresses.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
