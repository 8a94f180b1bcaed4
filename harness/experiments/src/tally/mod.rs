//! What is counted of a range of games. It is all integers, so ranges add up to the same bytes however they are cut.

mod analysis;
mod by_fleet;
mod corrections;
mod duel;
mod ledger;
mod luck;
pub(crate) mod probes;
mod rows;
mod solo;

use std::{collections::BTreeMap, ops::Range};

pub(crate) use analysis::{AnalysisTally, BLUNDER_GAMES, BlunderTally, ShotTally};
pub(crate) use by_fleet::FleetSlots;
pub(crate) use duel::{DuelShots, DuelTally};
pub use ledger::Ledger;
pub(crate) use luck::LuckTallies;
use probes::Probes;
pub(crate) use rows::Checksum;
pub use rows::RowFile;
use serde::{Deserialize, Serialize};
pub(crate) use solo::SoloTally;

use crate::{
    Experiment, Mode,
    stats::{self, Clusters, Difference, Estimate, Wins},
};

/// Where ships lay is counted over this many games, which is plenty for a picture.
pub(crate) const COVER_GAMES: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) games: Range<u64>,
    /// One for each strategy of a run or a comparison, and then for each hand-over of an analysis.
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
    /// Of the other files of rows.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    other_rows: BTreeMap<RowFile, Checksum>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) luck: Option<LuckTallies>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) analysis: Option<AnalysisTally>,
}

impl Tally {
    /// No games yet, with the next being `first`.
    pub(crate) fn new(experiment: &Experiment, first: u64) -> Self {
        let strategies = experiment.players.len() + experiment.handovers().len();
        let (solos, differences, cells) = match experiment.mode {
            Mode::Run(_) => (strategies, 0, experiment.rules.board().area()),
            Mode::Compare { .. } | Mode::Analyse { .. } => {
                (strategies, strategies - 1, experiment.rules.board().area())
            }
            Mode::Tournament(_) => (0, 0, 0),
        };
        let mut other_rows = BTreeMap::new();
        other_rows.extend(
            RowFile::of(experiment)
                .filter(|&file| file != RowFile::Games)
                .map(|file| (file, Checksum::default())),
        );
        let duels = |pairing| DuelTally {
            wins: Wins::new(experiment.rules.equal_turns()),
            shots: experiment.counts_duel_shots(pairing).then(DuelShots::default),
            ..DuelTally::default()
        };
        Self {
            games: first..first,
            solos: vec![SoloTally::default(); solos],
            differences: vec![Clusters::default(); differences],
            duels: experiment.pairings().into_iter().map(duels).collect(),
            cover: vec![0; cells],
            probes: Probes::new(),
            rows: Checksum::default(),
            other_rows,
            luck: experiment.is_luck_adjusted().then(|| LuckTallies::new(solos, differences)),
            analysis: matches!(experiment.mode, Mode::Analyse { .. })
                .then(|| AnalysisTally::new(&experiment.rules)),
        }
    }

    pub(crate) fn checksum(&self, file: RowFile) -> Checksum {
        match file {
            RowFile::Games => self.rows,
            _ => self.other_rows.get(&file).copied().unwrap_or_default(),
        }
    }

    pub(crate) fn checksum_mut(&mut self, file: RowFile) -> &mut Checksum {
        match file {
            RowFile::Games => &mut self.rows,
            _ => self.other_rows.entry(file).or_default(),
        }
    }

    /// Adds the range that comes next.
    pub(crate) fn append(&mut self, experiment: &Experiment, next: &Self) {
        assert_eq!(self.games.end, next.games.start, "ranges are added in order");
        if !(self.has_shots_by_fleet() && next.has_shots_by_fleet()) {
            self.forget_shots_by_fleet();
        } else if let Some(slots) = FleetSlots::of(experiment) {
            for (own, more) in self.solos.iter_mut().zip(&next.solos) {
                let more = slots.lines(&next.games).zip(more.by_fleet.iter().copied());
                slots.add(&mut own.by_fleet, &self.games, next.games.end, more);
            }
        }
        self.games.end = next.games.end;
        self.solos.iter_mut().zip(&next.solos).for_each(|(own, next)| own.append(next));
        self.differences.iter_mut().zip(&next.differences).for_each(|(own, next)| own.merge(next));
        self.duels.iter_mut().zip(&next.duels).for_each(|(own, next)| own.append(next));
        add_each(&mut self.cover, &next.cover);
        self.probes.extend(&next.probes);
        self.luck.iter_mut().zip(&next.luck).for_each(|(own, next)| own.append(next));
        self.analysis.iter_mut().zip(&next.analysis).for_each(|(own, next)| own.append(next));
        RowFile::of(experiment).for_each(|file| self.checksum_mut(file).append(next.checksum(file)));
    }

    /// Whether each of its games, if it has any, is counted at its line of a file of fleets.
    pub(crate) fn has_shots_by_fleet(&self) -> bool {
        self.games.is_empty() || self.solos.iter().all(|solo| !solo.by_fleet.is_empty())
    }

    pub(crate) fn forget_shots_by_fleet(&mut self) {
        self.solos.iter_mut().for_each(|solo| solo.by_fleet.clear());
    }

    /// Whether some duels came without their records, which leaves gaps in the rows and the probes.
    pub(crate) fn lacks_records(&self) -> bool {
        self.duels.iter().any(|duel| duel.lacks_records)
    }

    /// Takes over the gaps in another tally of the same games, so that the rest can be compared.
    fn copy_gaps(&mut self, other: &Self) {
        if !other.has_shots_by_fleet() {
            self.forget_shots_by_fleet();
        }
        self.duels.iter_mut().zip(&other.duels).for_each(|(own, other)| own.copy_gaps(other));
        if other.lacks_records() {
            self.probes.retain(|game, _| other.probes.contains_key(game));
            (self.rows, self.other_rows) = (other.rows, other.other_rows.clone());
        }
    }

    /// Whether it has the experiment's shape, and the games of its range could have given every part.
    pub(crate) fn fits(&self, experiment: &Experiment) -> bool {
        let games = self.games.end.checked_sub(self.games.start);
        let Some(games) = games.filter(|&games| games <= experiment.games) else { return false };
        let shape = |it: &Self| (it.solos.len(), it.differences.len(), it.duels.len(), it.cover.len());
        let (rules, mut rows) = (&experiment.rules, self.other_rows.values().chain([&self.rows]));
        let slots =
            if self.has_shots_by_fleet() { games.min(experiment.tallied_fleets().len() as u64) } else { 0 };
        shape(self) == shape(&Self::new(experiment, 0))
            && self.luck.is_some() == experiment.is_luck_adjusted()
            && self.luck.iter().all(|luck| luck.fits(self.solos.len(), self.differences.len(), games))
            && self.analysis.as_ref().map(|it| it.fits(games, rules))
                == matches!(experiment.mode, Mode::Analyse { .. }).then_some(true)
            && self
                .solos
                .iter()
                .all(|solo| solo.fits(games, experiment) && solo.by_fleet.len() as u64 == slots)
            && self.differences.iter().all(|difference| difference.fits(games, rules.open_cells() as u64))
            && self.duels.iter().all(|duel| duel.fits(games, rules))
            && self.cover.iter().all(|&fleets| fleets <= games)
            && rows.all(|rows| i64::try_from(rows.bytes).is_ok())
    }

    /// What the strategies' differences show, by the test that the experiment asks for.
    pub(crate) fn differences(&self, experiment: &Experiment) -> Vec<Difference> {
        judge(experiment, self.differences.iter().map(|it| it.estimate()).collect())
    }

    /// The same with the luck taken out, if that was asked for and there are enough units.
    pub(crate) fn adjusted_differences(&self, experiment: &Experiment) -> Option<Vec<Difference>> {
        let luck = self.luck.as_ref()?;
        Some(judge(
            experiment,
            (0..self.differences.len()).map(|at| luck.difference(at)).collect::<Option<_>>()?,
        ))
    }

    /// How far each pairing's first player is from winning half of its games, if a sequential test judges that.
    pub(crate) fn leads(&self, experiment: &Experiment) -> Vec<Difference> {
        let leads = |margin| stats::judge_leads(self.duels.iter().map(|duel| &duel.wins), margin);
        experiment.margin().map(leads).unwrap_or_default()
    }

    /// The differences that verdicts go by: the luck-adjusted ones, where there are any.
    pub(crate) fn deciding(&self, experiment: &Experiment) -> Vec<Difference> {
        self.adjusted_differences(experiment).unwrap_or_else(|| self.differences(experiment))
    }

    /// Whether a sequential test needs no more games.
    pub(crate) fn is_settled(&self, experiment: &Experiment) -> bool {
        self.deciding(experiment).iter().chain(&self.leads(experiment)).all(Difference::is_settled)
    }
}

fn judge(experiment: &Experiment, differences: Vec<Estimate>) -> Vec<Difference> {
    let strategies = (1..experiment.players.len()).zip(differences);
    let differences: Vec<_> = strategies.map(|(at, it)| it.reaching(experiment.reach(at))).collect();
    match experiment.margin() {
        Some(margin) => stats::compare_sequentially(&differences, margin),
        None => stats::compare(&differences),
    }
}

#[inline]
pub(crate) fn add_each(counts: &mut [u64], more: &[u64]) {
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
}

/// Leaves a count out of a checkpoint, which then reads as it did before there was such a count.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
