use std::sync::{Mutex, OnceLock};

use super::{Blend, FEW_TRIES, Naming, Proposal};
use crate::{
    Fault, Fleet, History, LARGE, Prior, SampleError, Stream, cancel,
    exact::{
        ExactError, Limits,
        evidence::{ByShip, Evidence},
    },
};

/// Rejection serves a run's first games for about this many tries, which spares a short run the sweep.
const EARLY_TRIES: usize = 30_000_000;
/// The tries a fleet, some 30 ms, beyond which rejection is no use.
const MOST_TRIES: usize = 1_000_000;
const SWEEP_WORK: u64 = 20_000_000_000;

/// Draws whole fleets exactly as a [`Prior`] weighs them. Threads can share one.
///
/// ```
/// use gunnery_engine::{Key, Prior, PriorSampler, Rules, Stream, Touching};
///
/// let prior = Prior::uniform(&Rules::classic()).keeping(Touching::None, 1e9);
/// let fleet = PriorSampler::new(&prior)?.sample(0, &mut Stream::new(Key::new([1, 2, 3, 4])))?;
/// assert_eq!(Touching::kept_by(fleet.places()), Touching::None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PriorSampler {
    prior: Prior,
    naming: Naming,
    /// It needs no sweep, and draws the games before `first_late_game`.
    early: Blend,
    first_late_game: u64,
    late: OnceLock<Blend>,
    /// Held by the thread that makes it. One that is stopped leaves the work to the next.
    building: Mutex<()>,
}

impl PriorSampler {
    /// Prepares to draw fleets.
    ///
    /// # Errors
    /// If the ships do not fit the board together, or fit too tightly to be drawn exactly, or it is asked to stop.
    pub fn new(prior: &Prior) -> Result<Self, SampleError> {
        let early = blend(prior, false)?;
        let first_late_game = match early.tries_a_fleet(MOST_TRIES) {
            Some(..=FEW_TRIES) => u64::MAX,
            tries => tries.map_or(0, |tries| (EARLY_TRIES / tries) as u64),
        };
        let evidence = Evidence::<LARGE>::new(prior.rules(), &History::default());
        let naming = Naming::new(prior.rules(), &evidence.expect("an empty history is well formed"));
        let (late, building) = Default::default();
        let sampler = Self { prior: prior.clone(), naming, early, first_late_game, late, building };
        match first_late_game > 0 || sampler.late()?.succeeds_within(MOST_TRIES) {
            true => Ok(sampler),
            false => Err(SampleError::TooCrowded),
        }
    }

    /// The fleet for the game with this number. Under crowded rules, the first call for a game beyond a short run
    /// builds a table, which can take seconds.
    ///
    /// # Errors
    /// [`Fault::Interrupted`] if the [`Cancel`](crate::Cancel) token in scope stops that.
    pub fn sample(&self, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        let blend = match game < self.first_late_game {
            true => &self.early,
            false => self.late().map_err(|_| Fault::Interrupted)?,
        };
        let mut ships = ByShip::new();
        while !blend.try_once(stream, &mut ships) {}
        Ok(self.naming.fleet(&ships, stream))
    }

    fn late(&self) -> Result<&Blend, SampleError> {
        let _turn = self.late.get().is_none().then(|| self.building.lock());
        match self.late.get() {
            Some(built) => Ok(built),
            None => blend(&self.prior, true).map(|built| self.late.get_or_init(|| built)),
        }
    }
}

fn blend(prior: &Prior, sweeps: bool) -> Result<Blend, SampleError> {
    let limits = Limits::default().work(SWEEP_WORK).watch(&|_| !cancel::requested());
    Blend::new(prior, &History::default(), sweeps, &limits).map_err(|error| match error {
        ExactError::NoFleet => SampleError::Impossible,
        ExactError::Stopped => SampleError::Stopped,
        _ => SampleError::TooCrowded,
    })
}
