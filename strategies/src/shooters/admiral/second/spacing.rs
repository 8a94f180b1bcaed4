//! Notices an opponent who keeps ships further apart than the rules ask.

use gunnery_engine::{Fleet, Prior, Rules, Touching};

/// A run of fleets that chance would give less often than this is a habit. A wrong guess costs many shots.
const SURPRISING: f64 = 1e-4;
/// A prior is taken to keep a rule if it does so at least this often.
const USUALLY: f64 = 0.8;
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

    /// It begins as if a long run of fleets had kept the prior's habit, and so drops that with the first that does not.
    pub(super) fn expecting(prior: &Prior) -> Self {
        let (rules, long_run) = (prior.rules(), SURPRISING / 10.0);
        let is_kept = |rule: &Touching| {
            prior.factor(*rule) > 1.0 && prior.chances_of_keeping()[*rule as usize] >= USUALLY
        };
        let runs = match STRICTEST_FIRST.into_iter().find(is_kept) {
            Some(Touching::None) => [long_run * long_run, long_run],
            Some(_) => [1.0, long_run],
            None => [1.0; 2],
        };
        Self { runs, ..Self::new(rules) }
    }

    pub(super) fn learn(&mut self, fleet: &Fleet) {
        let kept = Touching::kept_by(fleet.places());
        for ((touching, chance), run) in STRICTEST_FIRST.into_iter().zip(self.chances).zip(&mut self.runs) {
            *run = if kept.stricter().contains(&touching) { 1.0 } else { *run * chance };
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
