//! Hands ranges of games to workers. They finish in any order, and are entered in order, so that every file,
//! checkpoint and stopping point is that of a single thread.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    time::Duration,
};

use super::{Plan, pace::Pace};
use crate::{
    Cancel, Error,
    observe::Observed,
    tally::{Ledger, RowFile},
};

/// How often the calling thread looks up from waiting.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The rows that one range adds to each file.
pub(crate) type NewRows = BTreeMap<RowFile, Vec<u8>>;

/// Somewhere to play ranges of a plan's games: this machine's threads, other processes or a cluster.
///
/// Each range goes to a [`Worker`](super::Worker) of the same plan. What that returns can be serialised.
pub trait Executor {
    /// Prepares to play a plan, and says how many ranges can be played at once. `units` is all the work there is.
    ///
    /// # Errors
    /// If the workers or their players cannot start.
    fn start(&mut self, plan: &Plan, units: u64, cancel: &Cancel) -> Result<usize, Error>;

    /// Queues a range.
    ///
    /// # Errors
    /// If the workers are lost.
    fn submit(&mut self, games: Range<u64>) -> Result<(), Error>;

    /// The next range to be finished, unless none is within this time.
    ///
    /// # Errors
    /// If the workers are lost.
    fn wait(&mut self, timeout: Duration) -> Result<Option<PlayedRange>, Error>;

    /// Gives up any range that is still out, and lets the players go.
    fn stop(&mut self);

    /// The least time that makes a range worth sending.
    fn shortest_range(&self) -> Duration {
        Duration::from_millis(10)
    }
}

/// A range that a worker has finished with.
pub struct PlayedRange {
    /// As it was submitted.
    pub games: Range<u64>,
    /// The time that playing it took.
    pub took: Duration,
    /// What [`Worker::play`](super::Worker::play) returned.
    pub result: Result<Observed, Error>,
}

/// Plays until the ledger is finished. `watch` sees it after each range, with that range's rows, and several
/// times a second in any case.
pub(crate) fn play_in_order(
    plan: &Plan,
    (executor, workers): (&mut dyn Executor, usize),
    ledger: &mut Ledger,
    cancel: &Cancel,
    mut watch: impl FnMut(&Ledger, NewRows) -> Result<(), Error>,
) -> Result<(), Error> {
    let experiment = &plan.experiment;
    let (mut left, mut pace) =
        (ledger.games().end..experiment.range().end, Pace::new(plan, executor.shortest_range()));
    // Rows are bulky and tallies are not: without rows, workers may run far ahead of one slow range.
    let most_waiting = if experiment.per_game || experiment.extras().per_shot { 16 } else { 128 * workers };
    let (mut out, mut waiting) = (0, HashMap::<u64, Result<Observed, Error>>::new());
    while !ledger.is_finished(experiment) {
        // A second range waits for each worker, so that none is idle while this thread writes.
        while out < 2 * workers && waiting.len() < most_waiting && !left.is_empty() {
            let games = pace.next(experiment, &left, 2 * workers - 1);
            (left.start, out) = (games.end, out + 1);
            executor.submit(games)?;
        }
        if let Some(result) = waiting.remove(&ledger.games().end) {
            let Observed { tally, rows } = result?;
            ledger.enter(experiment, tally);
            watch(ledger, rows)?;
            continue;
        }
        match executor.wait(POLL_INTERVAL)? {
            _ if cancel.is_requested() => return Err(Error::Interrupted),
            Some(PlayedRange { games, took, result }) => {
                out -= 1;
                pace.record(games.end - games.start, took);
                if result.is_err() {
                    left.start = left.end;
                }
                waiting.insert(games.start, result);
            }
            None => watch(ledger, BTreeMap::new())?,
        }
    }
    Ok(())
}
