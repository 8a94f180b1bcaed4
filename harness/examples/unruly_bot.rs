//! A bot for the tests that have no shell. `unruly_bot WAY` greets, and then at its first shot:
//!
//! - `sweep` fires along row A, with Windows line ends;
//! - `crash` says why, and exits;
//! - `flood` writes without end;
//! - `hang` starts a child, and both hold a lock on a file of their own for ever.

use std::{
    env,
    fs::File,
    io,
    process::{self, Command},
    thread,
};

fn main() -> io::Result<()> {
    let (way, mut shot) = (env::args().nth(1).unwrap_or_default(), 0);
    if way == "child" {
        return linger("child");
    }
    for line in io::stdin().lines() {
        match (line?.split(' ').next(), way.as_str()) {
            (Some("ready?"), _) => print!("ready\r\n"),
            (Some("game"), _) => shot = 0,
            (Some("shoot"), "crash") => {
                eprintln!("out of powder");
                process::exit(3);
            }
            (Some("shoot"), "flood") => loop {
                println!("# {}", "x".repeat(1_000));
            },
            (Some("shoot"), "hang") => {
                let _child = Command::new(env::current_exe()?).arg("child").spawn()?;
                return linger("bot");
            }
            (Some("shoot"), _) => {
                shot += 1;
                print!("A{shot}\r\n");
            }
            _ => {}
        }
    }
    Ok(())
}

fn linger(name: &str) -> io::Result<()> {
    let file = File::create(format!("{name}.lock"))?;
    file.lock()?;
    std::fs::write(format!("{name}.txt"), "alive")?;
    loop {
        thread::park();
    }
}
