//! The seam between a study's procedure and whatever answers its trials: games, or a log of them.

use gunnery_engine::{Keys, Purpose, Stream};

use crate::{Error, Experiment, Ledger};

/// An experiment that a study asks for.
#[derive(Clone)]
pub(crate) struct Trial {
    /// Its place in the study, such as `board=8x8` or `round 3`.
    pub(crate) name: String,
    pub(crate) experiment: Experiment,
}

/// Where a procedure gets its tallies.
pub(crate) trait Trials {
    /// The ledger of all the trial's games. [`Error::Interrupted`] means that the study goes no further for now.
    fn play(&mut self, trial: &Trial) -> Result<Ledger, Error>;

    /// The games so far of a trial that was interrupted.
    fn unfinished(&self, _: &Trial) -> Option<Ledger> {
        None
    }

    /// Hears of the best that a search has found so far.
    fn leader(&mut self, _: String) {}
}

/// How far a study has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StudyProgress {
    /// The games played by all strategies together, those of earlier sessions included.
    pub games: u64,
    /// The most that there will be.
    pub total: u64,
    /// The point or the round that is being played.
    pub trial: String,
    /// The best that a search has found so far, with its score.
    pub best: Option<String>,
}

/// The random numbers of a search, apart from those of any game.
pub(super) fn search_stream(seed: u64) -> Stream {
    const SEAT_OF_NO_PLAYER: u8 = u8::MAX;
    Stream::new(Keys::new(seed, Purpose::Fleet(SEAT_OF_NO_PLAYER), 0).next_key())
}

/// Fisher and Yates's shuffle. That of `rand` may change from one version to the next.
pub(super) fn shuffle<T>(items: &mut [T], stream: &mut Stream) {
    (1..items.len()).for_each(|at| items.swap(at, stream.below(at + 1)));
}
