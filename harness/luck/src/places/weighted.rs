use gunnery_engine::{Cell, Place, Prior};

use crate::features::Outcomes;

/// The places that one ship may have, given where the others really lie, each with its weight under a prior.
#[derive(Clone, Debug)]
pub(crate) struct WeightedPlaces(Vec<(Place, f32)>);

impl WeightedPlaces {
    pub(crate) fn new(prior: &Prior, fleet: &[Place], ship: usize) -> Self {
        let (rules, kind) = (prior.rules(), prior.rules().ships()[ship]);
        let weighted = |(number, kept)| {
            let place = rules.places(kind)[number];
            (place, (f64::from(prior.weight(kind, place)) * prior.factor(kept)) as f32)
        };
        Self(Prior::alternatives(rules, fleet, ship).map(weighted).collect())
    }

    /// The weight of each answer that the ship may give at a cell.
    pub(crate) fn outcomes(&self, cell: Cell) -> Outcomes {
        let mut outcomes = Outcomes { head: 0.0, body: 0.0, miss: 0.0 };
        for &(place, weight) in &self.0 {
            *match place.contains(cell) {
                true if place.head() == Some(cell) => &mut outcomes.head,
                true => &mut outcomes.body,
                false => &mut outcomes.miss,
            } += weight;
        }
        outcomes
    }

    /// Takes in a miss, or a hit that is not on a head.
    pub(crate) fn answer(&mut self, cell: Cell, is_hit: bool) {
        self.0.retain(|(place, _)| place.contains(cell) == is_hit && place.head() != Some(cell));
    }
}
