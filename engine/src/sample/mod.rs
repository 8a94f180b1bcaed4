//! Drawing fleets exactly uniformly.
//!
//! Rejection sampling needs no set-up, but slows as the board fills. A sweep's table is quick to draw from at any
//! crowding, but slow to build. Every choice between them depends on the rules and the game's number alone.

mod footprint;
mod lanes;
mod rejection;
mod sequential;

use std::sync::OnceLock;

use lanes::LaneSampler;
use rejection::{RejectionSampler, rejection_sampler};
use sequential::{SequentialSampler, sequential_sampler};

use crate::{
    Axis, Cell, ExactError, Fleet, Fleets, History, Key, Limits, Place, Rules, Stream,
    exact::{Meter, Sweep, estimate_fleets},
};

/// With up to this many tries a fleet, rejection sampling is as quick as a table.
const FEW_TRIES: f64 = 500.0;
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
    /// Only if rejection sampling takes few tries.
    lanes: Option<LaneSampler>,
    /// The games before this one are drawn by rejection.
    first_from_table: u64,
    /// Built when first needed. If it proves too large, rejection sampling goes on.
    table: OnceLock<Option<Sweep>>,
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
}

impl Sampler {
    /// Prepares to draw fleets, and finds out whether there are any.
    ///
    /// # Errors
    /// If the ships do not fit the board together, or fit too tightly to be drawn fairly.
    pub fn new(rules: &Rules) -> Result<Self, SampleError> {
        let tries = tries_per_fleet(rules);
        let is_roomy = tries <= FEW_TRIES;
        let mut first_from_table = if is_roomy { u64::MAX } else { (EARLY_TRIES / tries) as u64 };
        let mut table = OnceLock::new();
        if first_from_table == 0 {
            match sweep(rules, if tries.is_finite() { TABLE_WORK } else { PROOF_WORK }) {
                Ok(sweep) => table = OnceLock::from(Some(sweep)),
                Err(ExactError::NoFleet) => return Err(SampleError::Impossible),
                Err(_) if tries <= MOST_TRIES => first_from_table = u64::MAX,
                Err(_) if tries.is_finite() => return Err(SampleError::TooCrowded),
                Err(_) => return Err(SampleError::GaveUp),
            }
        }
        Ok(Self {
            rules: rules.clone(),
            rejection: rejection_sampler(rules),
            sequential: None,
            lanes: is_roomy.then(|| LaneSampler::new(rules)),
            first_from_table,
            table,
        })
    }

    /// Lays one ship after another instead, which is not uniform. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn in_sequence(self) -> Self {
        Self { sequential: Some(sequential_sampler(&self.rules)), ..self }
    }

    /// The fleet for the game with this number.
    ///
    /// Under crowded rules, the first call for a game beyond a short run builds a table, which can take seconds.
    #[inline]
    pub fn sample(&self, game: u64, stream: &mut Stream) -> Fleet {
        let mut places = [Place::new(Cell::new(0, 0), Axis::Horizontal, 1); Rules::MAX_SHIPS];
        let places = &mut places[..self.rules.ships().len()];
        if !self.sequential.as_ref().is_some_and(|sequential| sequential.lay(stream, places)) {
            if let Some(table) = self.table_for(game) {
                return table.draw(stream);
            }
            self.rejection.draw(stream, places);
        }
        Fleet::trusted(places.iter().copied())
    }

    /// Replaces `fleets` by those that [`Self::sample`] draws from these keys, several times faster.
    /// Under crowded rules it does nothing, and returns false. It is not part of the supported interface.
    #[doc(hidden)]
    #[inline(always)]
    pub fn sample_many(&self, keys: &[Key], fleets: &mut Fleets) -> bool {
        let Some(lanes) = &self.lanes else { return false };
        let places = fleets.overwrite(keys.len());
        let Some(sequential) = &self.sequential else {
            lanes.draw(keys, places);
            return true;
        };
        for (&key, places) in keys.iter().zip(places.chunks_exact_mut(self.rules.ships().len())) {
            let stream = &mut Stream::new(key);
            if !sequential.lay(stream, places) {
                self.rejection.draw(stream, places);
            }
        }
        true
    }

    #[inline]
    fn table_for(&self, game: u64) -> Option<&Sweep> {
        if game < self.first_from_table || self.first_from_table == u64::MAX {
            return None;
        }
        self.table.get_or_init(|| sweep(&self.rules, TABLE_WORK).ok()).as_ref()
    }
}

fn sweep(rules: &Rules, work: u64) -> Result<Sweep, ExactError> {
    Sweep::new(rules, &History::default(), &mut Meter::new(&Limits::default().work(work).memory(TABLE_BYTES)))
}

/// A seeded estimate of the tries that rejection sampling takes for one fleet. It is finite only if a fleet was found.
fn tries_per_fleet(rules: &Rules) -> f64 {
    let (rows, columns) = (rules.board().rows(), rules.board().columns());
    let places = |length: usize| {
        let down = if length > 1 { columns * (rows + 1).saturating_sub(length) } else { 0 };
        (rows * (columns + 1).saturating_sub(length) + down) as f64
    };
    let outcomes: f64 = rules.ships().iter().map(|kind| places(kind.length())).product();
    // A few tries settle roomy rules, which must start at once.
    let rough = outcomes / estimate_fleets(rules, 16);
    if rough <= FEW_TRIES / 10.0 { rough } else { outcomes / estimate_fleets(rules, 4_000) }
}
