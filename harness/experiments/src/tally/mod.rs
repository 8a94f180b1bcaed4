//! What is counted of a range of games. It is all integers, so ranges add up to the same bytes however they are cut.

mod duel;
mod ledger;
pub(crate) mod probes;
mod rows;
mod solo;

use std::ops::Range;

pub(crate) use duel::DuelTally;
pub use ledger::Ledger;
use probes::Probes;
pub(crate) use rows::Checksum;
pub use rows::RowFile;
use serde::{Deserialize, Serialize};
pub(crate) use solo::SoloTally;

use crate::{
    Experiment, Mode,
    stats::{self, Clusters, Difference, Edition, Estimate},
};

/// Where ships lay is counted over this many games, which is plenty for a picture.
pub(crate) const COVER_GAMES: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) games: Range<u64>,
    /// One for each strategy of a run or a comparison.
    pub(crate) solos: Vec<SoloTally>,
    /// One for each strategy of a comparison after the first: its shots minus the first's.
    pub(crate) differences: Vec<Clusters>,
    /// One for each pairing of a tournament.
    pub(crate) duels: Vec<DuelTally>,
    /// For each cell, the first strategy's early games in which a ship lay there.
    pub(crate) cover: Vec<u64>,
    pub(crate) probes: Probes,
    /// Of `games.csv`.
    rows: Checksum,
}

impl Tally {
    /// No games yet, with the next being `first`.
    pub(crate) fn new(experiment: &Experiment, first: u64) -> Self {
        let strategies = experiment.players.len();
        let (solos, differences, cells) = match experiment.mode {
            Mode::Run => (strategies, 0, experiment.rules.board().area()),
            Mode::Compare => (strategies, strategies - 1, experiment.rules.board().area()),
            Mode::Tournament => (0, 0, 0),
        };
        Self {
            games: first..first,
            solos: vec![SoloTally::default(); solos],
            differences: vec![Clusters::default(); differences],
            duels: vec![DuelTally::default(); experiment.pairings().len()],
            cover: vec![0; cells],
            probes: Probes::new(),
            rows: Checksum::default(),
        }
    }

    pub(crate) fn checksum(&self, file: RowFile) -> Checksum {
        match file {
            RowFile::Games => self.rows,
        }
    }

    pub(crate) fn checksum_mut(&mut self, file: RowFile) -> &mut Checksum {
        match file {
            RowFile::Games => &mut self.rows,
        }
    }

    /// Adds the range that comes next.
    pub(crate) fn append(&mut self, experiment: &Experiment, next: &Self) {
        assert_eq!(self.games.end, next.games.start, "ranges are added in order");
        self.games.end = next.games.end;
        let lines = experiment.tallied_fleets().len() as u64;
        self.solos.iter_mut().zip(&next.solos).for_each(|(own, next)| own.append(next, lines));
        self.differences.iter_mut().zip(&next.differences).for_each(|(own, next)| own.merge(next));
        self.duels.iter_mut().zip(&next.duels).for_each(|(own, next)| own.append(next));
        add_each(&mut self.cover, &next.cover);
        self.probes.extend(&next.probes);
        RowFile::ALL.into_iter().for_each(|file| self.checksum_mut(file).append(next.checksum(file)));
    }

    /// Forgets what a folder of format 1 does not hold.
    pub(crate) fn keep_only_format_1(&mut self) {
        self.solos.iter_mut().for_each(|solo| solo.by_fleet.clear());
    }

    /// Whether it has the experiment's shape, and every part counts the games of its range.
    pub(crate) fn fits(&self, experiment: &Experiment) -> bool {
        let Some(games) = self.games.end.checked_sub(self.games.start) else { return false };
        let shape = |it: &Self| (it.solos.len(), it.differences.len(), it.duels.len(), it.cover.len());
        let possible = experiment.rules.ship_cells()..=experiment.rules.board().area();
        let solo_fits = |solo: &SoloTally| {
            [solo.shots.games(), solo.units(experiment).games()] == [games; 2]
                && solo.shots.iter().all(|(shots, _)| possible.contains(&shots))
                && solo.by_fleet.len() as u64 == games.min(experiment.tallied_fleets().len() as u64)
        };
        shape(self) == shape(&Self::new(experiment, 0))
            && self.solos.iter().all(solo_fits)
            && self.differences.iter().all(|difference| difference.games() == games)
            && self.duels.iter().all(|duel| duel.wins.games() == games)
    }

    /// What the differences show, by the test that the experiment asks for.
    pub(crate) fn differences(&self, experiment: &Experiment, edition: Edition) -> Vec<Difference> {
        let estimates: Vec<Estimate> = self.differences.iter().map(|it| it.estimate(edition)).collect();
        match experiment.margin {
            Some(margin) => stats::compare_sequentially(&estimates, margin),
            None => stats::compare(&estimates),
        }
    }

    /// Whether a sequential test needs no more games.
    fn is_settled(&self, experiment: &Experiment) -> bool {
        self.differences(experiment, Edition::Current).iter().all(Difference::is_settled)
    }
}

#[inline]
pub(crate) fn add_each(counts: &mut [u64], more: &[u64]) {
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
}
