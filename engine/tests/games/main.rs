//! Games that the caller steps, one at a time and in batches.

mod batch;
mod blocks;
mod game;

use gunnery_engine::{Key, Keys, Purpose, Rules, Turns, Wrecks};

fn key(game: u64) -> Key {
    Keys::new(7, Purpose::Shots(0), game).next_key()
}

/// Every preset, the house rules under each kind of turn, and boards of each bitboard width with rows both shorter and longer than one store.
fn rule_sets() -> Vec<Rules> {
    let presets = Rules::PRESETS.iter().map(|name| Rules::preset(name).unwrap());
    let boards = [("2x3", &[2, 1][..]), ("16x15", &[9, 3, 3]), ("26x26", &[13, 26, 2]), ("3x17", &[4, 2])];
    let others = boards.map(|(board, lengths)| {
        Rules::builder().board(board.parse().unwrap()).lengths(lengths.iter().copied()).build().unwrap()
    });
    let house = [(Turns::Single, "7x7"), (Turns::AgainOnHit, "12x13"), (Turns::Salvo, "6x17")].map(
        |(turns, board)| {
            let ships = ["X./X./XX", ".H./XXX", "X.X", "2"].map(|ship| (ship, ship.parse().unwrap()));
            let builder =
                Rules::builder().board(board.parse().unwrap()).shapes(ships).flips(true).turns(turns);
            let builder =
                builder.blocked(["A1", "C3"].map(|cell| cell.parse().unwrap())).wrecks(Wrecks::Shown);
            builder.salvo_size((turns == Turns::Salvo).then_some(3)).equal_turns(true).build().unwrap()
        },
    );
    presets.chain(others).chain(house).filter(|rules| rules.name() != "german").collect()
}
