//! A new seed gives new fleets, unless they come from a file. Some of a file's are therefore held out for the test.

use std::collections::HashMap;

use gunnery_engine::Stream;
use gunnery_strategies::Order;

use crate::{
    Command, Error, Experiment,
    studies::trials::{search_stream, shuffle},
};

/// One distinct fleet in this many is held out.
const HELD_OUT: usize = 4;
const FEWEST_FLEETS: usize = 10 * HELD_OUT;

/// The lines of a `file` placement. Both lists are empty for any other.
#[derive(Default)]
pub(super) struct HeldOut {
    search: Vec<String>,
    test: Vec<String>,
}

impl HeldOut {
    pub(super) fn new(experiment: &Experiment, command: Command) -> Result<Self, Error> {
        let (mut fleets, mut numbers) = (Self::default(), HashMap::new());
        for line in experiment.fleets.values().flatten() {
            // Two ships of one length may be listed either way round.
            let mut ships: Vec<_> = line.split(' ').collect();
            ships.sort();
            let next = numbers.len();
            let is_held_out = *numbers.entry(ships).or_insert(next) % HELD_OUT == 0;
            if is_held_out { &mut fleets.test } else { &mut fleets.search }.push(line.clone());
        }
        // A test that is shorter than the file would otherwise meet only its top.
        if tested_order(experiment) == Order::Shuffled {
            shuffle(&mut fleets.test, &mut search_stream(!experiment.seed));
        }
        match numbers.len() {
            distinct @ 1..FEWEST_FLEETS => Err(Error::input(format!(
                "{command} tests its result on fleets that it never searched, and {distinct} different ones are too few to hold some back: give a file of {FEWEST_FLEETS} or more"
            ))),
            _ => Ok(fleets),
        }
    }

    /// Shuffles the lines, since a short round would otherwise always meet the first few.
    pub(super) fn for_search(&mut self, stream: &mut Stream) -> &[String] {
        shuffle(&mut self.search, stream);
        &self.search
    }

    pub(super) fn for_test(&self) -> &[String] {
        &self.test
    }
}

/// The order in which the test takes the fleets of a file.
pub(super) fn tested_order(run: &Experiment) -> Order {
    run.named_order().or(run.order).unwrap_or(Order::Shuffled)
}
