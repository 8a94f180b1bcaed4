//! A sign of life during work that has no count of its own.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Shorter work shows nothing, so that a quick command does not flicker.
const QUIET: Duration = Duration::from_secs(1);
pub(crate) const TICK: Duration = Duration::from_millis(200);

/// Whether a bar would be drawn. Making one that is not would slow a short command.
pub(crate) fn shows_progress() -> bool {
    !ProgressDrawTarget::stderr().is_hidden()
}

/// A spinner on a terminal, from a second after it is made until it is dropped.
pub(crate) struct SettingUp(Option<(Sender<()>, JoinHandle<()>)>);

impl SettingUp {
    pub(crate) fn start() -> Self {
        if !shows_progress() {
            return Self(None);
        }
        let spinner = ProgressBar::new_spinner();
        let style = ProgressStyle::with_template("{spinner} setting up, {elapsed}");
        spinner.set_style(style.expect("the template is valid"));
        let (alive, dropped) = mpsc::channel();
        let spin = move || {
            let mut wait = QUIET;
            while dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                spinner.tick();
                wait = TICK;
            }
            spinner.finish_and_clear();
        };
        Self(Some((alive, thread::spawn(spin))))
    }

    pub(crate) fn during<T>(work: impl FnOnce() -> T) -> T {
        let _spinner = Self::start();
        work()
    }
}

impl Drop for SettingUp {
    fn drop(&mut self) {
        if let Some((alive, spinner)) = self.0.take() {
            drop(alive);
            // It must be off the screen before anything else is printed.
            let _ = spinner.join();
        }
    }
}
