//! Searches for a strategy's best options in rounds, races the best, and tests the winner on fresh fleets.

mod budget;
mod candidate;
mod check;
mod effects;
mod fleets;
mod results;
mod search;
mod space;

use budget::Budget;
pub use candidate::Candidate;
pub(super) use check::check;
pub use effects::Effect;
use fleets::Fleets;
use gunnery_engine::Stream;
pub use results::{TuneResults, TuneTest};
use search::CrossEntropy;
use space::{Position, Space};

use super::{
    Study,
    trials::{Trial, Trials, search_stream},
};
use crate::{Error, Experiment, Mode, Results};

/// The candidates of each heat of the final race.
const HEATS: [usize; 2] = [6, 3];

struct Tuner<'a> {
    study: &'a Study,
    space: Space,
    fleets: Fleets,
    stream: Stream,
    trials: &'a mut dyn Trials,
    found: &'a mut TuneResults,
}

pub(super) fn conduct(study: &Study, trials: &mut dyn Trials, found: &mut TuneResults) -> Result<(), Error> {
    let (space, experiment) = (Space::new(study)?, &study.experiment);
    let budget = Budget::new(experiment, study.vary.len())?;
    let (fleets, stream) = (Fleets::new(study)?, search_stream(experiment.seed));
    let mut tuner = Tuner { study, space, fleets, stream, trials, found };
    let finalists = tuner.search(&budget)?;
    let winner = tuner.race(finalists, &budget)?;
    tuner.test(&winner, budget.test)
}

impl Tuner<'_> {
    /// Returns the finalists: where the search settled, the start, and the best of what it tried.
    fn search(&mut self, budget: &Budget) -> Result<Vec<Position>, Error> {
        let mut search = CrossEntropy::new(&self.space);
        let mut tried = Vec::new();
        for round in 0..budget.rounds {
            let mut positions = search.sample(budget.population, &mut self.stream);
            if let Some(start) = self.space.start().filter(|_| round == 0) {
                positions.push(start);
            }
            let scores = self.score(&positions, budget.round)?;
            let mut ranked: Vec<_> = positions.into_iter().zip(scores).collect();
            ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
            search.update(&ranked.iter().map(|(position, _)| position).collect::<Vec<_>>());
            tried.extend(ranked);
        }
        tried.sort_by(|one, other| one.1.total_cmp(&other.1));
        let best_tried = tried.into_iter().map(|(position, _)| position);
        Ok(self.space.distinct([search.centre()].into_iter().chain(self.space.start()).chain(best_tried)))
    }

    /// Successive halving. The best score of a search is partly luck, so the race counts only its own games.
    fn race(&mut self, finalists: Vec<Position>, budget: &Budget) -> Result<Position, Error> {
        let mut totals: Vec<_> = finalists.into_iter().map(|position| (position, 0.0)).collect();
        for size in HEATS {
            totals.truncate(size);
            let positions: Vec<_> = totals.iter().map(|(position, _)| position.clone()).collect();
            let scores = self.score(&positions, budget.heat)?;
            // A smaller heat has more games for each candidate.
            totals.iter_mut().zip(scores).for_each(|(own, score)| own.1 += score / positions.len() as f64);
            totals.sort_by(|one, other| one.1.total_cmp(&other.1));
        }
        Ok(totals.swap_remove(0).0)
    }

    /// Shares some units between the different candidates, which all meet the same fleets.
    fn score(&mut self, positions: &[Position], units: u64) -> Result<Vec<f64>, Error> {
        let distinct = self.space.distinct(positions.iter().cloned());
        let players: Vec<_> = distinct.iter().map(|it| self.space.strategy(it)).collect::<Result<_, _>>()?;
        let round = self.found.candidates.last().map_or(1, |last| last.round + 1);
        let experiment = self.experiment(players, units / distinct.len() as u64);
        let experiment = self.fleets.for_search(experiment, &mut self.stream);
        let results = self.play(format!("round {round}"), experiment)?;
        let candidates: Vec<_> = (distinct.iter().zip(results.summaries()))
            .map(|(position, summary)| Candidate::new(round, self.space.values(position), summary))
            .collect();
        let score = |position| {
            let values = self.space.values(position);
            candidates.iter().find(|it| it.values == values).map_or(f64::INFINITY, |it| it.score)
        };
        let scores = positions.iter().map(score).collect();
        self.found.candidates.extend(candidates);
        if let Some(best) = self.found.leader() {
            self.trials.leader(format!("{} at about {:.2}", best.strategy, best.score));
        }
        Ok(scores)
    }

    fn test(&mut self, winner: &Position, units: u64) -> Result<(), Error> {
        let players = vec![self.study.experiment.players[0].clone(), self.space.strategy(winner)?];
        let experiment = Experiment { mode: Mode::Compare, ..self.experiment(players, units / 2) };
        let results = self.play("the test".to_owned(), self.fleets.for_test(experiment))?;
        self.found.caveats = results.caveats();
        self.found.test = Some(TuneTest::new(&results, self.space.values(winner)));
        Ok(())
    }

    /// Every trial has a seed of its own, and so fleets that no other has seen.
    fn experiment(&mut self, players: Vec<String>, units: u64) -> Experiment {
        let run = &self.study.experiment;
        Experiment { players, games: units * run.unit(), seed: self.stream.next_u64(), ..run.clone() }
    }

    fn play(&mut self, name: String, experiment: Experiment) -> Result<Results, Error> {
        let trial = Trial { name, experiment };
        let ledger = self.trials.play(&trial)?;
        Ok(Results::new(&trial.experiment, &ledger))
    }
}
