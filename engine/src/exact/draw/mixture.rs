//! Rejection: take an explanation, drop each hidden ship anywhere, and start again if two clash.
//!
//! An explanation is taken in proportion to its number of drops, so each try is as likely to give one fleet as another.
//! Under a prior, drops count by their weight.

use super::{Proposal, Weights};
use crate::{
    Bitboard, Place, Prior, Stream,
    exact::{
        ExactError,
        evidence::{ByShip, Evidence},
        explain::{Explanation, Laid, Listing},
        weighted::weight_of,
    },
};

pub(super) struct Mixture<const W: usize> {
    listing: Listing<W>,
    weights: Weights,
    /// Each class that may have a hidden ship, longest first.
    classes: Vec<Hiding<W>>,
}

struct Hiding<const W: usize> {
    class: usize,
    spots: Vec<Spot<W>>,
    /// Those of the spots, under a prior.
    weights: Option<Weights>,
}

struct Spot<const W: usize> {
    place: Place,
    cells: Bitboard<W>,
    berth: Bitboard<W>,
}

impl<const W: usize> Mixture<W> {
    pub(super) fn new(
        evidence: &Evidence<W>,
        listing: Listing<W>,
        prior: Option<&Prior>,
    ) -> Result<Self, ExactError> {
        let spot = |place: Place| {
            let cells = Bitboard::from(place);
            Spot { place, cells, berth: cells.berth(evidence.touching) }
        };
        let weight = |ships: &[Laid]| prior.map_or(1.0, |prior| weight_of(prior, evidence, ships));
        let hiding = |class: usize| {
            let places = evidence.places(class, listing.hiding_room(class)?);
            let weights = places.iter().map(|&place| weight(&[Laid { class, place }]));
            let weights = prior.and_then(|_| Weights::new(weights).ok());
            Some(Hiding { class, spots: places.into_iter().map(spot).collect(), weights })
        };
        let classes: Vec<_> = evidence.longest_first().into_iter().filter_map(hiding).collect();
        // Like ships give the same fleet in each of their orders.
        let drops = |(index, explanation): (usize, &Explanation<W>)| {
            let ships = classes.iter().flat_map(|Hiding { class, spots, weights }| {
                let total = weights.as_ref().map_or(spots.len() as f64, Weights::total);
                (1..=explanation.ships[*class]).map(move |nth| total / f64::from(nth))
            });
            ships.product::<f64>() * weight(listing.ships(index))
        };
        let weights = Weights::new(listing.explanations.iter().enumerate().map(drops))?;
        Ok(Self { weights, listing, classes })
    }

    pub(super) fn into_listing(self) -> Listing<W> {
        self.listing
    }
}

impl<const W: usize> Proposal for Mixture<W> {
    fn weight(&self) -> f64 {
        self.weights.total()
    }

    #[inline]
    fn try_once(&self, stream: &mut Stream, ships: &mut ByShip<Laid>) -> bool {
        let index = self.weights.draw(stream);
        let explanation = &self.listing.explanations[index];
        let mut room = explanation.room;
        ships.clear();
        for &Hiding { class, ref spots, ref weights } in &self.classes {
            for _ in 0..explanation.ships[class] {
                let spot = match weights {
                    Some(weights) => &spots[weights.draw(stream)],
                    None => &spots[stream.below(spots.len())],
                };
                if !(spot.cells - room).is_empty() {
                    return false;
                }
                room -= spot.berth;
                ships.push(Laid { class, place: spot.place });
            }
        }
        ships.extend(self.listing.ships(index).iter().copied());
        true
    }
}
