//! How often a prior's fleets keep a touching rule.

use super::{Mixture, Proposal};
use crate::{
    History, Prior, Rules, Touching,
    exact::{
        Limits, Meter,
        estimate::fixed_stream,
        evidence::{ByShip, Evidence},
        explain::Listing,
        weighted::estimated_weight,
    },
    with_width,
};

/// The ships are dropped by their weights this often. If fewer fleets than this come of it, they are laid one by one.
const DROPS: usize = 100_000;
const FEWEST_FLEETS: usize = 100;
const TRIES_ONE_BY_ONE: usize = 10_000;

impl Prior {
    /// For each touching rule, an estimate of the chance that a fleet keeps it. It is the same on every call.
    pub fn chances_of_keeping(&self) -> [f64; 3] {
        let own = self.rules().touching();
        let weights = [Touching::Any, Touching::Corners, Touching::None].map(|touching| {
            let rules = self.rules().to_builder().touching(touching).build().ok();
            let rules = rules.filter(|_| !touching.stricter().contains(&own));
            rules
                .and_then(|rules| with_width!(rules.board(), W => self.weight_under::<W>(&rules)))
                .unwrap_or(0.0)
        });
        let keeping = |least: usize| -> f64 {
            self.parts()
                .iter()
                .map(|part| part.factor * weights[least.max(part.rules.touching() as usize)])
                .sum()
        };
        [0, 1, 2].map(|least| (keeping(least) / keeping(0)).min(1.0))
    }

    /// The product of the places' weights, added up over the fleets of some rules.
    fn weight_under<const W: usize>(&self, rules: &Rules) -> Option<f64> {
        let evidence = &Evidence::<W>::new(rules, &History::default()).ok()?;
        let listing = Listing::new(evidence, &mut Meter::new(&Limits::default())).ok()?;
        let mixture = Mixture::new(evidence, listing, Some(self)).ok()?;
        let (mut stream, mut ships) = (fixed_stream(), ByShip::new());
        Some(match (0..DROPS).filter(|_| mixture.try_once(&mut stream, &mut ships)).count() {
            ..FEWEST_FLEETS => estimated_weight(self, evidence, TRIES_ONE_BY_ONE),
            fleets => mixture.weight() * fleets as f64 / DROPS as f64,
        })
    }
}
