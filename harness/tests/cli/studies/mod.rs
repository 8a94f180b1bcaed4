//! `sweep`, `tune`, `exploit` and `train`.

#[cfg(unix)]
mod bots;
mod exploit;
mod folders;
mod library;
mod sweep;
mod train;
mod tune;

/// Rules whose games are short.
const SMALL: &str = "--board 5x5 --fleet 3,2";

/// A quick command of each kind.
fn each_kind() -> [String; 3] {
    [
        "sweep parity density --fleet 3,2 --vary board=4x4,5x5 --vary touching=any,none --games 50"
            .to_owned(),
        format!("tune parity {SMALL} --games 500"),
        format!("exploit parity {SMALL} --games 1000"),
    ]
}
