use std::cmp::Reverse;

use gunnery_engine::Rules;
use serde::{Deserialize, Serialize};

use super::add_each;

/// The exact odds are costly, so blunders are looked for in this many games.
pub(crate) const BLUNDER_GAMES: u64 = 100;
const KEPT_BLUNDERS: usize = 10;

/// Where the shots of an analysis went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AnalysisTally {
    /// For the strategy, and for the one that it is held against.
    pub(crate) shots: [ShotTally; 2],
    /// The strategy's worst shot of each game, for the worst few games.
    pub(crate) blunders: Vec<BlunderTally>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShotTally {
    pub(crate) hunting_misses: u64,
    pub(crate) chasing_misses: u64,
    pub(crate) ruled_out: u64,
    /// For each kind of ship, the sum of the numbers of the shots that found one, and of those that sank one.
    pub(crate) found: Vec<u64>,
    pub(crate) sunk: Vec<u64>,
    /// For each cell, the games in which it was fired at.
    pub(crate) fired: Vec<u64>,
}

/// A shot, beside the likeliest cell. Cells are positions in the board, and chances are in millionths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BlunderTally {
    pub(crate) game: u64,
    pub(crate) shot: usize,
    pub(crate) chosen: (usize, u32),
    pub(crate) best: (usize, u32),
    /// The answers before it, as `--shots` takes them.
    pub(crate) answers: String,
}

impl BlunderTally {
    pub(crate) fn loss(&self) -> u32 {
        self.best.1.saturating_sub(self.chosen.1)
    }
}

impl AnalysisTally {
    pub(super) fn new(rules: &Rules) -> Self {
        let (kinds, fired) = (vec![0; rules.kinds().len()], vec![0; rules.board().area()]);
        let shots = ShotTally { found: kinds.clone(), sunk: kinds, fired, ..ShotTally::default() };
        Self { shots: [shots.clone(), shots], blunders: Vec::new() }
    }

    pub(crate) fn add_blunders(&mut self, blunders: impl IntoIterator<Item = BlunderTally>) {
        self.blunders.extend(blunders);
        self.blunders.sort_by_key(|blunder| (Reverse(blunder.loss()), blunder.game));
        self.blunders.truncate(KEPT_BLUNDERS);
    }

    pub(super) fn append(&mut self, next: &Self) {
        for (own, next) in self.shots.iter_mut().zip(&next.shots) {
            own.hunting_misses += next.hunting_misses;
            own.chasing_misses += next.chasing_misses;
            own.ruled_out += next.ruled_out;
            add_each(&mut own.found, &next.found);
            add_each(&mut own.sunk, &next.sunk);
            add_each(&mut own.fired, &next.fired);
        }
        self.add_blunders(next.blunders.iter().cloned());
    }

    pub(super) fn fits(&self, games: u64, rules: &Rules) -> bool {
        let (kinds, area) = (rules.kinds().len(), rules.board().area());
        let is_possible = |it: &ShotTally| {
            let totals = [it.hunting_misses, it.chasing_misses, it.ruled_out];
            [it.found.len(), it.sunk.len(), it.fired.len()] == [kinds, kinds, area]
                && it.fired.iter().all(|&fired| fired <= games)
                && (totals.iter().chain(&it.found).chain(&it.sunk))
                    .all(|&total| total <= games * (area * rules.ships().len()) as u64)
        };
        self.shots.iter().all(is_possible) && self.blunders.iter().all(|it| it.chosen.0.max(it.best.0) < area)
    }
}
