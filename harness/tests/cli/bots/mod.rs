//! Bots and `check`. On Unix the bots here are shell scripts.

#[cfg(unix)]
mod check;
#[cfg(unix)]
mod examples;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod house_rules;
#[cfg(unix)]
mod lifetime;
#[cfg(unix)]
mod protocol;
pub mod shell;
#[cfg(windows)]
mod windows;
