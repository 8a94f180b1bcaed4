//! How much work each effort allows. Work is never counted in time, so that seeded games repeat.

use gunnery_engine::Rules;

use super::search::{Limits, Search};
use crate::shooters::admiral::model::{Regime, fullness};

/// A game with no more fleets and cells than these is searched from its first shot, whatever the effort.
const SMALL_GAME: Limits = Limits { fleets: 4_000, cells: 12, nested: 3 };
const SMALL_BOARD: usize = 36;
/// So is one with heads and up to this many fleets, unless its games are long. The work grows with the fleets, and with the
/// square of the shots that it takes to find the smallest ship.
const FLEETS_WITH_HEADS: usize = 100_000;
const WORK_WITH_HEADS: f64 = 1e7;
const NO_SEARCH: Limits = Limits { fleets: 0, cells: 0, nested: 0 };

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The rounds of belief propagation on a crowded board, as a multiple of the least.
    round_multiplier: usize,
    /// The orders of shots that are tried for the last ship.
    tries: usize,
    /// The same under [`Regime::Classic`], whose network hunts so well that a few tries do not repay their cost.
    classic_tries: usize,
    limits: Limits,
    /// For shapes, or a board like `german`, where a search gains most, and as much from starting sooner as from nesting.
    crowded_limits: Limits,
    /// For a game with heads that is searched from its first shot.
    heads_limits: Limits,
}

impl Effort {
    pub(super) const LEVELS: [Self; 3] = [
        Self {
            round_multiplier: 1,
            tries: 0,
            classic_tries: 0,
            limits: NO_SEARCH,
            crowded_limits: NO_SEARCH,
            heads_limits: NO_SEARCH,
        },
        Self {
            round_multiplier: 1,
            tries: 100,
            classic_tries: 0,
            limits: Limits { fleets: 40, cells: 5, nested: 0 },
            crowded_limits: Limits { fleets: 400, cells: 5, nested: 0 },
            heads_limits: Limits { fleets: FLEETS_WITH_HEADS, cells: 10, nested: 2 },
        },
        Self {
            round_multiplier: 3,
            tries: 2_000,
            classic_tries: 2_000,
            // With many more fleets, even nested rollouts hunt worse than the weights do.
            limits: Limits { fleets: 700, cells: 5, nested: 2 },
            crowded_limits: Limits { fleets: 3_000, cells: 10, nested: 0 },
            heads_limits: Limits { fleets: FLEETS_WITH_HEADS, cells: 24, nested: 3 },
        },
    ];

    pub(super) const USUAL: Self = Self::LEVELS[1];

    /// Against a lone ship the plan is the whole hunt, and gets the work that the other ships would.
    pub(super) fn tries(self, rules: &Rules) -> usize {
        match Regime::of(rules) {
            Regime::Classic => self.classic_tries,
            _ if rules.ships().len() == 1 => 5 * self.tries,
            _ => self.tries,
        }
    }

    /// In open water the least rounds are enough.
    pub(super) fn round_multiplier(self, rules: &Rules) -> usize {
        if fullness(rules) > 1.0 { self.round_multiplier } else { 1 }
    }

    /// For a game that begins with about this many fleets.
    pub(super) fn search(self, rules: &Rules, fleets: f64) -> Search {
        let smallest = rules.kinds().iter().map(|kind| kind.length()).min().unwrap_or(1);
        let hunt = rules.open_cells() as f64 / smallest as f64;
        if rules.has_heads() && fleets < FLEETS_WITH_HEADS as f64 && fleets * hunt * hunt < WORK_WITH_HEADS {
            return Search::new(self.heads_limits, true);
        }
        // With a ship of one cell, games are long and full of ties, and so share few positions.
        let is_short =
            rules.open_cells() <= SMALL_BOARD && rules.ships().iter().all(|kind| kind.length() > 1);
        let is_small = is_short && fleets < SMALL_GAME.fleets as f64;
        let limits = match Regime::of(rules) {
            _ if is_small => SMALL_GAME,
            Regime::Crowded => self.crowded_limits,
            _ if rules.has_shapes() => self.crowded_limits,
            _ => self.limits,
        };
        Search::new(limits, is_small)
    }
}
