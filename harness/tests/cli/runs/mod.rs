//! `run`, `compare` and `tournament`, and the folders that they write.

mod analyse;
mod bad_input;
mod caveats;
mod changed_players;
mod compare;
mod config;
mod damaged_fixtures;
mod draws;
#[cfg(unix)]
mod faults;
mod file_order;
mod fixtures;
mod kept_results;
mod library;
mod luck;
mod own_files;
mod resume;
mod run;
mod shards;
mod tournament;
mod verify;

/// One experiment of each kind, with rows, and with matches where a short last one has to be kept apart.
const EACH_KIND: [&str; 6] = [
    "run random density --per-game",
    "run parity random --per-game --placement elusive --match-length 7 --board 6x7 --fleet 3,2",
    "compare parity hunt-target random --per-game --match-length 3 --rules paper",
    "tournament parity random@edges parity --per-game --match-length 5 --board 6x6 --fleet 3,2",
    "run parity random --per-game --board 5x6 --fleet HX/X.,2 --blocked C3 --turns again-on-hit",
    "tournament parity random hunt-target --per-game --board 4x4 --fleet 3,2 --equal-turns",
];
