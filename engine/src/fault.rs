use crate::{Cell, FleetError};

/// Something that a player did wrong, or failed to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A shot at a cell already tried.
    #[error("fired at {0} twice")]
    Repeated(Cell),
    /// A shot outside the board.
    #[error("fired at {0}, which is off the board")]
    OffBoard(Cell),
    /// A shot at a cell that the rules block.
    #[error("fired at {0}, which is blocked")]
    Blocked(Cell),
    /// A volley of the wrong size.
    #[error("called {found} shots where {wanted} were due")]
    Miscounted {
        /// The shots called.
        found: usize,
        /// The shots due.
        wanted: usize,
    },
    /// A fleet that breaks the rules.
    #[error("placed an illegal fleet: {0}")]
    IllegalFleet(#[from] FleetError),
    /// Any other failure, as words that follow the player's name: "exited with status 3".
    #[error("{0}")]
    Failed(String),
    /// The user asked to stop while the player was working. It is never scored.
    #[error("was interrupted")]
    Interrupted,
    /// A shot in a game that has ended.
    #[error("fired after the game was over")]
    GameOver,
}
