//! Searches for a strategy's best options in rounds, races the best, and tests the winner on fresh fleets.

mod budget;
mod candidate;
mod check;
mod cross_entropy;
mod effects;
mod results;
mod space;

use budget::Budget;
pub use candidate::Candidate;
pub(super) use check::check;
use cross_entropy::CrossEntropy;
pub use effects::Effect;
use gunnery_engine::Stream;
pub use results::{TuneResults, TuneTest};
use space::{Position, Space};

use super::{
    Vary,
    held_out::HeldOut,
    trials::{Choice, Stage, Trial, Trials, search_stream},
};
use crate::{Command, Error, Experiment};

/// The candidates of each heat of the final race.
const HEATS: [usize; 2] = [6, 3];

struct Tuner<'a> {
    run: &'a Experiment,
    options: &'a [Vary],
    space: Space,
    fleets: HeldOut,
    stream: Stream,
    trials: &'a mut dyn Trials,
    tried: Vec<Candidate>,
}

pub(super) fn search(run: &Experiment, options: &[Vary], trials: &mut dyn Trials) -> Result<(), Error> {
    let (space, budget) = (Space::new(run, options)?, Budget::new(run, options.len())?);
    let (fleets, stream) = (HeldOut::new(run, Command::Tune)?, search_stream(run.seed));
    let mut tuner = Tuner { run, options, space, fleets, stream, trials, tried: Vec::new() };
    let finalists = tuner.explore(&budget)?;
    let winner = tuner.race(finalists, &budget)?;
    tuner.test(&winner, budget.test)
}

impl Tuner<'_> {
    /// Returns the finalists: where the search settled, the start, and the best of what it tried.
    fn explore(&mut self, budget: &Budget) -> Result<Vec<Position>, Error> {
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
        let round = self.tried.last().map_or(1, |last| last.round + 1);
        let trial = self.trial(Stage::Round(round), players, units / distinct.len() as u64);
        let candidates = Candidate::all_of(round, self.trials.play(trial)?, self.options)?;
        let score = |position| {
            let values = self.space.values(position);
            candidates.iter().find(|it| it.values == values).map_or(f64::INFINITY, |it| it.score)
        };
        let scores = positions.iter().map(score).collect();
        self.tried.extend(candidates);
        if let Some(best) = Candidate::leader(&self.tried) {
            self.trials.leader(format!("{} at about {:.2}", best.strategy, best.score));
        }
        Ok(scores)
    }

    fn test(&mut self, winner: &Position, units: u64) -> Result<(), Error> {
        let players = vec![self.run.players[0].clone(), self.space.strategy(winner)?];
        let trial = self.trial(Stage::OptionsTest, players, units / 2);
        self.trials.play(trial).map(drop)
    }

    /// Every trial has a seed of its own, and so fleets that no other has seen.
    fn trial(&mut self, stage: Stage, players: Vec<String>, units: u64) -> Trial {
        let (games, seed) = (units * self.run.unit(), self.stream.next_u64());
        let lines = match stage {
            Stage::OptionsTest => self.fleets.for_test(),
            _ => self.fleets.for_search(&mut self.stream),
        };
        let fleets = lines.iter().take(games as usize).cloned().collect();
        Trial::chosen(self.run, Choice { fleets, ..Choice::new(stage, players, games, seed) })
    }
}
