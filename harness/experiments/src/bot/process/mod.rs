//! A bot's process. Each system has its own way to wait on a pipe, and to end a program with all its children.

#[cfg(any(unix, windows))]
mod stderr;
#[cfg(unix)]
mod strays;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(unix, windows)), path = "absent.rs")]
mod system;

pub(super) use system::Process;

/// From here on, orphans become children of this process, where the system needs and allows it. For the command line only.
pub fn adopt_strays() {
    #[cfg(unix)]
    strays::adopt();
}

/// Undoes [`adopt_strays`], for a process that lives on after the command line.
pub fn leave_strays() {
    #[cfg(unix)]
    strays::leave();
}
