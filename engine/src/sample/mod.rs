//! Drawing fleets exactly uniformly.
//!
//! Rejection sampling needs no set-up, but slows as the board fills. A sweep's table is quick to draw from at any
//! crowding, but slow to build. Where neither will do, the two are combined.
//! Every choice between them depends on the rules and the game's number alone.

mod footprint;
mod lanes;
mod rejection;
mod sequential;
mod strips;

use std::sync::{Mutex, OnceLock};

use arrayvec::ArrayVec;
use lanes::LaneSampler;
pub use rejection::ShipGroup;
use rejection::{RejectionSampler, rejection_sampler};
use sequential::sequential_sampler;
pub use sequential::{FLEETS_AT_ONCE, SEQUENTIAL_TRIES, SequentialSampler};
use strips::StripSampler;

use crate::{
    ExactError, Fault, Fleet, History, InstructionSet, Key, Limits, PackedFleets, Place, Rules, Stream,
    cancel,
    exact::{Meter, Sweep, bits, estimate_fleets, fixed_stream},
};

/// With up to this many tries a fleet, rejection sampling is as quick as a table.
const FEW_TRIES: f64 = 500.0;
/// With more than this, a tenth of a millisecond or so, a few thousand fleets repay a table.
const SLOW_TRIES: f64 = 3e4;
/// The tries spent on a run's first games, to spare a short run the table: a fraction of a second.
const EARLY_TRIES: f64 = 1e7;
/// With more tries a fleet than this, some seconds, rejection sampling is no use.
const MOST_TRIES: f64 = 3e8;

/// The work allowed for a table, and for one that may only prove that there is no fleet.
const TABLE_WORK: u64 = 10_000_000_000;
const PROOF_WORK: u64 = 1_000_000_000;
const TABLE_BYTES: usize = 900_000_000;

/// Draws fleets so that every legal one is equally likely. Threads can share one.
///
/// ```
/// use gunnery_engine::{Key, Rules, Sampler, Stream};
///
/// let sampler = Sampler::new(&Rules::classic())?;
/// let fleet = sampler.sample(0, &mut Stream::new(Key::new([1, 2, 3, 4])));
/// assert_eq!(fleet.places().len(), 5);
/// # Ok::<(), gunnery_engine::SampleError>(())
/// ```
pub struct Sampler {
    rules: Rules,
    rejection: Box<dyn RejectionSampler>,
    /// Tried first, if the fleets are not meant to be uniform.
    sequential: Option<Box<dyn SequentialSampler>>,
    lanes: Option<LaneSampler>,
    /// The tries that rejection sampling takes for a fleet.
    tries: f64,
    /// The games before this one are drawn by rejection.
    first_late_game: u64,
    /// How the others are drawn. It is worked out when first needed.
    late: OnceLock<Result<Method, SampleError>>,
    /// Held by the thread that works it out. One that is stopped leaves the work to the next.
    building: Mutex<()>,
}

/// Asked during long work, which ends if it says yes.
type Stop = fn() -> bool;

/// The ways to draw a fleet uniformly.
enum Method {
    Rejection,
    Table(Sweep),
    Strips(StripSampler),
}

/// Why no fleet can be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// It is proven that there is no legal fleet.
    #[error(
        "the fleet cannot be placed: its ships do not fit the board together; use a larger board or fewer ships"
    )]
    Impossible,
    /// No fleet was found, but there may be some.
    #[error("the search for a way to place the fleet gave up: use a larger board or fewer ships")]
    GaveUp,
    /// There are fleets, but no known method draws them uniformly in reasonable time and memory.
    #[error(
        "the fleet fits, but so tightly that the search for a fair way to draw it gave up: use a larger board or fewer ships"
    )]
    TooCrowded,
    /// No known method draws the fleets uniformly in reasonable time and memory, but ships can be laid one by one.
    #[error(
        "the fleet fits, but the search for a way to draw it uniformly gave up: use the placement \"sequential\", a larger board or fewer ships"
    )]
    OnlyInSequence,
    /// The [`Cancel`](crate::Cancel) token in scope was requested.
    #[error("the work was stopped")]
    Stopped,
}

impl Sampler {
    /// Prepares to draw fleets, and finds out whether there are any.
    ///
    /// # Errors
    /// If the ships do not fit the board together, or fit too tightly to be drawn fairly, or it is asked to stop.
    pub fn new(rules: &Rules) -> Result<Self, SampleError> {
        Self::unchecked(rules).checked()
    }

    /// A sampler for a placement to fall back on. Where ships can be laid one by one it is ready at once, and
    /// does that if it proves to have no uniform method. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn fallback(rules: &Rules) -> Result<Self, SampleError> {
        let sampler = Self::unchecked(rules);
        if sampler.first_late_game == 0 && fits_in_sequence(rules) { Ok(sampler) } else { sampler.checked() }
    }

    fn unchecked(rules: &Rules) -> Self {
        let tries = tries_per_fleet(rules);
        let is_roomy = tries <= FEW_TRIES;
        Self {
            rules: rules.clone(),
            rejection: rejection_sampler(rules),
            sequential: None,
            lanes: LaneSampler::new(rules),
            tries,
            first_late_game: if is_roomy { u64::MAX } else { (EARLY_TRIES / tries) as u64 },
            late: OnceLock::new(),
            building: Mutex::new(()),
        }
    }

    fn checked(self) -> Result<Self, SampleError> {
        self.method(0, cancel::requested)?;
        Ok(self)
    }

    /// Lays each ship anywhere that is left instead, which is not uniform. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn in_sequence(self) -> Self {
        let sequential = sequential_sampler(&self.rules);
        self.laying(sequential)
    }

    /// Lays the ships in this way instead, whenever that succeeds. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn laying(self, sequential: Box<dyn SequentialSampler>) -> Self {
        Self { sequential: Some(sequential), ..self }
    }

    /// Whether no way of laying ships is tried first. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn is_uniform(&self) -> bool {
        self.sequential.is_none()
    }

    /// How rejection sampling drops the ships, unless the rules are crowded. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn roomy_groups(&self) -> Option<Vec<ShipGroup>> {
        self.is_roomy().then(|| rejection::groups(&self.rules))
    }

    /// The fleet for the game with this number.
    ///
    /// Under crowded rules, the first call for a game beyond a short run builds a table, which can take seconds.
    #[inline]
    pub fn sample(&self, game: u64, stream: &mut Stream) -> Fleet {
        self.draw(game, stream, || false).expect("nothing stops it")
    }

    /// The same, for work that the [`Cancel`](crate::Cancel) token in scope may stop.
    ///
    /// # Errors
    /// [`Fault::Interrupted`] if it does.
    #[inline]
    pub fn try_sample(&self, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        self.draw(game, stream, cancel::requested).ok_or(Fault::Interrupted)
    }

    #[inline]
    fn draw(&self, game: u64, stream: &mut Stream, stop: Stop) -> Option<Fleet> {
        let mut fleet = Fleet::trusted(std::iter::repeat_n(Place::BLANK, self.rules.ships().len()));
        let places = fleet.places_mut();
        if !self.sequential.as_ref().is_some_and(|sequential| sequential.lay(stream, places)) {
            match self.method(game, stop) {
                Ok(Method::Rejection) if self.is_roomy() => self.rejection.draw(stream, places),
                Ok(Method::Rejection) => self.draw_rare(stream, places, stop)?,
                Ok(Method::Table(table)) => return Some(Fleet::trusted(table.draw(stream))),
                Ok(Method::Strips(strips)) => return Some(strips.draw(&self.rules, stream)),
                Err(SampleError::Stopped) => return None,
                // Only a fallback comes here, and it has seen this succeed.
                Err(_) => {
                    let sequential = sequential_sampler(&self.rules);
                    while !sequential.lay(stream, places) {}
                }
            }
        }
        Some(fleet)
    }

    /// Replaces `fleets` by those that [`Self::sample`] draws from these keys, several times faster.
    /// Under crowded rules it does nothing, and returns false. It is not part of the supported interface.
    #[doc(hidden)]
    #[inline(always)]
    pub fn sample_many(&self, keys: &[Key], fleets: &mut PackedFleets) -> bool {
        if !self.is_roomy() {
            return false;
        }
        match (&self.sequential, &self.lanes) {
            (Some(sequential), _) => self.lay_many(&**sequential, keys, fleets),
            (None, Some(lanes)) => lanes.draw(keys, fleets.overwrite(keys.len())),
            (None, None) => self.draw_many(keys, fleets),
        }
        true
    }

    /// The game's number to give for fleets that belong to no run. Where rejection is slow they come from the table,
    /// which the first of them builds. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn loose_game(&self) -> u64 {
        if self.tries > SLOW_TRIES { u64::MAX } else { 0 }
    }

    /// Whether that game's fleet will take only microseconds. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn draws_loose_games_quickly(&self) -> bool {
        self.tries <= SLOW_TRIES || matches!(self.late.get(), Some(Ok(Method::Table(_))))
    }

    /// Whether every fleet is drawn within microseconds, with no table.
    #[inline]
    pub fn is_roomy(&self) -> bool {
        self.tries <= FEW_TRIES
    }

    fn draw_rare(&self, stream: &mut Stream, places: &mut [Place], stop: Stop) -> Option<()> {
        let Some(lanes) = &self.lanes else { return self.rejection.draw_rare(stream, places, stop) };
        InstructionSet::best().vectorize(
            #[inline(always)]
            || lanes.draw_rare(&*self.rejection, stream, places, stop),
        )
    }

    fn draw_many(&self, keys: &[Key], fleets: &mut PackedFleets) {
        let mut places = vec![Place::BLANK; self.rules.ships().len()];
        fleets.clear();
        for &key in keys {
            self.rejection.draw(&mut Stream::new(key), &mut places);
            fleets.extend(&places);
        }
    }

    fn lay_many(&self, sequential: &dyn SequentialSampler, keys: &[Key], fleets: &mut PackedFleets) {
        let ships = self.rules.ships().len();
        let mut places = vec![Place::BLANK; FLEETS_AT_ONCE * ships];
        fleets.clear();
        for keys in keys.chunks(FLEETS_AT_ONCE) {
            let places = &mut places[..keys.len() * ships];
            let mut streams: ArrayVec<_, FLEETS_AT_ONCE> = keys.iter().map(|&key| Stream::new(key)).collect();
            for fleet in bits(sequential.try_each(&mut streams, places)) {
                // Under roomy rules the game's number makes no difference.
                let again = self.sample(0, &mut Stream::new(keys[fleet]));
                places[fleet * ships..][..ships].copy_from_slice(again.places());
            }
            fleets.extend(places);
        }
    }

    #[inline]
    fn method(&self, game: u64, stop: Stop) -> Result<&Method, SampleError> {
        if game < self.first_late_game || self.is_roomy() {
            return Ok(&Method::Rejection);
        }
        self.late.get().map_or_else(|| self.build_late(stop), Ok)?.as_ref().map_err(Clone::clone)
    }

    #[cold]
    fn build_late(&self, stop: Stop) -> Result<&Result<Method, SampleError>, SampleError> {
        let _turn = self.building.lock();
        if let Some(built) = self.late.get() {
            return Ok(built);
        }
        let built = late_method(&self.rules, self.tries, stop);
        // Work that was cut short may have passed over the method that decides a seed's fleets.
        if stop() { Err(SampleError::Stopped) } else { Ok(self.late.get_or_init(|| built)) }
    }
}

/// The first method that works. Their order, and the limits, decide the fleets of a seed.
fn late_method(rules: &Rules, tries: f64, stop: Stop) -> Result<Method, SampleError> {
    let goes_on = |_| !stop();
    let limits = Limits::default().memory(TABLE_BYTES).watch(&goes_on);
    let work = if tries.is_finite() { TABLE_WORK } else { PROOF_WORK };
    match Sweep::new(rules, &History::default(), &mut Meter::new(&limits.work(work))) {
        Ok(table) => Ok(Method::Table(table)),
        Err(ExactError::NoFleet) => Err(SampleError::Impossible),
        Err(_) if tries <= MOST_TRIES => Ok(Method::Rejection),
        Err(_) if tries.is_infinite() => Err(SampleError::GaveUp),
        Err(_) => StripSampler::new(rules, limits).map(Method::Strips).ok_or_else(|| {
            if fits_in_sequence(rules) { SampleError::OnlyInSequence } else { SampleError::TooCrowded }
        }),
    }
}

fn fits_in_sequence(rules: &Rules) -> bool {
    sequential_sampler(rules)
        .lay(&mut fixed_stream(), &mut [Place::BLANK; Rules::MAX_SHIPS][..rules.ships().len()])
}

/// A seeded estimate of the tries that rejection sampling takes for one fleet. It is finite only if a fleet was found.
fn tries_per_fleet(rules: &Rules) -> f64 {
    let outcomes: f64 = rules.ships().iter().map(|&kind| rules.places(kind).len() as f64).product();
    // A few tries settle roomy rules, which must start at once.
    let rough = outcomes / estimate_fleets(rules, 16);
    if rough <= FEW_TRIES / 10.0 { rough } else { outcomes / estimate_fleets(rules, 4_000) }
}
