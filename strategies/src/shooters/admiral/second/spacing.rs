//! Notices an opponent who keeps ships further apart than the rules ask.

use gunnery_engine::{Fleet, Rules, Touching};

/// A run of fleets that chance would give less often than this is a habit. A wrong guess costs many shots.
const SURPRISING: f64 = 1e-4;
const STRICTEST_FIRST: [Touching; 2] = [Touching::None, Touching::Corners];

#[derive(Clone)]
pub(super) struct Spacing {
    /// For each stricter rule, the chance that a uniform fleet keeps it, and that the latest run of fleets would.
    chances: [f64; 2],
    runs: [f64; 2],
}

impl Spacing {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { chances: STRICTEST_FIRST.map(|touching| chance_of_keeping(touching, rules)), runs: [1.0; 2] }
    }

    pub(super) fn learn(&mut self, fleet: &Fleet) {
        let places = fleet.places();
        for ((touching, chance), run) in STRICTEST_FIRST.into_iter().zip(self.chances).zip(&mut self.runs) {
            let is_clear = |ship| places[..ship].iter().all(|&other| touching.allows(places[ship], other));
            *run = if (0..places.len()).all(is_clear) { *run * chance } else { 1.0 };
        }
    }

    /// The stricter rule that the opponent seems to keep.
    pub(super) fn habit(&self) -> Option<Touching> {
        // Ships that share no edge often share no corner either, so only the rest of the surprise counts for that.
        let [none, corners] = self.runs;
        let surprises = [(none / corners).max(none), corners];
        STRICTEST_FIRST
            .into_iter()
            .zip(surprises)
            .find(|&(_, run)| run < SURPRISING)
            .map(|(touching, _)| touching)
    }
}

/// An estimate, which takes the pairs of ships as independent.
fn chance_of_keeping(stricter: Touching, rules: &Rules) -> f64 {
    let places = |ship: usize| rules.places(rules.ships()[ship]).iter().copied();
    let pair = |(one, other)| {
        // A few places of one ship are enough. The step is a prime, so that they fall all over the board.
        let pairs = places(one).step_by(7).flat_map(|one| places(other).map(move |other| (one, other)));
        let legal = pairs.filter(|&(one, other)| rules.touching().allows(one, other));
        let count = |(all, apart): (u32, u32), (one, other)| {
            (all + 1, apart + u32::from(stricter.allows(one, other)))
        };
        let (all, apart) = legal.fold((1, 1), count);
        f64::from(apart) / f64::from(all)
    };
    (0..rules.ships().len()).flat_map(|one| (0..one).map(move |other| (one, other))).map(pair).product()
}
