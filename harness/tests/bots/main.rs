//! Bots, `check`, `play` and `advise`, through the real program. The bots here are shell scripts.
#![cfg(unix)]

mod advise;
mod check;
mod examples;
mod faults;
mod lifetime;
mod play;
mod protocol;
mod rig;
