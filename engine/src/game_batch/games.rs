use std::ops::Range;

use arrayvec::ArrayVec;

use super::views::ViewBatch;
use crate::{
    Bounds, Cell, Fault, Fleet, History, Key, Kind, Place, Rules, Score, Shot, Turns, Volley,
    damage::{Hull, Sinkings, strike},
    game::volley_size,
};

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
    // A step's cost is the memory that it touches, so each part of the games has a dense list of its own.
    /// The ships of each slot in turn.
    hulls: Vec<Hull>,
    /// The box round each, which is all that most shots look at.
    bounds: Vec<Bounds>,
    counts: Vec<Counts>,
    /// The shots of each slot's unfinished volley, in the order called.
    called: Vec<PerShip<Cell>>,
    /// The latest answers, which [`Self::fire`] lends out.
    shots: PerShip<Shot>,
    sunk: PerShip<Option<Kind>>,
    wrecks: PerShip<Place>,
}

type PerShip<T> = ArrayVec<T, { Rules::MAX_SHIPS }>;

#[derive(Clone, Copy)]
struct Counts {
    answered: u16,
    hits: u16,
    afloat: u16,
}

impl Counts {
    fn new(rules: &Rules, fleet: &Fleet) -> Self {
        assert_eq!(fleet.places().len(), rules.ships().len(), "the fleet is of the batch's rules");
        Self { answered: 0, hits: 0, afloat: fleet.places().len() as u16 }
    }
}

impl GameBatch {
    /// A batch with no slots.
    pub fn new(rules: &Rules) -> Self {
        Self {
            views: ViewBatch::new(rules),
            hulls: Vec::new(),
            bounds: Vec::new(),
            counts: Vec::new(),
            called: Vec::new(),
            shots: PerShip::new(),
            sunk: PerShip::new(),
            wrecks: PerShip::new(),
        }
    }

    /// The rules of every game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        self.views.rules()
    }

    /// The number of slots.
    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Whether there are no slots.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// Starts a game in a new last slot, and returns that slot. The key starts the shooter's stream.
    pub fn push(&mut self, fleet: &Fleet, key: Key) -> usize {
        self.counts.push(Counts::new(self.rules(), fleet));
        self.hulls.extend(Hull::all(fleet));
        self.bounds.extend(fleet.places().iter().map(|place| place.bounds()));
        self.called.push(PerShip::new());
        self.views.push(key)
    }

    /// Starts another game in a slot, reusing its memory.
    pub fn restart(&mut self, slot: usize, fleet: &Fleet, key: Key) {
        self.counts[slot] = Counts::new(self.rules(), fleet);
        let ships = self.ships(slot);
        self.bounds[ships.clone()].iter_mut().zip(fleet.places()).for_each(|(old, new)| *old = new.bounds());
        self.hulls[ships].iter_mut().zip(Hull::all(fleet)).for_each(|(hull, new)| *hull = new);
        self.called[slot].clear();
        self.views.restart(slot, key);
    }

    /// Removes a slot, and moves the last one into its place, as [`Vec::swap_remove`] does.
    pub fn swap_remove(&mut self, slot: usize) {
        self.counts.swap_remove(slot);
        self.called.swap_remove(slot);
        let (last, gap) = (self.ships(self.len()), self.ships(slot));
        self.hulls.copy_within(last.clone(), gap.start);
        self.hulls.truncate(last.start);
        self.bounds.copy_within(last.clone(), gap.start);
        self.bounds.truncate(last.start);
        self.views.swap_remove(slot);
    }

    /// Calls one shot, and returns the answers. In Salvo there are none until the volley is full, and the shot
    /// stays [pending](crate::View::pending).
    ///
    /// # Errors
    /// If the game is over, or the cell is off the board, blocked, tried or pending. The game is then unchanged.
    #[inline(always)]
    pub fn fire(&mut self, slot: usize, cell: Cell) -> Result<Option<Volley<'_>>, Fault> {
        if self.is_over(slot) {
            return Err(Fault::GameOver);
        }
        if self.rules().turns() == Turns::Salvo {
            return self.call(slot, cell);
        }
        self.views.check(slot, cell)?;
        // It looks at every ship, since stopping early would defeat branch prediction.
        if self.bounds[self.ships(slot)].iter().fold(false, |may_hit, ship| may_hit | ship.contains(cell)) {
            return Ok(Some(self.answer_one(slot, cell)));
        }
        // Most shots are lone misses, and a copy of the code for them has no loops.
        self.counts[slot].answered += 1;
        self.views.hear(slot, Volley::new(&[Shot::miss(cell)], &[]));
        self.shots.clear();
        self.shots.push(Shot::miss(cell));
        Ok(Some(Volley::new(&self.shots[..1], &[])))
    }

    fn call(&mut self, slot: usize, cell: Cell) -> Result<Option<Volley<'_>>, Fault> {
        self.views.call(slot, cell)?;
        let (called, rules) = (&mut self.called[slot], self.views.rules());
        called.push(cell);
        let is_full =
            called.len() == volley_size(rules, rules.ships().len(), self.counts[slot].answered.into());
        Ok(is_full.then(|| called.take()).map(|cells| self.answer(slot, &cells)))
    }

    #[inline(never)]
    fn answer_one(&mut self, slot: usize, cell: Cell) -> Volley<'_> {
        self.answer(slot, &[cell])
    }

    #[inline(always)]
    fn answer(&mut self, slot: usize, cells: &[Cell]) -> Volley<'_> {
        let ships = self.ships(slot);
        let Self { views, hulls, counts, shots, sunk, wrecks, .. } = self;
        let (rules, hulls, mut sinkings) = (views.rules(), &mut hulls[ships], Sinkings::default());
        shots.clear();
        cells.iter().for_each(|&cell| shots.push(strike(rules, hulls, cell, &mut sinkings)));
        sunk.clear();
        sinkings.announced(rules).for_each(|kind| sunk.push(kind));
        wrecks.clear();
        sinkings.shown(rules, hulls).for_each(|wreck| wrecks.push(wreck));
        counts[slot].answered += cells.len() as u16;
        counts[slot].hits += shots[..cells.len()].iter().filter(|shot| shot.is_hit()).count() as u16;
        counts[slot].afloat -= sinkings.count() as u16;
        let volley = Volley::new(&shots[..cells.len()], sunk).with_wrecks(wrecks);
        views.hear(slot, volley);
        volley
    }

    /// Whether a slot's fleet is sunk.
    #[inline]
    pub fn is_over(&self, slot: usize) -> bool {
        self.counts[slot].afloat == 0
    }

    /// A copy of a slot's answered shots.
    pub fn history(&self, slot: usize) -> History {
        self.views.history(slot)
    }

    /// A slot's shots and turns, once its game is over.
    #[inline]
    pub fn score(&self, slot: usize) -> Option<Score> {
        let Counts { answered, hits, .. } = self.counts[slot];
        self.is_over(slot).then(|| Score::solo_with_hits(self.rules(), answered.into(), hits.into()))
    }

    /// What the shooter of each slot knows.
    #[inline]
    pub fn views(&self) -> &ViewBatch {
        &self.views
    }

    /// The views, for drawing from their streams. Leave their slots and answers to the batch.
    pub fn views_mut(&mut self) -> &mut ViewBatch {
        &mut self.views
    }

    /// Where a slot's ships lie among the hulls.
    #[inline]
    fn ships(&self, slot: usize) -> Range<usize> {
        let ships = self.rules().ships().len();
        slot * ships..(slot + 1) * ships
    }
}
