//! Fits how much an opponent prefers to keep ships further apart than the rules ask.

use gunnery_engine::{Fleet, Prior, Rules, Touching};

use super::fit::LEAST_EVIDENCE;

/// No touching rule is taken to be rarer by chance than this, or than its opposite.
const RAREST: f64 = 1e-9;
/// The chances are estimates, so more boards than this count as that many against them.
const MOST_BOARDS: f64 = 5_000.0;

pub(super) struct Spacing {
    /// For each touching rule, the fleets that keep it and no stricter one.
    seen: [f64; 3],
    stricter: &'static [Touching],
}

impl Spacing {
    pub(super) fn new(rules: &Rules, fleets: &[Fleet]) -> Self {
        let mut seen = [0.0; 3];
        fleets.iter().for_each(|fleet| seen[Touching::kept_by(fleet.places()) as usize] += 1.0);
        Self { seen, stricter: rules.touching().stricter() }
    }

    /// Adds the spacing to a prior that has none, and says what that is.
    ///
    /// Each stricter rule in turn is held against all the looser ones, and gets the last one's factor unless more fleets
    /// keep it than chance explains.
    pub(super) fn fit(&self, prior: Prior) -> (Prior, Option<String>) {
        if self.stricter.is_empty() {
            return (prior, None);
        }
        let keeping = [&prior.chances_of_keeping()[self.stricter[0] as usize..], &[0.0]].concat();
        let (mut factors, mut last) = (Vec::new(), 1.0);
        let trusted = (MOST_BOARDS / self.seen.iter().sum::<f64>()).min(1.0);
        let mut looser_weight = (1.0 - keeping[0]).max(RAREST);
        for (&rule, chances) in self.stricter.iter().zip(keeping.windows(2)) {
            let chance = (chances[0] - chances[1]).max(RAREST);
            let (kept, looser) = (self.seen[rule as usize], self.seen[..rule as usize].iter().sum::<f64>());
            // Half a fleet on each side is Jeffreys's prior.
            let factor = (kept + 0.5) / (looser + 0.5) * looser_weight / chance;
            if factor > last
                && evidence(trusted * kept, trusted * looser, last * chance / looser_weight) > LEAST_EVIDENCE
            {
                last = factor;
            }
            looser_weight += last * chance;
            factors.push(last);
        }
        (with_factors(prior, &factors), (last > 1.0).then(|| self.describe()))
    }

    fn describe(&self) -> String {
        let broken = |rule: Touching| self.seen[..rule as usize].iter().sum::<f64>();
        let how = match broken(Touching::None) / self.seen.iter().sum::<f64>() {
            0.0 => "never touch",
            ..0.15 => "seldom touch",
            _ if self.stricter.len() == 2 && broken(Touching::Corners) == 0.0 => "touch only at corners",
            _ => "touch less than by chance",
        };
        format!("ships {how}")
    }
}

/// Gives a prior with no spacing a factor for each stricter rule. One that is not above the last adds nothing.
pub(super) fn with_factors(prior: Prior, factors: &[f64]) -> Prior {
    let (stricter, mut last) = (prior.rules().touching().stricter(), 1.0);
    stricter.iter().zip(factors).fold(prior, |prior, (&rule, &factor)| match factor > last {
        true => prior.keeping(rule, factor - std::mem::replace(&mut last, factor)),
        false => prior,
    })
}

/// The logarithm of how much likelier two counts are under Jeffreys's prior than at some odds.
fn evidence(yes: f64, no: f64, odds: f64) -> f64 {
    let beta =
        |yes: f64, no: f64| libm::lgamma(yes + 0.5) + libm::lgamma(no + 0.5) - libm::lgamma(yes + no + 1.0);
    beta(yes, no) - beta(0.0, 0.0) - yes * libm::log(odds) + (yes + no) * libm::log1p(odds)
}
