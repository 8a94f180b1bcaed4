//! A batch's views as positions: setting them up, looking ahead, and their odds.

use std::{ops::Range, sync::PoisonError};

use super::{Layer, ViewBatch};
use crate::{
    Cell, ExactError, Fault, History, Key, OddsCalculator, Outcomes, PositionError, PositionSampler, Prior,
    Stream, Volley, WhichShips,
};

/// What some odds are the chance of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OddsOf {
    /// Any ship.
    Ships,
    /// A ship's head.
    Heads,
    /// One of some ships.
    Only(WhichShips),
}

impl ViewBatch {
    /// A batch with no slots, whose odds, outcomes and samples expect a prior.
    pub fn expecting(prior: &Prior) -> Self {
        let mut batch = Self::new(prior.rules());
        batch.prior = Some(prior.clone());
        batch
    }

    /// That prior, if it has one.
    pub fn prior(&self) -> Option<&Prior> {
        self.prior.as_ref()
    }

    /// What draws the fleets that fit a slot's answers.
    ///
    /// # Errors
    /// As [`PositionSampler::new`].
    pub fn sampler(&self, slot: usize) -> Result<PositionSampler, ExactError> {
        match &self.prior {
            Some(prior) => PositionSampler::expecting(prior, &self.history(slot)),
            None => PositionSampler::new(self.rules(), &self.history(slot)),
        }
    }

    /// Adds a last slot that has had these answers, and returns it.
    ///
    /// # Errors
    /// If no fleet gives them.
    pub fn push_position(&mut self, history: &History, key: Key) -> Result<usize, PositionError> {
        PositionError::check(self.rules(), history)?;
        let slot = self.push(key);
        history.volleys().for_each(|volley| self.hear(slot, volley));
        Ok(slot)
    }

    /// A copy to look ahead in. Its streams are drawn from these, so that no two copies repeat each other.
    pub fn branch(&mut self) -> Self {
        let mut branch = self.clone();
        for (own, new) in self.streams().iter_mut().zip(branch.streams()) {
            *new = Stream::new(own.next_key());
        }
        branch
    }

    /// Checks that a slot has yet to hear of some cells, as it has of those that are pending.
    ///
    /// # Errors
    /// If a cell is off the board, blocked, answered or given twice.
    pub fn check_unanswered(&self, slot: usize, cells: &[Cell]) -> Result<(), Fault> {
        cells.iter().enumerate().try_for_each(|(index, &cell)| match self.check(slot, cell) {
            _ if cells[..index].contains(&cell) => Err(Fault::Repeated(cell)),
            Err(_) if self.cells(slot, Layer::Pending).contains(&cell) => Ok(()),
            checked => checked,
        })
    }

    /// Takes in answers that a slot might get. Pending cells that they leave out stay pending.
    ///
    /// # Errors
    /// If no fleet gives them. The slot is then unchanged.
    pub fn suppose(&mut self, slot: usize, volley: Volley<'_>) -> Result<(), PositionError> {
        let mut history = self.history(slot);
        history.push(volley);
        PositionError::check(self.rules(), &history)?;
        let mut pending = self.cells(slot, Layer::Pending);
        pending.retain(|&cell| volley.shots().iter().all(|shot| shot.cell() != cell));
        self.hear(slot, volley);
        pending.into_iter().for_each(|cell| self.call(slot, cell).expect("it has no answer yet"));
        Ok(())
    }

    /// Writes some slots' [odds](OddsCalculator::odds), in the shape (slots, rows, columns).
    ///
    /// # Errors
    /// If it is proven that no fleet gives a slot's answers.
    pub fn write_odds(&self, slots: Range<usize>, of: OddsOf, out: &mut [f64]) -> Result<(), ExactError> {
        let (rules, mut history) = (self.rules(), History::default());
        assert_eq!(out.len(), slots.len() * rules.board().area(), "the array has a board for each slot");
        self.calculate(|calculator| {
            for (slot, out) in slots.zip(out.chunks_exact_mut(rules.board().area())) {
                self.logs[slot].write_history(rules, &mut history);
                match of {
                    OddsOf::Ships => calculator.odds(slot, &history)?.write_ships(out),
                    OddsOf::Heads => calculator.odds(slot, &history)?.write_heads(out),
                    OddsOf::Only(ships) => {
                        out.fill(0.0);
                        for &kind in rules.kinds().iter().filter(|&&kind| ships.includes(kind)) {
                            let odds = calculator.ship_odds(&history, kind)?;
                            out.iter_mut().zip(odds).for_each(|(all, own)| *all = (*all + own).min(1.0));
                        }
                    }
                }
            }
            Ok(())
        })
    }

    /// How a slot's volley at these cells [may turn out](OddsCalculator::outcomes).
    ///
    /// # Errors
    /// As that.
    pub fn outcomes(&self, slot: usize, cells: &[Cell]) -> Result<Outcomes, ExactError> {
        self.calculate(|calculator| calculator.outcomes(&self.history(slot), cells))
    }

    fn calculate<T>(&self, work: impl FnOnce(&mut OddsCalculator) -> T) -> T {
        let mut calculator = self.calculator.lock().unwrap_or_else(PoisonError::into_inner);
        work(calculator.get_or_insert_with(|| {
            self.prior.as_ref().map_or_else(|| OddsCalculator::new(self.rules()), OddsCalculator::expecting)
        }))
    }
}
