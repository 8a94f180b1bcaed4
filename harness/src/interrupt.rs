//! Turns Ctrl-C and SIGTERM into a flag that long work polls, so that it can save and tidy up.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From here on, a signal sets the flag and no longer ends the process.
pub(crate) fn catch() {
    // It fails only if a handler is already in place, which is as good.
    let _ = ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed));
}

/// Whether the user has asked to stop.
#[inline]
pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
