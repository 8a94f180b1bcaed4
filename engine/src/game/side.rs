use super::turns::{Score, TurnState};
use crate::{Cell, Fault, Fleet, History, Referee, Rules, Volley};

/// One player's half of a game: the referee of the fleet that it fires at, and its turns.
#[derive(Clone)]
pub(crate) struct Side {
    pub(super) referee: Referee,
    pub(super) turn: TurnState,
}

impl Side {
    pub(crate) fn new(rules: &Rules, target: &Fleet) -> Self {
        Self { referee: Referee::new(rules, target), turn: TurnState::new(rules) }
    }

    pub(crate) fn restart(&mut self, target: &Fleet) {
        self.referee.restart(target);
        self.turn = TurnState::new(self.referee.rules());
    }

    #[inline]
    pub(crate) fn has_won(&self) -> bool {
        self.referee.afloat() == 0
    }

    #[inline]
    pub(crate) fn shots_due(&self) -> usize {
        self.turn.shots_due(self.referee.rules(), self.history())
    }

    /// Fires the volley that is due. A fault changes nothing.
    #[inline]
    pub(crate) fn fire(&mut self, cells: &[Cell]) -> Result<Volley<'_>, Fault> {
        let (wanted, turns) = (self.shots_due(), self.referee.rules().turns());
        if cells.len() != wanted {
            return Err(Fault::Miscounted { found: cells.len(), wanted });
        }
        let volley = self.referee.fire(cells)?;
        self.turn.record(turns, volley);
        Ok(volley)
    }

    #[inline]
    pub(crate) fn history(&self) -> &History {
        self.referee.history()
    }

    #[inline]
    pub(crate) fn score(&self) -> Score {
        self.turn.score(self.history())
    }
}
