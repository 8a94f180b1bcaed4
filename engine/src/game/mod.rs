//! Games that the caller steps. `turns.rs` holds the turn rules, and the rest is built on it.

mod attack;
mod refereed;
mod relayed;
mod side;
mod turns;

pub use attack::{Attack, Outcome, duel};
pub use refereed::Game;
pub use relayed::RelayedGame;
pub use turns::Score;
pub(crate) use turns::volley_size;
