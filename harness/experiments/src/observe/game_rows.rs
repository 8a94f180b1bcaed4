//! The rows of `games.csv`: game by game, and within a game by strategy or pairing.

use super::{DuelGames, Observed, Observer, SoloGames, fields::label_fields};
use crate::{Experiment, arena::Duel, tally::RowFile};

pub(super) struct GameRows {
    labels: Vec<String>,
    is_of_duels: bool,
    /// The duels of this batch so far, by pairing.
    waiting: Vec<([usize; 2], Vec<Duel>)>,
}

impl GameRows {
    pub(super) fn new(experiment: &Experiment) -> Self {
        Self {
            labels: label_fields(experiment),
            is_of_duels: experiment.is_tournament(),
            waiting: Vec::new(),
        }
    }
}

impl Observer for GameRows {
    fn needs_shots(&self) -> bool {
        self.is_of_duels
    }

    fn solos(&mut self, batch: &SoloGames<'_>, observed: &mut Observed) {
        let mut rows = observed.rows_of(RowFile::Games);
        for (index, game) in batch.games.clone().enumerate() {
            for (label, (series, fleets)) in self.labels.iter().zip(&batch.series) {
                let score = series.scores[index];
                rows.text(label)
                    .number(game)
                    .number(score.shots.into())
                    .number(score.turns.into())
                    .fleet(fleets.get(index))
                    .end();
            }
        }
    }

    fn duels(&mut self, batch: &DuelGames<'_>, observed: &mut Observed) {
        self.waiting.truncate(batch.pairing);
        self.waiting.push((batch.players, batch.series.duels.clone()));
        if self.waiting.len() < observed.tally.duels.len() {
            return;
        }
        let mut rows = observed.rows_of(RowFile::Games);
        for (index, game) in batch.games.clone().enumerate() {
            for (players, duels) in &self.waiting {
                let (duel, label) = (duels[index], |side: u8| &self.labels[players[usize::from(side)]]);
                rows.text(label(0))
                    .text(label(1))
                    .number(game)
                    .text(label(duel.first_mover))
                    .text(if duel.is_drawn() { "" } else { label(duel.won[1].into()) });
                rows.text(if duel.forfeited { "true" } else { "false" });
                rows.number(duel.shots[0].into()).number(duel.shots[1].into()).end();
            }
        }
    }
}
