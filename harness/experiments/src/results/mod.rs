//! The figures and tables that are drawn from a ledger.

mod across_fleets;
mod analysis;
mod caveats;
mod complaints;
mod duels;
mod figures;
mod solos;
mod tables;

pub use analysis::{Analysis, Blunder, HandoverGain, ShotBreakdown};
pub use complaints::Complaint;
pub use figures::{
    AcrossFleets, AdjustedDifference, AdjustedMean, Comparison, Pairing, ShotsInDuels, Standing, Summary,
};

use crate::{
    Experiment, Transcript,
    tally::{COVER_GAMES, DuelTally, Ledger},
};

/// What an [`Experiment`] found. Lists that belong to another kind of experiment are empty.
#[derive(Clone, Debug)]
pub struct Results {
    experiment: Experiment,
    games: u64,
    summaries: Vec<Summary>,
    comparisons: Vec<Comparison>,
    standings: Vec<Standing>,
    pairings: Vec<Pairing>,
    analysis: Option<Analysis>,
    cover: Vec<u64>,
    duels: Vec<DuelTally>,
    /// Whether a comparison is left open mostly by the games that may not have been met.
    awaits_rare_games: bool,
    /// Whether a sequential test ended before its games did, with something left open.
    stopped_unsettled: bool,
}

impl Results {
    /// The figures of the games in one of the experiment's ledgers.
    pub fn new(experiment: &Experiment, ledger: &Ledger) -> Self {
        let (tally, labels) = (ledger.total(experiment), experiment.labels());
        let (summaries, comparisons) = solos::figures(experiment, &tally);
        Self {
            experiment: experiment.clone(),
            games: ledger.count(),
            summaries,
            comparisons,
            standings: duels::standings(experiment, &labels, &tally),
            pairings: duels::pairings(experiment, &labels, &tally),
            analysis: Analysis::new(experiment, &tally),
            awaits_rare_games: tally
                .deciding(experiment)
                .iter()
                .any(|it| it.is_mostly_unseen && !it.is_settled()),
            stopped_unsettled: ledger.is_finished(experiment)
                && ledger.games().end < experiment.range().end
                && !tally.is_settled(experiment),
            cover: tally.cover,
            duels: tally.duels,
        }
    }

    /// The settings that were played.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The games played by each strategy or pairing.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Each strategy of a run or a comparison, in the order given.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// Each strategy of a comparison after the first.
    pub fn comparisons(&self) -> &[Comparison] {
        &self.comparisons
    }

    /// The players of a tournament, strongest first.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// Each two players of a tournament, in the order given.
    pub fn pairings(&self) -> &[Pairing] {
        &self.pairings
    }

    /// The players of a tournament that could not start, each with the reason. They are not rated.
    pub fn disqualified(&self) -> impl Iterator<Item = (&str, &str)> {
        self.experiment.disqualified().map(|(player, reason)| (player.as_str(), reason.as_str()))
    }

    /// For each pairing, the duels that were stored in full.
    pub fn transcripts(&self) -> impl Iterator<Item = &[Transcript]> {
        self.duels.iter().map(|duel| duel.transcripts.as_slice())
    }

    /// What an analysis found.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    /// For each cell, how many of the first strategy's early fleets covered it; and how many fleets those are.
    pub fn cover(&self) -> (&[u64], u64) {
        (&self.cover, self.games.min(COVER_GAMES))
    }
}
