//! Plays a position out against fleets that fit it, until a figure is precise enough.

use gunnery_engine::{
    Cell, Fault, Fleet, Gunner, History, Key, PositionSampler, Prior, Referee, Rules, Stream, cancel,
};

use super::Figure;
use crate::{Estimate, Luck, LuckTally, PairTally, Terms};

/// With fewer playouts than this, a standard error would miss the rare long game.
const FEWEST: u64 = 64;
/// It ends the search for a precision that rounding does not allow.
const MOST: u64 = 10_000_000;

/// How a playout begins.
#[derive(Clone, Copy)]
pub(super) enum Opening<'a> {
    /// With a volley at these cells.
    Forced(&'a [Cell]),
    /// With the engine's own, of this many shots.
    Chosen(usize),
    /// With the engine's own, of the usual size.
    Free,
}

pub(super) struct Playouts {
    rules: Rules,
    engine: Box<dyn Gunner>,
    luck: Luck,
}

impl Playouts {
    pub(super) fn new(prior: &Prior, engine: Box<dyn Gunner>) -> Self {
        Self { rules: prior.rules().clone(), engine, luck: Luck::expecting(prior) }
    }

    /// Whether the engine may call this volley, in some order, if it has followed the game from its start.
    pub(super) fn may_call(&self, position: &History, cells: &[Cell]) -> bool {
        let Some(mut adviser) = self.engine.adviser(false) else { return false };
        adviser.follow(position);
        let mut called = Vec::new();
        let mut call_next = || {
            let next = adviser.choices(&called).into_iter().find(|cell| cells.contains(cell));
            next.map(|cell| called.push(cell)).is_some()
        };
        cells.len() == self.volley_size(position) && cells.iter().all(|_| call_next())
    }

    /// The shots in the engine's next volley.
    pub(super) fn volley_size(&self, position: &History) -> usize {
        self.rules.full_volley().min(self.rules.open_cells() - position.shots().len())
    }

    /// The engine's volley of some size, in a game that it takes over here.
    pub(super) fn choose(&mut self, position: &History, size: usize, key: Key) -> Result<Vec<Cell>, Fault> {
        let mut cells = Vec::new();
        self.engine.begin_game(key)?;
        self.engine.aim(position, size, &mut cells).map(|()| cells)
    }

    /// The engine's mean shots from here on.
    pub(super) fn mean(
        &mut self,
        position: &History,
        sampler: &mut PositionSampler,
        std_err: f64,
        stream: &mut Stream,
    ) -> Result<Figure, Fault> {
        let add = |tally: &mut LuckTally, number| {
            let (shots, terms) =
                self.play(position, Opening::Free, &sampler.draw(stream), stream.next_key())?;
            tally.add(number, shots, 1, &terms);
            Ok(())
        };
        until_precise(std_err, add, LuckTally::estimate)
    }

    /// The mean shots after one opening, less those after another. Both meet the same fleets.
    pub(super) fn difference(
        &mut self,
        position: &History,
        [one, other]: [Opening<'_>; 2],
        sampler: &mut PositionSampler,
        std_err: f64,
        stream: &mut Stream,
    ) -> Result<Figure, Fault> {
        let add = |tally: &mut PairTally, number| {
            let (fleet, key) = (sampler.draw(stream), stream.next_key());
            let (one, other) =
                (self.play(position, one, &fleet, key)?, self.play(position, other, &fleet, key)?);
            tally.add(number, 1, (one.0, &one.1), (other.0, &other.1));
            Ok(())
        };
        until_precise(std_err, add, PairTally::estimate)
    }

    /// The shots that sink a fleet from here on, and their luck.
    fn play(
        &mut self,
        position: &History,
        opening: Opening<'_>,
        fleet: &Fleet,
        key: Key,
    ) -> Result<(i64, Terms), Fault> {
        let (mut referee, mut cells) = (Referee::new(&self.rules, fleet), Vec::new());
        for volley in position.volleys() {
            cells.clear();
            cells.extend(volley.shots().iter().map(|shot| shot.cell()));
            referee.fire(&cells)?;
        }
        match opening {
            Opening::Forced(cells) => referee.fire(cells).map(drop)?,
            Opening::Chosen(size) => referee.fire(&self.choose(position, size, key)?).map(drop)?,
            Opening::Free => {}
        }
        self.engine.begin_game(key)?;
        while referee.afloat() > 0 {
            if cancel::requested() {
                return Err(Fault::Interrupted);
            }
            cells.clear();
            self.engine.aim(referee.history(), self.volley_size(referee.history()), &mut cells)?;
            referee.fire(&cells)?;
        }
        let (known, mut terms) = (position.shots().len(), Terms::default());
        let shots: Vec<_> = referee.history().shots().iter().map(|shot| shot.cell()).collect();
        self.luck.add_rest_of_game(known, fleet.places(), &shots, &mut terms);
        Ok(((shots.len() - known) as i64, terms))
    }
}

/// Adds playouts to a tally in a few rounds, each as long as the last suggests.
fn until_precise<T: Default>(
    target: f64,
    mut add: impl FnMut(&mut T, u64) -> Result<(), Fault>,
    estimate: impl Fn(&T) -> Option<Estimate>,
) -> Result<Figure, Fault> {
    let (mut tally, mut played, mut due) = (T::default(), 0, FEWEST);
    loop {
        (played..due).try_for_each(|number| add(&mut tally, number))?;
        played = due;
        let Estimate { mean, std_err, .. } = estimate(&tally).expect("there are enough playouts");
        if std_err <= target || played >= MOST {
            return Ok(Figure { mean, std_err });
        }
        // An early error is often too large, since the adjustment needs some games to be trusted.
        let excess = std_err / target;
        due = (played as f64 * (excess * excess).clamp(1.2, 3.0)) as u64;
    }
}
