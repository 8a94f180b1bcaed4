//! The real program, run in scratch folders.
#![cfg(unix)]

mod bench;
mod bots;
mod by_hand;
mod contest;
mod exact;
mod fleets_file;
#[cfg(feature = "gpu")]
mod gpu;
mod hiding;
mod manual;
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
