//! What lets an organiser show how a tournament's result came about: the shots, whole duels, and each fault.

use super::{
    DuelGames, Observed, Observer,
    fields::{field, label_fields},
};
use crate::{
    Experiment,
    tally::{RowFile, probes},
};

pub(super) struct AuditTrail;

impl Observer for AuditTrail {
    fn duels(
        &mut self,
        DuelGames { experiment, games, pairing, series, .. }: &DuelGames<'_>,
        observed: &mut Observed,
    ) {
        let tally = &mut observed.tally.duels[*pairing];
        tally.shots.iter_mut().for_each(|shots| shots.add(&series.duels));
        tally.add_transcripts(&series.transcripts);
        tally.standard_errors.append(&series.standard_errors);
        let probed = probes::within(experiment, games.clone()).flatten();
        tally.probe_winners.extend(
            probed.map(|game| char::from(b'0' + series.duels[(game - games.start) as usize].digit())),
        );
    }
}

/// The rows of `faults.csv`: game by game, and within a game by pairing.
pub(super) struct FaultRows {
    labels: Vec<String>,
    /// The faults of this batch so far: the game, the offender and its opponent, and the fault.
    waiting: Vec<(u64, [usize; 2], String)>,
}

impl FaultRows {
    pub(super) fn new(experiment: &Experiment) -> Self {
        Self { labels: label_fields(experiment), waiting: Vec::new() }
    }
}

impl Observer for FaultRows {
    fn duels(&mut self, batch: &DuelGames<'_>, observed: &mut Observed) {
        for (game, fault) in &batch.series.faults {
            let loser = batch.series.duels[(game - batch.games.start) as usize].loser();
            self.waiting.push((*game, [batch.players[loser], batch.players[1 - loser]], field(fault)));
        }
        if batch.pairing + 1 < observed.tally.duels.len() {
            return;
        }
        if batch.games.start == 0 {
            observed
                .rows
                .entry(RowFile::Faults)
                .or_default()
                .extend(disqualification_rows(batch.experiment).bytes());
        }
        self.waiting.sort_by_key(|&(game, ..)| game);
        let mut rows = observed.rows_of(RowFile::Faults);
        for (game, [offender, opponent], fault) in self.waiting.drain(..) {
            rows.text(&self.labels[offender]).text(&self.labels[opponent]).number(game).text(&fault).end();
        }
    }
}

/// The first rows of `faults.csv`, which have no opponent and no game.
pub(crate) fn disqualification_rows(experiment: &Experiment) -> String {
    let row = |(player, fault): (&String, &String)| format!("{},,,{}\n", field(player), field(fault));
    experiment.disqualified().map(row).collect()
}
