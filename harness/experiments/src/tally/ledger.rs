use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Checksum, RowFile, Tally};
use crate::Experiment;

/// All that has been played of an experiment, or of one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// The whole units, from which play can go on.
    whole: Tally,
    /// A last unit that the number of games cut short. Going further means playing it again.
    tail: Option<Tally>,
    /// Whether a sequential test has ended the experiment.
    decided: bool,
    /// Whether another test than today's has had a say in where it stops.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) inherits_stop: bool,
}

impl Ledger {
    /// No games yet.
    pub(crate) fn new(experiment: &Experiment) -> Self {
        Self {
            whole: Tally::new(experiment, experiment.range().start),
            tail: None,
            decided: false,
            inherits_stop: false,
        }
    }

    /// The games played.
    pub fn games(&self) -> Range<u64> {
        self.whole.games.start..self.tail.as_ref().unwrap_or(&self.whole).games.end
    }

    /// How many games have been played.
    pub fn count(&self) -> u64 {
        self.games().end - self.games().start
    }

    /// Whether the experiment needs no more games.
    pub fn is_finished(&self, experiment: &Experiment) -> bool {
        self.decided || self.games().end == experiment.range().end
    }

    /// Adds the games that come next.
    pub(crate) fn enter(&mut self, experiment: &Experiment, tally: Tally) {
        if !tally.games.end.is_multiple_of(experiment.unit()) {
            self.tail = Some(tally);
            return;
        }
        self.whole.append(experiment, &tally);
        self.decided = experiment.looks_at(tally.games.end) && self.whole.is_settled(experiment);
    }

    /// Adds the shard that comes next.
    pub(crate) fn append(&mut self, experiment: &Experiment, next: &Self) {
        self.whole.append(experiment, &next.whole);
        self.tail.clone_from(&next.tail);
    }

    /// Readies it for more games: it forgets a unit cut short, and has any sequential test look again.
    pub(crate) fn reopen(&mut self, experiment: &Experiment) {
        self.tail = None;
        if self.decided {
            self.reconsider(experiment);
        }
    }

    /// The checksum of a file's rows.
    pub(crate) fn checksum(&self, file: RowFile) -> Checksum {
        let mut checksum = self.whole.checksum(file);
        self.tail.iter().for_each(|tail| checksum.append(tail.checksum(file)));
        checksum
    }

    pub(crate) fn total(&self, experiment: &Experiment) -> Tally {
        let mut total = self.whole.clone();
        self.tail.iter().for_each(|tail| total.append(experiment, tail));
        total
    }

    /// Has the sequential test look again, at a field that has changed.
    pub(crate) fn reconsider(&mut self, experiment: &Experiment) {
        let games = self.whole.games.end;
        self.decided = self.tail.is_none()
            && games > 0
            && experiment.looks_at(games)
            && self.whole.is_settled(experiment);
    }

    /// Takes over the gaps in another ledger of the same games, and a stop that it inherited.
    pub(crate) fn copy_gaps(&mut self, other: &Self) {
        self.tallies_mut().zip(other.tallies()).for_each(|(own, other)| own.copy_gaps(other));
        if other.inherits_stop {
            (self.decided, self.inherits_stop) = (other.decided, true);
        }
    }

    pub(crate) fn tallies(&self) -> impl Iterator<Item = &Tally> {
        std::iter::once(&self.whole).chain(&self.tail)
    }

    /// The whole units, and the short one if there is one.
    pub(crate) fn tallies_mut(&mut self) -> impl Iterator<Item = &mut Tally> {
        std::iter::once(&mut self.whole).chain(&mut self.tail)
    }

    /// Whether this could have come from the experiment. One read from a file is not used until it does.
    pub(crate) fn fits(&self, experiment: &Experiment) -> bool {
        let (games, range) = (self.games(), experiment.range());
        let joined = self.tail.as_ref().is_none_or(|tail| tail.games.start == self.whole.games.end);
        joined
            && games.start == range.start
            && games.end <= range.end
            && self.whole.games.end.is_multiple_of(experiment.unit())
            && self.tallies().all(|tally| tally.fits(experiment))
    }
}
