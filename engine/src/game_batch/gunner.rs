use super::games::GameBatch;
use crate::{Cell, Fault};

/// A shooter that aims in many solo games at once, since each call to it is costly.
///
/// It must play the same games as the [`Gunner`](crate::Gunner) of its strategy, whatever the batch's size.
pub trait BatchGunner {
    /// The number of games that it would like in a batch. It may be given fewer.
    fn batch_size(&self) -> usize;

    /// Adds one untried cell for each slot to the empty `cells`.
    ///
    /// It reads the [views](GameBatch::views_mut) and draws from their streams. Firing is left to the caller.
    ///
    /// # Errors
    /// The slot whose game is at fault, and the fault.
    fn aim(&mut self, games: &mut GameBatch, cells: &mut Vec<Cell>) -> Result<(), (usize, Fault)>;
}
