//! The real program, run in scratch folders. Tests that need `sh` or signals are for Unix.
#![cfg_attr(windows, allow(dead_code))]

mod bench;
mod bots;
mod by_hand;
#[cfg(unix)]
mod contest;
mod exact;
mod fleets_file;
#[cfg(feature = "gpu")]
mod gpu;
mod hiding;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod printed_commands;
mod replay;
mod report;
mod review;
mod rules_file;
mod runs;
mod scratch;
mod shapes;
mod studies;
mod terminal;
