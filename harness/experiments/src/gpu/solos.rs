//! Turns a range of games into a tally, a dispatch at a time.

use std::ops::Range;

use gunnery_engine::{PackedFleets, Score};

use super::{
    Job,
    dispatch::{Dispatcher, Played},
    sample_check::SampleCheck,
};
use crate::{
    Error, Experiment,
    arena::{BATCH, Player, Series},
    cancel,
    observe::{Observed, Observer, SoloGames},
    tally::{COVER_GAMES, Tally, probes},
};

/// The games that are read back before the observers are shown them.
const READ_BATCH: u64 = 16 * BATCH;

/// One thread's solo games on a GPU.
pub(crate) struct GpuSolos {
    job: Job,
    dispatcher: Dispatcher,
    check: SampleCheck,
}

impl GpuSolos {
    /// Compiles the kernels, unless another thread has.
    pub(crate) fn new(job: &Job, experiment: &Experiment, players: &[Player]) -> Result<Self, Error> {
        let dispatcher = Dispatcher::new(job, experiment.seed)?;
        Ok(Self { job: job.clone(), dispatcher, check: SampleCheck::new(job, experiment, players)? })
    }

    /// Plays games that start a unit. The observers are shown only those of which they need more than the counts.
    pub(crate) fn play(
        &mut self,
        experiment: &Experiment,
        games: Range<u64>,
        observers: &mut [Box<dyn Observer>],
        observed: &mut Observed,
    ) -> Result<(), Error> {
        let read_until =
            if self.job.reads_every_game { games.end } else { COVER_GAMES.clamp(games.start, games.end) };
        let batch = experiment.whole_units(READ_BATCH);
        for first in (games.start..read_until).step_by(batch as usize) {
            let games = first..read_until.min(first + batch);
            let (series, fleets) = self.read(games.clone())?;
            let batch =
                SoloGames { experiment, games, series: series.iter().map(|it| (it, &fleets)).collect() };
            observers.iter_mut().for_each(|observer| observer.solos(&batch, observed));
        }
        self.count(experiment, read_until..games.end, &mut observed.tally)
    }

    /// Plays some games, and brings back each strategy's scores and the fleets.
    fn read(&mut self, mut left: Range<u64>) -> Result<(Vec<Series>, PackedFleets), Error> {
        let layout = self.job.layout.clone();
        let mut series: Vec<_> = (0..layout.strategies).map(|_| Series::default()).collect();
        let mut fleets = PackedFleets::new(&layout.rules);
        while !left.is_empty() {
            let games = self.dispatcher.next(&left);
            left.start = games.end;
            let played = self.dispatch(&games, vec![games.clone()])?;
            for (game, record) in games.zip(layout.records(&played.records[0])) {
                fleets.push(&self.check.fleet(game, &record)?);
                for (series, &shots) in series.iter_mut().zip(record.shots) {
                    series.scores.push(Score::solo(&layout.rules, shots as usize));
                }
            }
        }
        Ok((series, fleets))
    }

    /// Plays some games that are each a unit, and adds the device's counts of them to a tally.
    fn count(
        &mut self,
        experiment: &Experiment,
        mut left: Range<u64>,
        tally: &mut Tally,
    ) -> Result<(), Error> {
        while !left.is_empty() {
            let games = self.dispatcher.next(&left);
            left.start = games.end;
            let probed: Vec<_> = probes::within(experiment, games.clone()).collect();
            let Played { tallies, records } = self.dispatch(&games, probed.clone())?;
            for (solo, counted) in tally.solos.iter_mut().zip(&tallies) {
                counted
                    .by_shots
                    .iter()
                    .for_each(|&(shots, games)| solo.shots.add_many(shots as usize, games));
            }
            for (difference, counted) in tally.differences.iter_mut().zip(&tallies[1..]) {
                counted.by_difference.iter().for_each(|&(value, games)| difference.add_many(value, games));
            }
            for (probe, words) in probed.iter().zip(&records) {
                let games: Vec<_> = self.job.layout.records(words).collect();
                for strategy in 0..tallies.len() {
                    probes::note(experiment, probe, &mut tally.probes, |game| {
                        games[game].shots[strategy] as u16
                    });
                }
            }
        }
        Ok(())
    }

    /// Plays one dispatch, and checks it before anything is made of it.
    fn dispatch(&mut self, games: &Range<u64>, mut wanted: Vec<Range<u64>>) -> Result<Played, Error> {
        if cancel::requested() {
            return Err(Error::Interrupted);
        }
        wanted.push(SampleCheck::choose(games));
        let mut played = self.dispatcher.play(games, &wanted)?;
        let sample = played.records.pop().expect("the sample was asked for");
        self.check.check(games, &sample, &played.tallies).map(|()| played)
    }
}
