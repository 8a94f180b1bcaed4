//! What a contest's faulty bots wrote to standard error, which their authors need in order to mend them.

use super::Results;
use crate::arena::StandardError;

/// The end of a bot's standard error, with whose it is. Players are their places in the experiment.
#[non_exhaustive]
pub struct Complaint {
    /// The bot.
    pub player: usize,
    /// The one that it played, unless it was disqualified.
    pub opponent: Option<usize>,
    /// The fault, and what it wrote.
    pub error: StandardError,
}

impl Results {
    /// One for each disqualified bot, and one for each pairing in which a bot had a fault, if they wrote anything.
    pub fn complaints(&self) -> Vec<Complaint> {
        let experiment = &self.experiment;
        let at_start = experiment.labels().into_iter().enumerate().filter_map(|(player, label)| {
            let contest = experiment.contest()?;
            let (fault, text) = (contest.disqualified.get(&label)?, contest.standard_errors.get(&label)?);
            let error = StandardError { game: None, fault: fault.clone(), text: text.clone() };
            Some(Complaint { player, opponent: None, error })
        });
        let mut all: Vec<_> = at_start.collect();
        for (players, duel) in experiment.pairings().into_iter().zip(&self.duels) {
            all.extend(duel.standard_errors.sides().map(|(side, error)| Complaint {
                player: players[side],
                opponent: Some(players[1 - side]),
                error: error.clone(),
            }));
        }
        all
    }
}
