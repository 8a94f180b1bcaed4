use gunnery_engine::Rules;

use super::{
    grid::{Block, Grid},
    number::{Binary, Unary},
    referee::CELL_DIGITS,
};

/// What the answers have shown.
pub(super) struct Known<B> {
    pub(super) rules: Rules,
    /// The hits not known to belong to a sunk ship.
    pub(super) open: Grid<B>,
    /// The cells that a ship afloat may cover.
    pub(super) room: Grid<B>,
    /// For each kind, the cells that names on hits leave to it. It is empty unless the rules name hits
    /// and something needs it.
    pub(super) allowed: Vec<Grid<B>>,
    /// For each ship, the hits on it. It is empty unless the rules name hits, and no two ships share a name.
    pub(super) named_hits: Vec<Block<B>>,
    pub(super) afloat: Vec<Unary<B>>,
    /// The hits, less the lengths of the ships known to be sunk.
    pub(super) unexplained: Binary<B, CELL_DIGITS>,
}
