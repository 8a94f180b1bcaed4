//! How a training's games are cut into steps, and how bold each step is.

use std::ops::Range;

use gunnery_engine::Rules;

use crate::start::Beginning;

/// A small budget has small steps, so that it still has about this many.
const STEPS: u64 = 1_000;
const GAMES_A_STEP: Range<u64> = 32..256;
/// With fewer steps than this, all would go to warming up and measuring.
const FEWEST_STEPS: u64 = 40;
/// The steps in which only the critic learns, and those in which a head is copied meanwhile.
const WARM_UP: usize = 60;
const COPYING: usize = 300;
/// The budget that the rates are stated for. The noise that a fit lets in grows with the rate times the root of its games.
const USUAL_GAMES: f32 = 100_000.0;
/// A small board has so few positions that many weights move each score, and a higher rate overshoots.
const MOST_RATE_A_CELL: f32 = 8e-6;

/// Both are in standard deviations of a regret, and fall steadily from the first value to the second.
#[derive(Clone, Copy)]
struct Boldness {
    /// For each game.
    rate: [f32; 2],
    entropy_bonus: [f32; 2],
}

/// From a formula, and from fitted weights. Those get worse at the first rate.
const ROUGH: Boldness = Boldness { rate: [7e-4, 1e-4], entropy_bonus: [0.012, 0.003] };
const FINE: Boldness = Boldness { rate: [1.2e-4, 2e-5], entropy_bonus: [0.007, 0.002] };

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) games: u64,
    pub(crate) steps: usize,
    pub(crate) warm_up: usize,
    boldness: Boldness,
}

impl Schedule {
    pub(crate) fn new(rules: &Rules, games: u64, beginning: &Beginning) -> Self {
        let games_a_step = (games / STEPS).clamp(GAMES_A_STEP.start, GAMES_A_STEP.end);
        let steps = (games / games_a_step).max(FEWEST_STEPS).min(games) as usize;
        let warm_up = if beginning.teacher.is_some() { COPYING } else { WARM_UP };
        let mut boldness = if beginning.is_fitted { FINE } else { ROUGH };
        let most = MOST_RATE_A_CELL * rules.open_cells() as f32 / boldness.rate[0];
        let scale = (USUAL_GAMES / games as f32).sqrt().min(2.0).min(most);
        boldness.rate = boldness.rate.map(|rate| rate * scale);
        Self { games, steps, warm_up: warm_up.min(steps / 3), boldness }
    }

    /// The games of the steps before this one, counted from 0.
    pub(crate) fn games_before(self, step: usize) -> u64 {
        (step as u128 * u128::from(self.games) / self.steps.max(1) as u128) as u64
    }

    pub(crate) fn rate(self, step: usize) -> f32 {
        self.falling(step, self.boldness.rate)
    }

    pub(crate) fn entropy_bonus(self, step: usize) -> f32 {
        self.falling(step, self.boldness.entropy_bonus)
    }

    fn falling(self, step: usize, [first, last]: [f32; 2]) -> f32 {
        first + (last - first) * (step - self.warm_up) as f32 / (self.steps - self.warm_up) as f32
    }
}
