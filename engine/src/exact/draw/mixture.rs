//! Rejection: take an explanation, drop each hidden ship anywhere, and start again if two clash.
//!
//! An explanation is taken in proportion to its number of drops, so each try is as likely to give one fleet as another.

use super::{Method, Weights};
use crate::{
    Bitboard, Place, Stream,
    exact::{
        ExactError,
        estimate::fixed_stream,
        evidence::{ByShip, Evidence},
        explain::{Explanation, Laid, Listing},
    },
};

pub(super) struct Mixture<const W: usize> {
    listing: Listing<W>,
    weights: Weights,
    /// Each class that may have a hidden ship, longest first, and its places.
    classes: Vec<(usize, Vec<Spot<W>>)>,
}

struct Spot<const W: usize> {
    place: Place,
    cells: Bitboard<W>,
    berth: Bitboard<W>,
}

impl<const W: usize> Mixture<W> {
    pub(super) fn new(evidence: &Evidence<W>, listing: Listing<W>) -> Result<Self, ExactError> {
        let spot = |place: Place| {
            let cells = Bitboard::from(place);
            Spot { place, cells, berth: cells.berth(evidence.touching) }
        };
        let with_spots = |class: usize| {
            let hiding = listing.explanations.iter().filter(|explanation| explanation.ships[class] > 0);
            let room = hiding.map(|explanation| explanation.room).reduce(|all, room| all | room)?;
            Some((class, evidence.places(class, room).into_iter().map(spot).collect()))
        };
        let classes: Vec<(_, Vec<_>)> = evidence.longest_first().into_iter().filter_map(with_spots).collect();
        // Like ships give the same fleet in each of their orders.
        let drops = |explanation: &Explanation<W>| {
            let ships = classes.iter().flat_map(|(class, spots)| {
                (1..=explanation.ships[*class]).map(|nth| spots.len() as f64 / f64::from(nth))
            });
            ships.product()
        };
        Ok(Self { weights: Weights::new(listing.explanations.iter().map(drops))?, listing, classes })
    }

    /// Whether a fleet seems to take at most so many tries. The answer depends on the position alone.
    pub(super) fn succeeds_within(&self, tries: usize) -> bool {
        const FLEETS: usize = 3;
        let (mut stream, mut ships) = (fixed_stream(), ByShip::new());
        (0..FLEETS * tries).filter(|_| self.try_once(&mut stream, &mut ships)).nth(FLEETS - 1).is_some()
    }

    pub(super) fn into_listing(self) -> Listing<W> {
        self.listing
    }

    #[inline]
    fn try_once(&self, stream: &mut Stream, ships: &mut ByShip<Laid>) -> bool {
        let index = self.weights.draw(stream);
        let explanation = &self.listing.explanations[index];
        let mut room = explanation.room;
        ships.clear();
        for &(class, ref spots) in &self.classes {
            for _ in 0..explanation.ships[class] {
                let spot = &spots[stream.below(spots.len())];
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

impl<const W: usize> Method for Mixture<W> {
    fn draw(&mut self, stream: &mut Stream, ships: &mut ByShip<Laid>) {
        while !self.try_once(stream, ships) {}
    }
}
