use arrayvec::ArrayVec;

use super::views::ViewBatch;
use crate::{Cell, Fault, Fleet, History, Key, Rules, Score, game::Side};

/// Many solo games, each in a numbered slot, that are stepped one shot at a time. It never shows a fleet.
///
/// Methods that take a slot panic if there is no such slot.
///
/// ```
/// use gunnery_engine::{Fleet, GameBatch, Key, Layer, Rules};
///
/// let rules = Rules::builder().board("1x3".parse()?).lengths([2]).build()?;
/// let mut games = GameBatch::new(&rules);
/// for (fleet, key) in [("A1-A2", [1, 2, 3, 4]), ("A2-A3", [5, 6, 7, 8])] {
///     let slot = games.push(&Fleet::parse(fleet, &rules)?, Key::new(key));
///     games.fire(slot, "A1".parse()?)?;
/// }
/// let mut hits = [0u8; 6];
/// games.views().write_layers(&[Layer::Hits], &mut hits);
/// assert_eq!(hits, [1, 0, 0, 0, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GameBatch {
    views: ViewBatch,
    slots: Vec<Slot>,
}

struct Slot {
    side: Side,
    /// The shots of an unfinished volley, in the order called.
    called: ArrayVec<Cell, { Rules::MAX_SHIPS }>,
}

impl GameBatch {
    /// A batch with no slots.
    pub fn new(rules: &Rules) -> Self {
        Self { views: ViewBatch::new(rules), slots: Vec::new() }
    }

    /// The rules of every game.
    pub fn rules(&self) -> &Rules {
        self.views.rules()
    }

    /// The number of slots.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are no slots.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Starts a game in a new last slot, and returns that slot. The key starts the shooter's stream.
    pub fn push(&mut self, fleet: &Fleet, key: Key) -> usize {
        self.slots.push(Slot { side: Side::new(self.rules(), fleet), called: ArrayVec::new() });
        self.views.push(key)
    }

    /// Starts another game in a slot, reusing its memory.
    pub fn restart(&mut self, slot: usize, fleet: &Fleet, key: Key) {
        self.slots[slot].side.restart(fleet);
        self.slots[slot].called.clear();
        self.views.restart(slot, key);
    }

    /// Removes a slot, and moves the last one into its place, as [`Vec::swap_remove`] does.
    pub fn swap_remove(&mut self, slot: usize) {
        self.slots.swap_remove(slot);
        self.views.swap_remove(slot);
    }

    /// Calls one shot. In Salvo it stays [pending](crate::View::pending) until the volley is full.
    ///
    /// # Errors
    /// If the game is over, or the cell is off the board, tried or pending. The game is then unchanged.
    pub fn fire(&mut self, slot: usize, cell: Cell) -> Result<(), Fault> {
        let Slot { side, called } = &mut self.slots[slot];
        if side.has_won() {
            return Err(Fault::GameOver);
        }
        if side.shots_due() == 1 {
            self.views.hear(slot, side.fire(&[cell])?);
            return Ok(());
        }
        self.views.call(slot, cell)?;
        called.push(cell);
        if called.len() == side.shots_due() {
            self.views.hear(slot, side.fire(&called.take())?);
        }
        Ok(())
    }

    /// Whether a slot's fleet is sunk.
    #[inline]
    pub fn is_over(&self, slot: usize) -> bool {
        self.slots[slot].side.has_won()
    }

    /// A slot's answered shots.
    #[inline]
    pub fn history(&self, slot: usize) -> &History {
        self.slots[slot].side.history()
    }

    /// A slot's answered shots and turns.
    #[inline]
    pub fn score(&self, slot: usize) -> Score {
        self.slots[slot].side.score()
    }

    /// What the shooter of each slot knows.
    pub fn views(&self) -> &ViewBatch {
        &self.views
    }

    /// The views, for drawing from their streams. Leave their slots and answers to the batch.
    pub fn views_mut(&mut self) -> &mut ViewBatch {
        &mut self.views
    }
}
