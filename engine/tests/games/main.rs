//! Games that the caller steps, one at a time and in batches.

mod batch;
mod blocks;
mod game;

use gunnery_engine::{Key, Keys, Purpose, Rules};

fn key(game: u64) -> Key {
    Keys::new(7, Purpose::Shots(0), game).next_key()
}

/// Every preset, and boards of each bitboard width with rows both shorter and longer than one store.
fn rule_sets() -> Vec<Rules> {
    let presets = Rules::PRESETS.iter().map(|name| Rules::preset(name).unwrap());
    let boards = [("2x3", &[2, 1][..]), ("16x15", &[9, 3, 3]), ("26x26", &[13, 26, 2]), ("3x17", &[4, 2])];
    let others = boards.map(|(board, lengths)| {
        Rules::builder().board(board.parse().unwrap()).lengths(lengths.iter().copied()).build().unwrap()
    });
    presets.chain(others).filter(|rules| rules.name() != "german").collect()
}
