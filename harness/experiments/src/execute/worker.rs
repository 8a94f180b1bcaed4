//! One thread's players, which turn a range of games into a tally.

use std::{collections::BTreeMap, ops::Range};

use gunnery_strategies::Strategy;

use super::Plan;
use crate::{
    Error, Experiment, Mode,
    arena::{BATCH, Conditions, Duels, PlayerFault, Solos, follows},
    cancel,
    gpu::GpuSolos,
    observe::{self, DuelGames, Observed, Observer, SoloGames},
    tally::{Checksum, Tally},
};

/// The games played at a time where each one's shots are kept.
const RECORDED_BATCH: u64 = 2048;
/// The games handed to a GPU at a time. It cuts them into dispatches by how fast it proves to be.
const GPU_BATCH: u64 = 1 << 30;

/// The started players of a plan, on one thread. Dropping it ends its bots.
pub struct Worker {
    plan: Plan,
    arena: Arena,
    observers: Vec<Box<dyn Observer>>,
    batch: u64,
}

enum Arena {
    Solos(Box<Solos>),
    Duels(Box<Duels>, Vec<[usize; 2]>),
    Gpu(Box<GpuSolos>),
}

impl Worker {
    /// Starts the players.
    ///
    /// # Errors
    /// [`Error::Fault`] if one cannot start.
    pub fn new(plan: &Plan) -> Result<Self, Error> {
        let Plan { experiment, players, .. } = plan;
        let observers = observe::observers(experiment);
        let keeps_shots = observers.iter().any(|observer| observer.needs_shots());
        let conditions = &Conditions { keeps_shots, ..experiment.conditions() };
        let arena = if let Some(job) = &plan.gpu {
            Arena::Gpu(Box::new(GpuSolos::new(job, experiment, players)?))
        } else if experiment.is_tournament() {
            Arena::Duels(
                Box::new(Duels::new(conditions, players, &experiment.pairings())?),
                experiment.pairings(),
            )
        } else {
            let strategies: Vec<_> = players.iter().map(|player| player.strategy.clone()).collect();
            let mut solos = Solos::new(conditions, &strategies, &players[0].placement)?;
            if let Mode::Analyse { trusts_handovers, .. } = experiment.mode {
                add_handovers(&mut solos, experiment, trusts_handovers, [&strategies[0], &strategies[1]])?;
            }
            Arena::Solos(Box::new(solos))
        };
        let batch = experiment.whole_units(match arena {
            Arena::Gpu(_) => GPU_BATCH,
            _ if keeps_shots => RECORDED_BATCH,
            _ => BATCH,
        });
        Ok(Self { plan: plan.clone(), arena, observers, batch })
    }

    /// Plays a range that an [`Executor`](super::Executor) was given.
    ///
    /// # Errors
    /// [`Error::Fault`] for a fault that is not forfeited, and [`Error::Interrupted`] if it was cancelled.
    pub fn play(&mut self, games: Range<u64>) -> Result<Observed, Error> {
        let mut observed =
            Observed { tally: Tally::new(&self.plan.experiment, games.start), rows: BTreeMap::new() };
        for first in games.clone().step_by(self.batch as usize) {
            let batch = first..(first + self.batch).min(games.end);
            self.play_batch(batch, &mut observed)?;
        }
        // An observer may have cut its own work short.
        if cancel::requested() {
            return Err(Error::Interrupted);
        }
        observed.tally.games = games;
        for (&file, rows) in &observed.rows {
            *observed.tally.checksum_mut(file) = Checksum::of(rows);
        }
        Ok(observed)
    }

    fn play_batch(&mut self, games: Range<u64>, observed: &mut Observed) -> Result<(), Error> {
        let (experiment, explain) = (&self.plan.experiment, |fault| self.plan.explain(fault));
        match &mut self.arena {
            Arena::Solos(solos) => {
                solos.play(games.clone()).map_err(explain)?;
                let batch = SoloGames { experiment, games, series: solos.series().collect() };
                self.observers.iter_mut().for_each(|observer| observer.solos(&batch, observed));
            }
            Arena::Duels(duels, pairings) => {
                for (pairing, &players) in pairings.iter().enumerate() {
                    let series = duels.play(players, games.clone()).map_err(explain)?;
                    let batch = DuelGames { experiment, games: games.clone(), pairing, players, series };
                    self.observers.iter_mut().for_each(|observer| observer.duels(&batch, observed));
                }
            }
            Arena::Gpu(gpu) => gpu.play(experiment, games, &mut self.observers, observed)?,
        }
        Ok(())
    }
}

/// Every worker comes to the same decisions, and the tallies keep them: see [`follows`].
fn add_handovers(
    solos: &mut Solos,
    experiment: &Experiment,
    are_trusted: bool,
    strategies: [&Strategy; 2],
) -> Result<(), PlayerFault> {
    let (handovers, mut is_lost) = (experiment.handovers(), [false; 2]);
    for (at, strategy) in strategies.into_iter().enumerate() {
        let matters = !are_trusted && handovers.iter().any(|it| it.needs_to_follow()[at]);
        is_lost[at] = matters && !follows(strategy, &experiment.rules)?;
    }
    handovers.into_iter().try_for_each(|handover| {
        let is_followed = !(0..2).any(|at| is_lost[at] && handover.needs_to_follow()[at]);
        solos.add_handover(handover, strategies, is_followed)
    })
}
