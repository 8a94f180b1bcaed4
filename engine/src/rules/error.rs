use super::{Rules, Turns};
use crate::{Board, Cell};

/// Why some settings are not valid rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// There are no ships, or more than [`Rules::MAX_SHIPS`].
    #[error("the fleet has {0} ships: give from 1 to 32")]
    ShipCount(usize),
    /// A ship has no cells, or is longer than the board.
    #[error("a ship of length {0} does not fit a {1} board: give lengths from 1 to {max}", max = .1.rows().max(.1.columns()))]
    Length(usize, Board),
    /// Ships with one name differ in shape.
    #[error("ships named {0:?} have different lengths or shapes: give each its own name")]
    SharedName(String),
    /// A name is empty, too long or unprintable.
    #[error("{0:?} cannot be a name: use from 1 to 64 printable characters")]
    Name(String),
    /// The ships have more cells than the board.
    #[error(
        "the fleet cannot be placed: its {0} cells are more than a {1} board has; use a larger board or fewer ships"
    )]
    Area(usize, Board),
    /// The ships have more cells than are left when those that are blocked are taken out.
    #[error("the fleet cannot be placed: its {0} cells are more than the {1} that are not blocked")]
    OpenArea(usize, usize),
    /// The ship of this name has no place, however it is turned.
    #[error("the ship {0:?} fits nowhere on the {1} board")]
    FitsNowhere(String, Board),
    /// Each place of the ship of this name has a blocked cell.
    #[error("the ship {0:?} fits nowhere between the blocked cells")]
    BlockedOut(String),
    /// A blocked cell is not on the board.
    #[error("the blocked cell {0} is off the {1} board")]
    BlockedOffBoard(Cell, Board),
    /// Wrecks are shown with sinkings, and these answers have none.
    #[error(
        "wrecks cannot be \"shown\" with the answers \"hit\", which announce no sinking: use the answers \"sunk\", or hide the wrecks"
    )]
    WrecksWithoutSinkings,
    /// The size of a salvo is 0, or more than [`Rules::MAX_SALVO_SIZE`].
    #[error("a salvo size of {0} is out of range: give from 1 to {max}", max = Rules::MAX_SALVO_SIZE)]
    SalvoSize(usize),
    /// A size of salvo is given for turns that have no volleys.
    #[error("a salvo size needs the turns \"salvo\", and these rules have \"{0}\"")]
    SalvoSizeWithoutSalvo(Turns),
}
