//! One thread's players, which turn a range of games into a tally.

use std::{mem, ops::Range};

use super::{Checksum, Experiment, Mode, Plan, Tally, probes, queue::STEP, rows::Rows};
use crate::arena::{BATCH, Duels, Foul, Solos};

/// The rows of `games.csv` in one range, which keeps it under a megabyte.
const RANGE_ROWS: u64 = 8192;

/// A range of games, played.
pub(super) struct Played {
    pub(super) tally: Tally,
    pub(super) rows: Vec<u8>,
}

pub(super) struct Worker<'a> {
    experiment: &'a Experiment,
    arena: Arena,
    rows: Rows,
}

enum Arena {
    Solos(Box<Solos>),
    Duels(Box<Duels>, Vec<[usize; 2]>),
}

impl<'a> Worker<'a> {
    pub(super) fn new(Plan { experiment, conditions, players, .. }: &'a Plan) -> Result<Self, Foul> {
        let arena = if experiment.mode == Mode::Tournament {
            Arena::Duels(Box::new(Duels::new(conditions, players)?), experiment.pairings())
        } else {
            let strategies: Vec<_> = players.iter().map(|player| player.strategy.clone()).collect();
            Arena::Solos(Box::new(Solos::new(conditions, &strategies, &players[0].placement)?))
        };
        Ok(Self { experiment, arena, rows: Rows::new(experiment) })
    }

    /// The longest range that it should be given.
    pub(super) fn most_games(&self) -> u64 {
        let rows_a_game = match &self.arena {
            Arena::Solos(_) => self.experiment.players.len(),
            Arena::Duels(_, pairings) => pairings.len(),
        };
        if self.experiment.per_game { (RANGE_ROWS / rows_a_game as u64).max(STEP / 2) } else { u64::MAX }
    }

    /// Plays a range that starts a unit.
    pub(super) fn play(&mut self, games: Range<u64>) -> Result<Played, Foul> {
        let Self { experiment, arena, rows } = self;
        let mut tally = Tally::new(experiment, games.start);
        let batch = experiment.whole_units(BATCH);
        for first in games.clone().step_by(batch as usize) {
            let games = first..(first + batch).min(games.end);
            match arena {
                Arena::Solos(solos) => play_solos(experiment, solos, games, &mut tally, rows)?,
                Arena::Duels(duels, pairings) => {
                    play_duels(experiment, duels, pairings, games, &mut tally, rows)?
                }
            }
        }
        let next = Vec::with_capacity(rows.text.len() * 9 / 8);
        let rows = mem::replace(&mut rows.text, next);
        (tally.games, tally.rows) = (games, Checksum::of(&rows));
        Ok(Played { tally, rows })
    }
}

fn play_solos(
    experiment: &Experiment,
    solos: &mut Solos,
    games: Range<u64>,
    tally: &mut Tally,
    rows: &mut Rows,
) -> Result<(), Foul> {
    solos.play(games.clone())?;
    let all: Vec<_> = (0..experiment.players.len()).map(|strategy| solos.series(strategy)).collect();
    tally.add_solos(experiment, games.start, &all);
    for series in &all {
        probes::note(experiment, &games, &mut tally.probes, |index| series.scores[index].shots);
    }
    if experiment.per_game {
        for (index, game) in games.enumerate() {
            for (strategy, series) in all.iter().enumerate() {
                rows.solo(strategy, game, series.scores[index], series.fleets.get(index));
            }
        }
    }
    Ok(())
}

fn play_duels(
    experiment: &Experiment,
    duels: &mut Duels,
    pairings: &[[usize; 2]],
    games: Range<u64>,
    tally: &mut Tally,
    rows: &mut Rows,
) -> Result<(), Foul> {
    let mut kept = Vec::new();
    for (&pairing, duel) in pairings.iter().zip(&mut tally.duels) {
        let bouts = duels.play(pairing, games.clone())?;
        duel.add(experiment, games.start, bouts);
        probes::note(experiment, &games, &mut tally.probes, |index| bouts[index].winner as u16);
        kept.extend(experiment.per_game.then(|| (pairing, bouts.to_vec())));
    }
    if experiment.per_game {
        for (index, game) in games.enumerate() {
            kept.iter().for_each(|(pairing, bouts)| rows.duel(*pairing, game, bouts[index]));
        }
    }
    Ok(())
}
