//! How a tuning's games are shared out. It counts units: games, or whole matches.

use super::HEATS;
use crate::{Error, Experiment, message::set, text::counted};

/// The least budget is this many units for each option, and as many again.
const LEAST_UNITS: u64 = 250;
const FEWEST_ROUNDS: u64 = 3;
/// A candidate's units below which a round has fewer candidates, and above which there are more rounds.
const FEW_UNITS: u64 = 20;
const AMPLE_UNITS: u64 = 100;

pub(super) struct Budget {
    pub(super) rounds: u64,
    /// The candidates of a round.
    pub(super) population: usize,
    /// The units of a round, of a heat of the race and of the test, each for all its strategies together.
    pub(super) round: u64,
    pub(super) heat: u64,
    pub(super) test: u64,
}

impl Budget {
    pub(super) fn new(experiment: &Experiment, options: usize) -> Result<Self, Error> {
        let (units, options) = (experiment.games / experiment.unit(), options as u64);
        let least = LEAST_UNITS * (options + 1);
        if units < least {
            let (budget, searched) = (counted(experiment.games, "game"), counted(options, "option"));
            return Err(bad_input!(
                "a budget of {budget} is too small to search {searched} and test the result: give ",
                set("games", least * experiment.unit()),
                " or more"
            ));
        }
        let (test, heat) = (units / 5, units * 8 / 100);
        let search = units - test - heat * HEATS.len() as u64;
        let population = (search / (FEWEST_ROUNDS * FEW_UNITS)).clamp(6, (12 + 2 * options).min(32));
        let rounds = (search / (population * AMPLE_UNITS)).clamp(FEWEST_ROUNDS, (6 + options).min(20));
        Ok(Self { rounds, population: population as usize, round: search / rounds, heat, test })
    }
}
