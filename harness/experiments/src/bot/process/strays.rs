//! Ends the children that leave a bot's process group, as a daemon does.
//!
//! Linux hands orphans to an ancestor that asks for them. Nothing says which bot an orphan came from,
//! so they are all killed when the last bot is.

use std::{fs, sync::Mutex};

use rustix::{
    io::retry_on_intr,
    process::{Pid, Signal, WaitOptions, getpgid, getpgrp, kill_process, waitpid},
};

static BOTS: Mutex<usize> = Mutex::new(0);
/// The children that the program had before any bot, as it can after `exec`. Set only if orphans are adopted.
static SPARED: Mutex<Option<Vec<Pid>>> = Mutex::new(None);

pub(super) fn adopt() {
    #[cfg(target_os = "linux")]
    if rustix::process::set_child_subreaper(Some(rustix::process::getpid())).is_ok() {
        SPARED.lock().expect("listing does not panic").get_or_insert_with(children);
    }
}

pub(super) fn leave() {
    if SPARED.lock().expect("listing does not panic").take().is_some() {
        // It can only fail where adopting them has.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(None);
    }
}

/// Held for as long as one bot may be running.
pub(super) struct RunningBot(());

impl RunningBot {
    pub(super) fn new() -> Self {
        *BOTS.lock().expect("counting does not panic") += 1;
        Self(())
    }
}

impl Drop for RunningBot {
    fn drop(&mut self) {
        // The lock is held throughout, so that no new bot starts and is taken for a stray.
        let mut bots = BOTS.lock().expect("counting does not panic");
        *bots -= 1;
        if let (0, Some(spared)) = (*bots, &*SPARED.lock().expect("listing does not panic")) {
            // A child in this process's own group was started by a Rust strategy, and not by a bot.
            let is_stray = |child: &Pid| !spared.contains(child) && getpgid(Some(*child)) != Ok(getpgrp());
            // Each death hands over the next generation.
            while let Some(stray) = children()
                .into_iter()
                .filter(is_stray)
                .find(|&stray| kill_process(stray, Signal::KILL).is_ok())
            {
                reap(stray);
            }
        }
    }
}

/// Waits for a child that has been killed.
pub(super) fn reap(child: Pid) {
    // It fails only if there is no such child left to wait for.
    let _ = retry_on_intr(|| waitpid(Some(child), WaitOptions::empty()));
}

fn children() -> Vec<Pid> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let ids: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    ids.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
