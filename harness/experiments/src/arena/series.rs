use gunnery_engine::{Corrections, Fault, History, Score};

use super::Conditions;

/// One strategy's solo games over a range, in order.
#[derive(Default)]
pub(crate) struct Series {
    pub(crate) scores: Vec<Score>,
    /// Each game's shots and answers, if the conditions ask for them.
    pub(crate) histories: Vec<History>,
    /// The positions of the games forfeited, each scored as the whole board.
    pub(crate) forfeited: Vec<usize>,
    /// The positions of the games in which the strategy fell back on an estimate.
    pub(crate) estimated: Vec<usize>,
    /// Those of all the games.
    pub(crate) corrections: Option<Corrections>,
}

impl Series {
    pub(super) fn clear(&mut self) {
        self.scores.clear();
        self.histories.clear();
        self.forfeited.clear();
        self.estimated.clear();
        self.corrections = None;
    }

    /// Adds the next game: its score and whether the strategy estimated, or a fault.
    /// It returns a fault that may not be forfeited.
    pub(super) fn push(
        &mut self,
        conditions: &Conditions,
        ending: Result<(Score, bool), Fault>,
        history: &History,
    ) -> Result<(), Fault> {
        let (rules, position) = (&conditions.rules, self.scores.len());
        match ending {
            Ok((score, estimated)) => {
                self.scores.push(score);
                self.estimated.extend(estimated.then_some(position));
            }
            Err(fault) if conditions.forfeits(&fault) => {
                self.scores.push(Score::solo_with_hits(rules, rules.open_cells(), rules.vital_cells()));
                self.forfeited.push(position);
            }
            Err(fault) => return Err(fault),
        }
        self.histories.extend(conditions.keeps_shots.then(|| history.clone()));
        Ok(())
    }
}
