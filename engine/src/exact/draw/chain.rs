//! The independence Metropolis sampler: a weighted fleet takes the place of the last one with the ratio of their weights.

use super::Method;
use crate::{
    Prior, Stream, Touching,
    exact::{
        estimate::{ImportanceSampler, fixed_stream},
        evidence::{ByShip, Evidence},
        explain::Laid,
        weighted::weight_of,
    },
};

/// The fleets that are offered between two draws.
const OFFERS: usize = 32;
/// The most tries that so many may take.
const MOST_TRIES: usize = 50_000;

pub(super) struct Chain<const W: usize> {
    evidence: Evidence<W>,
    prior: Option<Prior>,
    /// The tries between two draws.
    pace: usize,
    ships: ByShip<Laid>,
    weight: f64,
}

impl<const W: usize> Chain<W> {
    /// The tries that give [`OFFERS`] fleets, unless those are too many.
    pub(super) fn pace(evidence: &Evidence<W>) -> Option<usize> {
        let (mut sampler, mut stream) = (ImportanceSampler::new(evidence), fixed_stream());
        (1..=MOST_TRIES).filter(|_| sampler.draw(&mut stream, drop).is_some()).nth(OFFERS - 1)
    }

    pub(super) fn new(evidence: Evidence<W>, prior: Option<&Prior>, pace: usize) -> Self {
        Self { evidence, prior: prior.cloned(), pace, ships: ByShip::new(), weight: 0.0 }
    }

    fn prior_weight(&self, ships: &[Laid]) -> f64 {
        let places = || ships.iter().map(|ship| ship.place).collect::<ByShip<_>>();
        let weight = |prior: &Prior| {
            weight_of(prior, &self.evidence, ships) * prior.factor(Touching::kept_by(&places()))
        };
        self.prior.as_ref().map_or(1.0, weight)
    }
}

impl<const W: usize> Method for Chain<W> {
    fn draw(&mut self, stream: &mut Stream, ships: &mut ByShip<Laid>) {
        let mut sampler = ImportanceSampler::new(&self.evidence);
        // The first draw waits longer, to forget where the chain began.
        let mut tries = if self.ships.is_empty() { 8 * self.pace } else { self.pace };
        while tries > 0 || self.ships.is_empty() {
            tries = tries.saturating_sub(1);
            ships.clear();
            if let Some((_, weight)) = sampler.draw(stream, |ship| ships.push(ship))
                && let weight = weight * self.prior_weight(ships)
                && stream.fraction() * self.weight < weight
            {
                (self.ships, self.weight) = (ships.clone(), weight);
            }
        }
        ships.clone_from(&self.ships);
    }

    fn is_exact(&self) -> bool {
        false
    }
}
