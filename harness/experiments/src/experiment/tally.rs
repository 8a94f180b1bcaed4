//! What is counted of a range of games. It is all integers, so ranges add up to the same bytes however they are cut.

use std::ops::Range;

use gunnery_engine::Score;
use serde::{Deserialize, Serialize};

use super::{Checksum, Experiment, Mode, probes::Probes};
use crate::{
    arena::{Bout, Series},
    stats::{self, Clusters, Difference, Histogram, Wins},
};

/// Where ships lay is counted over this many games, which is plenty for a picture.
pub(super) const COVER_GAMES: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) games: Range<u64>,
    /// One for each strategy of a run or a comparison.
    pub(super) solos: Vec<SoloTally>,
    /// One for each strategy of a comparison after the first: its shots minus the first's.
    differences: Vec<Clusters>,
    /// One for each pairing of a tournament.
    pub(super) duels: Vec<DuelTally>,
    /// For each cell, the first strategy's early games in which a ship lay there.
    pub(super) cover: Vec<u64>,
    pub(super) probes: Probes,
    pub(super) rows: Checksum,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SoloTally {
    pub(super) shots: Histogram,
    /// Left empty when each game is a match, since the histogram then says it all.
    matches: Clusters,
    pub(super) faults: u64,
    pub(super) estimated: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct DuelTally {
    pub(super) wins: Wins,
    pub(super) first_mover_wins: u64,
    pub(super) faults: [u64; 2],
    pub(super) estimated: [u64; 2],
}

impl Tally {
    /// No games yet, with the next being `first`.
    pub(super) fn new(experiment: &Experiment, first: u64) -> Self {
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

    /// Counts the solo games that start at `first`, given each strategy's series.
    pub(super) fn add_solos(&mut self, experiment: &Experiment, first: u64, all: &[Series<'_>]) {
        let length = experiment.match_length as usize;
        let total = |scores: &[Score]| scores.iter().map(|score| i64::from(score.shots)).sum::<i64>();
        for (tally, series) in self.solos.iter_mut().zip(all) {
            series.scores.iter().for_each(|score| tally.shots.add(score.shots.into()));
            if length > 1 {
                series.scores.chunks(length).for_each(|one| tally.matches.add(total(one), one.len() as u64));
            }
            tally.faults += series.faults;
            tally.estimated += series.estimated;
        }
        let baseline = all[0].scores;
        for (tally, Series { scores, .. }) in self.differences.iter_mut().zip(&all[1..]) {
            if length == 1 {
                let pairs = scores.iter().zip(baseline);
                tally.add_games(pairs.map(|(own, base)| own.shots as i16 - base.shots as i16));
            } else {
                let pairs = scores.chunks(length).zip(baseline.chunks(length));
                pairs.for_each(|(own, base)| tally.add(total(own) - total(base), own.len() as u64));
            }
        }
        let early = 0..baseline.len().min(COVER_GAMES.saturating_sub(first) as usize);
        let cells = early.flat_map(|index| all[0].fleets.get(index)).flat_map(|place| place.cells());
        cells.for_each(|cell| self.cover[experiment.rules.board().index(cell)] += 1);
    }

    /// Adds the range that comes next.
    pub(super) fn append(&mut self, next: &Self) {
        assert_eq!(self.games.end, next.games.start, "ranges are added in order");
        self.games.end = next.games.end;
        self.solos.iter_mut().zip(&next.solos).for_each(|(own, next)| own.merge(next));
        self.differences.iter_mut().zip(&next.differences).for_each(|(own, next)| own.merge(next));
        self.duels.iter_mut().zip(&next.duels).for_each(|(own, next)| own.merge(next));
        add_each(&mut self.cover, &next.cover);
        self.probes.extend(&next.probes);
        self.rows.append(next.rows);
    }

    /// Whether it has the experiment's shape, and every part counts the games of its range.
    pub(super) fn fits(&self, experiment: &Experiment) -> bool {
        let shape =
            |tally: &Self| (tally.solos.len(), tally.differences.len(), tally.duels.len(), tally.cover.len());
        let solos = self.solos.iter().flat_map(|solo| [solo.shots.games(), solo.units(experiment).games()]);
        let mut counts = solos
            .chain(self.differences.iter().map(Clusters::games))
            .chain(self.duels.iter().map(|duel| duel.wins.games()));
        let possible = experiment.rules.ship_cells()..=experiment.rules.board().area();
        shape(self) == shape(&Self::new(experiment, 0))
            && counts.all(|count| self.games.end.checked_sub(self.games.start) == Some(count))
            && self
                .solos
                .iter()
                .flat_map(|solo| solo.shots.iter())
                .all(|(shots, _)| possible.contains(&shots))
    }

    /// What the differences show, by the test that the experiment asks for.
    pub(super) fn differences(&self, experiment: &Experiment) -> Vec<Difference> {
        match experiment.margin {
            Some(margin) => stats::compare_sequentially(&self.differences, margin),
            None => stats::compare(&self.differences),
        }
    }
}

impl SoloTally {
    /// The shots, by independent units.
    pub(super) fn units(&self, experiment: &Experiment) -> Clusters {
        if experiment.match_length == 1 { Clusters::from(&self.shots) } else { self.matches.clone() }
    }

    fn merge(&mut self, other: &Self) {
        self.shots.merge(&other.shots);
        self.matches.merge(&other.matches);
        self.faults += other.faults;
        self.estimated += other.estimated;
    }
}

impl DuelTally {
    /// Counts the duels that start at game `first`.
    pub(super) fn add(&mut self, experiment: &Experiment, first: u64, bouts: &[Bout]) {
        let length = experiment.unit();
        for (number, unit) in (first / length..).zip(bouts.chunks(length as usize)) {
            let mut wins = 0;
            for bout in unit {
                wins += u64::from(bout.winner == 0);
                self.first_mover_wins += u64::from(bout.winner == bout.first_mover);
                if bout.forfeited {
                    self.faults[1 - bout.winner] += 1;
                }
                add_each(&mut self.estimated, &bout.estimated.map(u64::from));
            }
            self.wins.add(number, wins, unit.len() as u64);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.wins.merge(&other.wins);
        self.first_mover_wins += other.first_mover_wins;
        add_each(&mut self.faults, &other.faults);
        add_each(&mut self.estimated, &other.estimated);
    }
}

#[inline]
fn add_each(counts: &mut [u64], more: &[u64]) {
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
}
