//! What a contest's faulty bots wrote to standard error, which their authors need in order to mend them.

use crate::{Experiment, Ledger, arena::StandardError};

/// The end of a bot's standard error, with whose it is. Players are their places in the experiment.
pub struct Complaint {
    pub player: usize,
    /// Unless it was disqualified.
    pub opponent: Option<usize>,
    pub error: StandardError,
}

impl Complaint {
    /// One for each disqualified bot, and one for each pairing in which a bot had a fault, if they wrote anything.
    pub(super) fn all(experiment: &Experiment, ledger: &Ledger) -> Vec<Self> {
        let at_start = experiment.labels().into_iter().enumerate().filter_map(|(player, label)| {
            let (fault, text) =
                (experiment.disqualified.get(&label)?, experiment.standard_errors.get(&label)?);
            let error = StandardError { game: None, fault: fault.clone(), text: text.clone() };
            Some(Self { player, opponent: None, error })
        });
        let mut all: Vec<_> = at_start.collect();
        for (players, duel) in experiment.pairings().into_iter().zip(ledger.total(experiment).duels) {
            all.extend(duel.standard_errors.sides().map(|(side, error)| Self {
                player: players[side],
                opponent: Some(players[1 - side]),
                error: error.clone(),
            }));
        }
        all
    }
}
