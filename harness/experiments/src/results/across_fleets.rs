//! What a file's fleets say of other fleets like them, when each is played more than once.

use std::{collections::HashMap, ops::Range};

use super::AcrossFleets;
use crate::{Experiment, stats::Estimate, tally::FleetSlots};

/// Which of the lines that were played hold the same fleet.
pub(super) struct DistinctFleets {
    /// For each slot of the tallies, its fleet's number and its games.
    lines: Vec<(usize, u64)>,
    count: usize,
}

impl DistinctFleets {
    /// `None` unless some fleet of a file was met twice in these games.
    pub(super) fn repeated(experiment: &Experiment, games: &Range<u64>) -> Option<Self> {
        let (file, played) = (experiment.tallied_fleets(), games.end - games.start);
        let (slots, mut numbers) =
            (FleetSlots::of(experiment)?, HashMap::with_capacity(file.len().min(played as usize)));
        let lines: Vec<_> = (slots.lines(games).zip(slots.games(games)))
            .map(|(line, games)| {
                // Swapping two ships of one name makes no new fleet.
                let text = &file[line as usize];
                let mut ships: Vec<_> = experiment.rules.ships().iter().zip(text.split(' ')).collect();
                ships.sort_unstable();
                let (next, fleet) = (numbers.len(), ships.iter().map(|ship| ship.1).collect::<String>());
                (*numbers.entry(fleet).or_insert(next), games)
            })
            .collect();
        (1..played).contains(&(numbers.len() as u64)).then_some(Self { lines, count: numbers.len() })
    }

    /// The interval for a mean per game, given its total at each line.
    pub(super) fn interval(&self, total: impl Fn(usize) -> i64) -> AcrossFleets {
        let mut fleets = vec![(0, 0); self.count];
        for (line, &(fleet, games)) in self.lines.iter().enumerate() {
            fleets[fleet] = (fleets[fleet].0 + total(line), fleets[fleet].1 + games);
        }
        AcrossFleets {
            distinct_fleets: self.count as u64,
            interval: Estimate::across_groups(&fleets).interval(),
        }
    }
}
