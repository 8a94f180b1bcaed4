//! Lays one ship after another, each in proportion to the exact number of ways to go on.
//!
//! It is slow, but never fails: it serves a few ships that seldom fit, on a board too open to sweep.

use rustc_hash::FxHashMap;

use super::{Method, Weights};
use crate::{
    Bitboard, Place, Stream,
    exact::{
        ExactError,
        enumerate::CaseCounter,
        evidence::{ByShip, Evidence, Quotas},
        explain::{Explanation, Laid, Listing},
    },
};

/// It forgets its choices when it has this many, of a few kilobytes each.
const MOST_CHOICES: usize = 20_000;

pub(super) struct Descent<const W: usize> {
    evidence: Evidence<W>,
    listing: Listing<W>,
    weights: Weights,
    counter: CaseCounter,
    /// The next ship's places, by the room and the ships left.
    choices: FxHashMap<(Bitboard<W>, Quotas), (Vec<Place>, Weights)>,
}

impl<const W: usize> Descent<W> {
    pub(super) fn new(evidence: Evidence<W>, listing: Listing<W>) -> Result<Self, ExactError> {
        let mut counter = CaseCounter::new(&evidence);
        let weights = weigh(&mut counter, &evidence, listing.explanations.iter().copied())?;
        Ok(Self { evidence, listing, weights, counter, choices: FxHashMap::default() })
    }
}

fn weigh<const W: usize>(
    counter: &mut CaseCounter,
    evidence: &Evidence<W>,
    explanations: impl Iterator<Item = Explanation<W>>,
) -> Result<Weights, ExactError> {
    let ways = explanations.map(|explanation| counter.ways((evidence, &explanation), 1, |_, _| {}));
    Weights::new(ways.collect::<Result<Vec<_>, _>>()?)
}

impl<const W: usize> Method for Descent<W> {
    fn draw(&mut self, stream: &mut Stream, ships: &mut ByShip<Laid>) {
        let Self { evidence, listing, counter, choices, .. } = self;
        if choices.len() > MOST_CHOICES {
            choices.clear();
        }
        let index = self.weights.draw(stream);
        let mut laid = listing.explanations[index];
        ships.extend(listing.ships(index).iter().copied());
        for class in evidence.longest_first() {
            while laid.ships[class] > 0 {
                let (places, weights) = choices.entry((laid.room, laid.ships)).or_insert_with(|| {
                    let places = evidence.places(class, laid.room);
                    let next = places.iter().map(|&place| laid.with_hidden(evidence, Laid { class, place }));
                    let weights = weigh(counter, evidence, next).expect("a part of a count that was made");
                    (places, weights)
                });
                let ship = Laid { class, place: places[weights.draw(stream)] };
                laid = laid.with_hidden(evidence, ship);
                ships.push(ship);
            }
        }
    }
}
