//! Fits both sides of a large game, and then measures them on fresh seeds.
//!
//! The shooter plays fleets that are bred against it, and moves towards expecting the hardest. The hider plays
//! `admiral2` with its own weights as the prior, and moves towards the places that last longest.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use gunnery_engine::{Cancel, Fleet, Stream};
use gunnery_strategies::{Equilibrium, Order, Registry, SelfPlayFit, Strategy};

use super::{EquilibriumProgress, EquilibriumSearch, FoundEquilibrium, Watch};
use crate::{
    Error, Event, Experiment, Findings, Hide, Session, Study, StudyPlan, StudyResults,
    input::StoredFleets,
    studies::{Breeder, search_stream},
    within_time,
};

/// The percentages of the games that fit the shooter, fit the hider, seek the hardest fleet, and make each test.
const SHOOTER_SHARE: u64 = 55;
const HIDER_SHARE: u64 = 17;
const EXPLOIT_SHARE: u64 = 20;
const TEST_SHARE: u64 = 4;
/// Under a time limit the fit ends after this share of it, so that its tests are played.
const FITTING_TIME: f64 = 0.6;
/// The time for the shortest tests, if it is stopped before its own.
const LAST_MOMENT: Duration = Duration::from_secs(3);

const GAMES_A_FLEET: u64 = 4;
const MOST_FLEETS: u64 = 800;
const FEWEST_ROUNDS: u64 = 30;
/// One fleet in so many lives on, and one newcomer in so many is not bred but drawn.
const SURVIVAL: usize = 4;
const STRANGERS: usize = 20;
/// What is left of a fleet's record one round later, since the shooter has moved.
const MEMORY: f64 = 0.8;
/// A fleet is ranked as if it had had this many more games, of the round's mean length.
const PRIOR_GAMES: f64 = 12.0;
/// The fleets of `mixture.csv`.
const SAMPLE: u64 = 1_000;

const PLAYER: &str = "fitted";

pub(super) struct SelfPlay<'a> {
    search: &'a EquilibriumSearch,
    stop: Cancel,
    watch: Watch<'a>,
    stream: Stream,
    breeder: Breeder,
    fit: SelfPlayFit,
    hardest: Vec<Record>,
    played: u64,
}

/// A fleet, with its fading sums of shots and of games.
struct Record {
    fleet: Fleet,
    shots: f64,
    games: f64,
}

impl<'a> SelfPlay<'a> {
    pub(super) fn new(search: &'a EquilibriumSearch, stop: &Cancel, watch: Watch<'a>) -> Result<Self, Error> {
        let (stream, breeder) = (search_stream(search.seed), Breeder::new(&search.rules)?);
        Ok(Self {
            search,
            stop: stop.clone(),
            watch,
            stream,
            breeder,
            fit: SelfPlayFit::new(&search.rules),
            hardest: Vec::new(),
            played: 0,
        })
    }

    pub(super) fn run(mut self, began: Instant) -> Result<FoundEquilibrium, Error> {
        let budget = self.search.games;
        let fleets = (budget * SHOOTER_SHARE / 100 / GAMES_A_FLEET / FEWEST_ROUNDS).min(MOST_FLEETS);
        let rounds = budget * SHOOTER_SHARE / 100 / GAMES_A_FLEET / fleets;
        let fitting_time = self.search.share_of_time(FITTING_TIME);
        let mut done = 0;
        while done < rounds && began.elapsed() < fitting_time {
            let round = self
                .move_shooter(fleets as usize)
                .and_then(|()| self.move_hider(budget * HIDER_SHARE / 100 / rounds));
            if unless_stopped(round)?.is_none() {
                break;
            }
            done += 1;
        }
        if done == 0 {
            return Err(Error::Interrupted);
        }
        let mut found = self.measure(budget / rounds * done)?;
        found.is_finished &= done == rounds;
        if found.upper.is_none() {
            // A short test is worth a moment more than was asked for.
            self.stop = Cancel::new();
            found = within_time(Some(LAST_MOMENT), &self.stop.clone(), || self.measure(0))?;
            found.is_finished = false;
        }
        Ok(found)
    }

    fn move_shooter(&mut self, size: usize) -> Result<(), Error> {
        let parents = self.hardest.len();
        for _ in parents..size {
            let fleet = match parents > 0 && self.stream.below(STRANGERS) > 0 {
                true => {
                    // The lesser of two ranks favours the hardest.
                    let mut rank = || self.stream.below(parents).min(self.stream.below(parents));
                    let pair = [rank(), rank()].map(|rank| &self.hardest[rank].fleet);
                    self.breeder.offspring(pair, &mut self.stream)
                }
                false => self.breeder.random(&mut self.stream),
            };
            if self.hardest.iter().all(|it| it.fleet != fleet) {
                self.hardest.push(Record { fleet, shots: 0.0, games: 0.0 });
            }
        }
        let shots = self.shots(self.fit.latest().strategy(), &self.fleets(), GAMES_A_FLEET)?;
        let mean = shots.iter().sum::<f64>() / (shots.len() as u64 * GAMES_A_FLEET) as f64;
        for (it, shots) in self.hardest.iter_mut().zip(shots) {
            (it.shots, it.games) = (MEMORY * it.shots + shots, MEMORY * it.games + GAMES_A_FLEET as f64);
        }
        let excess = |it: &Record| (it.shots - mean * it.games) / (it.games + PRIOR_GAMES);
        self.hardest.sort_by(|one, other| excess(other).total_cmp(&excess(one)));
        self.hardest.truncate(size.div_ceil(SURVIVAL));
        self.fit.expect(&self.fleets());
        Ok(())
    }

    fn fleets(&self) -> Vec<Fleet> {
        self.hardest.iter().map(|it| it.fleet.clone()).collect()
    }

    fn move_hider(&mut self, games: u64) -> Result<(), Error> {
        let sides = self.fit.latest();
        let fleets = self.hidden_by(&sides, games)?;
        let shots = self.shots(best_reply(&sides), &fleets, 1)?;
        self.fit.evade(&fleets.into_iter().zip(shots).collect::<Vec<_>>());
        Ok(())
    }

    /// The tests that go with a fit of so large a budget.
    fn measure(&mut self, budget: u64) -> Result<FoundEquilibrium, Error> {
        let (equilibrium, budget) = (self.fit.equilibrium(), budget.max(EquilibriumSearch::MIN_GAMES));
        let mut test = |strategy: Strategy| {
            let hider = equilibrium.placement().map_err(Error::input)?;
            let run = self.run_of(budget * TEST_SHARE / 100).placement(PLAYER);
            let results = self.play(
                run.into(),
                strategy,
                Registry::new().with_placement(PLAYER, "", move |_, _| Ok(hider.clone())),
            )?;
            let summary = &results.single().expect("a run has single results").summaries()[0];
            Ok((summary.mean, summary.interval))
        };
        let (lower, lower_interval) = unless_stopped(test(best_reply(&equilibrium)))?.unzip();
        let (value, value_interval) = unless_stopped(test(equilibrium.strategy()))?.unzip();
        let search = Study::exploit(self.run_of(budget * EXPLOIT_SHARE / 100));
        let exploits = unless_stopped(self.play(search, equilibrium.strategy(), Registry::new()))?;
        let hardest = exploits.and_then(|it| match it.findings() {
            Findings::Exploit(found) => Some((found.fleets[0].mean, found.fleets[0].interval)),
            _ => None,
        });
        let (upper, upper_interval) = hardest.unzip();
        // What was found is saved even after a request to stop.
        let sample = Cancel::new().scope(|| self.hidden_by(&equilibrium, SAMPLE))?;
        Ok(FoundEquilibrium {
            equilibrium,
            value,
            // Each side's own opponent is a reply to it too.
            lower: lower.map(|lower| value.map_or(lower, |value| value.min(lower))),
            upper: upper.zip(value).map(|(upper, value)| upper.max(value)),
            intervals: [value_interval, lower_interval, upper_interval].map(Option::flatten),
            is_proven: false,
            is_finished: upper.is_some(),
            mixture: sample.into_iter().map(|fleet| (1.0 / SAMPLE as f64, fleet)).collect(),
        })
    }

    fn hidden_by(&mut self, sides: &Equilibrium, count: u64) -> Result<Vec<Fleet>, Error> {
        let stopped =
            |error: String| if self.stop.is_requested() { Error::Interrupted } else { Error::input(error) };
        let placement = sides.placement().map_err(|error| stopped(error.to_string()))?;
        let seed = (self.stream.next_u64(), Order::File);
        Hide::draw(&placement, &self.search.rules, seed, count).map_err(|fault| stopped(fault.to_string()))
    }

    /// The shots that a strategy takes for each fleet, added up over some games.
    fn shots(&mut self, strategy: Strategy, fleets: &[Fleet], games_each: u64) -> Result<Vec<f64>, Error> {
        let mut run = self.run_of(games_each * fleets.len() as u64).placement(format!("file:path={PLAYER}"));
        run.fleets = Arc::new(StoredFleets::from([(
            PLAYER.to_owned(),
            fleets.iter().map(ToString::to_string).collect(),
        )]));
        let results = self.play(run.into(), strategy, Registry::new())?;
        let played = &results.trials[0];
        Ok(played.ledger.total(&played.trial.experiment).solos[0]
            .by_fleet
            .iter()
            .map(|&shots| shots as f64)
            .collect())
    }

    /// A run with a seed of its own.
    fn run_of(&mut self, games: u64) -> Experiment {
        let mut run = Experiment::run([PLAYER])
            .rules(self.search.rules.clone())
            .games(games)
            .seed(self.stream.next_u64());
        run.resources.threads = self.search.threads;
        run
    }

    fn play(&mut self, study: Study, strategy: Strategy, registry: Registry) -> Result<StudyResults, Error> {
        let registry = registry.with_strategy(PLAYER, "", move |_, _| Ok(strategy.clone()));
        let session = Session::new().cancel(self.stop.clone()).watch(|event| {
            if let Event::Progress(now) = event {
                (self.watch)(EquilibriumProgress::Playing(self.played + now.games));
            }
        });
        let results = session.study(&StudyPlan::new(&study, &registry)?)?.into_final()?;
        self.played += study.experiment.games;
        Ok(results)
    }
}

/// The strongest shooter here that knows how the hider hides.
fn best_reply(sides: &Equilibrium) -> Strategy {
    Strategy::admiral2_expecting(sides.prior().expect("the sides are fitted"))
}

fn unless_stopped<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    if matches!(result, Err(Error::Interrupted)) { Ok(None) } else { result.map(Some) }
}
