//! What belongs to the whole process: its signals and its panic hook.

use std::{
    panic,
    sync::{Arc, LazyLock, Once, PoisonError, RwLock, atomic::AtomicBool},
};

use gunnery_experiments::Cancel;

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The token of a host, such as an interpreter, that keeps the process's signals for itself.
static HOSTS_TOKEN: RwLock<Option<Cancel>> = RwLock::new(None);

/// From here on no signal is caught, and the host requests this token in place of one.
pub(crate) fn leave_signals_to_host(token: Cancel) {
    *HOSTS_TOKEN.write().unwrap_or_else(PoisonError::into_inner) = Some(token);
}

fn hosts_token() -> Option<Cancel> {
    HOSTS_TOKEN.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// From here on, a signal requests the [`token`] and no longer ends the process.
pub(crate) fn catch() {
    static CAUGHT: Once = Once::new();
    if hosts_token().is_some() {
        return;
    }
    CAUGHT.call_once(register);
}

// Where a signal cannot be caught it ends the process, and a run goes on from its last checkpoint.
#[cfg(unix)]
fn register() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        let _ = signal_hook::flag::register(signal, Arc::clone(&SIGNALLED));
    }
}

#[cfg(windows)]
fn register() {
    let _ = ctrlc::set_handler(|| Cancel::from(Arc::clone(&SIGNALLED)).request());
}

/// SIGHUP, where it is known not to be ignored. A handler would undo `nohup`.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    (u128::from_str_radix(ignored.trim(), 16).ok()? >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

/// The token that Ctrl-C requests.
pub(crate) fn token() -> Cancel {
    hosts_token().unwrap_or_else(|| Arc::clone(&SIGNALLED).into())
}

/// Whether the user has asked to stop.
pub(crate) fn requested() -> bool {
    token().is_requested()
}

/// A player's panic is reported once, as its fault; any other goes to the hook that was there before.
pub(crate) fn quiet_players_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !gunnery_experiments::claim_panic(info) {
                previous(info);
            }
        }));
    });
}
