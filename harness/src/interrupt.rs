//! Turns Ctrl-C and SIGTERM into a flag that long work polls, so that it can save and tidy up.

use std::{
    cell::OnceCell,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

static SIGNALLED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static CANCELLED: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// From here on, a signal sets the flag and no longer ends the process.
pub(crate) fn catch() {
    // It fails only if a handler is already in place, which is as good.
    let _ = ctrlc::set_handler(|| SIGNALLED.store(true, Ordering::Relaxed));
}

/// Gives this thread a second reason to stop, for the rest of its life.
pub(crate) fn watch(cancelled: Arc<AtomicBool>) {
    CANCELLED.with(|flag| drop(flag.set(cancelled)));
}

/// Whether the user has asked to stop, or this thread's work is no longer wanted.
#[inline]
pub(crate) fn requested() -> bool {
    let is_set = |flag: &AtomicBool| flag.load(Ordering::Relaxed);
    is_set(&SIGNALLED) || CANCELLED.try_with(|flag| flag.get().is_some_and(|flag| is_set(flag))) == Ok(true)
}
