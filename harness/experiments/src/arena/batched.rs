//! Many games at once, for a strategy that pays dearly for each call, as one in Python does.

use gunnery_engine::{BatchGunner, Cell, Fault, Fleet, GameBatch, History, Key, Rules, Score};
use gunnery_strategies::Strategy;

use super::{
    Conditions, PlayerFault, Series,
    fleet_batch::FleetBatch,
    guard::guard,
    runner::{GameFault, Runner},
};

pub(super) struct BatchedRunner {
    gunner: Box<dyn BatchGunner>,
    slots: GameBatch,
    /// The position in the batch of each slot's game.
    positions: Vec<usize>,
    cells: Vec<Cell>,
}

type Ending = (Result<Score, Fault>, History);

impl BatchedRunner {
    /// Starts the strategy's batch form, if it has one.
    pub(super) fn start(strategy: &Strategy, rules: &Rules) -> Result<Option<Self>, PlayerFault> {
        let gunner = guard(|| strategy.batch_gunner(rules).transpose());
        let gunner = gunner.map_err(|fault| PlayerFault::outside_game(strategy.name(), fault))?;
        Ok(gunner.map(|gunner| Self {
            gunner,
            slots: GameBatch::new(rules),
            positions: Vec::new(),
            cells: Vec::new(),
        }))
    }

    /// Fires one shot in every slot, unless one is at fault.
    fn step(&mut self) -> Result<(), (usize, Fault)> {
        self.cells.clear();
        guard(|| Ok(self.gunner.aim(&mut self.slots, &mut self.cells))).map_err(|fault| (0, fault))??;
        if self.cells.len() != self.slots.len() {
            return Err((0, Fault::Miscounted { found: self.cells.len(), wanted: self.slots.len() }));
        }
        let mut shots = self.cells.iter().enumerate();
        shots.try_for_each(|(slot, &cell)| {
            self.slots.fire(slot, cell).map(drop).map_err(|fault| (slot, fault))
        })
    }

    /// Gives a slot to the next game that waits, or else closes it.
    fn hand_on(&mut self, slot: usize, next: Option<(usize, &(Fleet, Key))>) {
        if let Some((position, (fleet, key))) = next {
            self.slots.restart(slot, fleet, *key);
            self.positions[slot] = position;
        } else {
            self.slots.swap_remove(slot);
            self.positions.swap_remove(slot);
        }
    }
}

impl Runner for BatchedRunner {
    fn play(
        &mut self,
        conditions: &Conditions,
        batch: &FleetBatch,
        series: &mut Series,
    ) -> Result<(), GameFault> {
        let games: Vec<_> = batch.iter().map(|(_, fleet, key)| (fleet, key)).collect();
        let (mut waiting, mut endings) = (games.iter().enumerate(), vec![None::<Ending>; games.len()]);
        (0..self.slots.len()).rev().for_each(|slot| self.hand_on(slot, None));
        for (position, (fleet, key)) in waiting.by_ref().take(self.gunner.batch_size().max(1)) {
            self.slots.push(fleet, *key);
            self.positions.push(position);
        }
        while !self.slots.is_empty() {
            if let Err((slot, fault)) = self.step() {
                let slot = slot.min(self.slots.len() - 1);
                if !conditions.forfeits(&fault) {
                    return Err((Some(batch.games.start + self.positions[slot] as u64), fault));
                }
                endings[self.positions[slot]] = Some((Err(fault), self.slots.history(slot)));
                self.hand_on(slot, waiting.next());
                // The others may have drawn random numbers for a shot that was never fired.
                for (slot, &position) in self.positions.iter().enumerate() {
                    self.slots.restart(slot, &games[position].0, games[position].1);
                }
            }
            for slot in (0..self.slots.len()).rev() {
                if let Some(score) = self.slots.score(slot) {
                    let shots =
                        if conditions.keeps_shots { self.slots.history(slot) } else { History::default() };
                    endings[self.positions[slot]] = Some((Ok(score), shots));
                    self.hand_on(slot, waiting.next());
                }
            }
        }
        let mut endings = endings.into_iter().flatten();
        let push =
            |(ending, shots): Ending| series.push(conditions, ending.map(|score| (score, false)), &shots);
        endings.try_for_each(push).map_err(|fault| (None, fault))
    }
}
