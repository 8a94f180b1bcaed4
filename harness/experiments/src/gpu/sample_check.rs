//! Holds what a GPU reports against the CPU, since a driver may compile a kernel wrongly.

use std::{collections::BTreeMap, fmt::Display, ops::Range};

use gunnery_engine::{Fleet, Score};

use super::{
    Job,
    records::{Counts, DeviceTally, Record},
};
use crate::{
    Error, Experiment,
    arena::{Conditions, Player, Solos},
    message::set,
};

/// The games of each dispatch that the CPU plays again. A thread's first dispatch has no others.
pub(super) const SAMPLE: u64 = 512;

pub(super) struct SampleCheck {
    job: Job,
    names: Vec<String>,
    cpu: Solos,
}

impl SampleCheck {
    pub(super) fn new(job: &Job, experiment: &Experiment, players: &[Player]) -> Result<Self, Error> {
        // No player here remembers, so a sample need not start a match.
        let conditions = Conditions { match_length: 1, ..experiment.conditions() };
        let strategies: Vec<_> = players.iter().map(|player| player.strategy.clone()).collect();
        let cpu = Solos::new(&conditions, &strategies, &players[0].placement)?;
        Ok(Self { job: job.clone(), names: experiment.players.clone(), cpu })
    }

    /// The games of a dispatch to check. They lie anywhere in it, so that every part of the device has its turn.
    pub(super) fn choose(games: &Range<u64>) -> Range<u64> {
        let spare = (games.end - games.start).saturating_sub(SAMPLE);
        let first = games.start + u64::from(crc32fast::hash(&games.start.to_le_bytes())) % (spare + 1);
        first..games.end.min(first + SAMPLE)
    }

    /// Checks the records of the games that were chosen, and the tallies of the whole dispatch.
    pub(super) fn check(
        &mut self,
        games: &Range<u64>,
        sample: &[u32],
        tallies: &[DeviceTally],
    ) -> Result<(), Error> {
        let chosen = Self::choose(games);
        self.cpu.play(chosen.clone())?;
        for (position, (game, record)) in chosen.clone().zip(self.job.layout.records(sample)).enumerate() {
            let fleet = self.fleet(game, &record)?;
            for ((series, fleets), (name, &shots)) in
                self.cpu.series().zip(self.names.iter().zip(record.shots))
            {
                let expected = series.scores[position].shots;
                if fleet != fleets.fleet(position) {
                    return Err(self.wrong(format!("the fleet of game {game} is not the CPU's")));
                } else if shots != u32::from(expected) {
                    return Err(self.wrong(format!(
                        "in game {game}, {name} took {shots} shots, and {expected} on the CPU"
                    )));
                }
            }
        }
        let is_right =
            if chosen == *games { tallies == self.cpu_tallies() } else { self.add_up(games, tallies) };
        match is_right {
            true => Ok(()),
            false => Err(self.wrong(format!(
                "games {} to {} have a fault, or are miscounted",
                games.start,
                games.end - 1
            ))),
        }
    }

    /// A record's fleet, which must be legal.
    pub(super) fn fleet(&self, game: u64, record: &Record<'_>) -> Result<Fleet, Error> {
        record.fleet().ok_or_else(|| self.wrong(format!("the fleet of game {game} is illegal")))
    }

    /// What the device should have counted of the sample.
    fn cpu_tallies(&self) -> Vec<DeviceTally> {
        let scores: Vec<&[Score]> = self.cpu.series().map(|(series, _)| &series.scores[..]).collect();
        let tally = |(strategy, own): (usize, &&[Score])| {
            let pairs = own.iter().zip(scores[0]).filter(|_| strategy > 0);
            DeviceTally {
                by_shots: counts(own.iter().map(|score| score.shots.into())),
                by_difference: counts(
                    pairs.map(|(own, first)| i64::from(own.shots) - i64::from(first.shots)),
                ),
            }
        };
        scores.iter().enumerate().map(tally).collect()
    }

    /// Whether each game is counted once, none had a fault, and the differences are those of the totals.
    fn add_up(&self, games: &Range<u64>, tallies: &[DeviceTally]) -> bool {
        let sums = |counts: &Counts| {
            counts
                .iter()
                .fold((0, 0), |(all, total), &(value, games)| (all + games, total + value * games as i64))
        };
        let (count, (_, baseline)) = (games.end - games.start, sums(&tallies[0].by_shots));
        tallies.iter().enumerate().all(|(strategy, DeviceTally { by_shots, by_difference })| {
            let (counted, total) = sums(by_shots);
            counted == count
                && by_shots[0].0 >= self.job.layout.rules.ship_cells() as i64
                && (strategy == 0 || sums(by_difference) == (count, total - baseline))
        })
    }

    fn wrong(&self, evidence: impl Display) -> Error {
        Error::Failed(message!(
            self.job.gpu.name(),
            " computes games wrongly: {evidence}\nupdate its driver, or use ",
            set("device", "cpu"),
            "; delete any folder that it has played into, since other games may be wrong too"
        ))
    }
}

fn counts(values: impl Iterator<Item = i64>) -> Counts {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().collect()
}
