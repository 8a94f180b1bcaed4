//! The simple method: drop each ship anywhere, and discard the whole fleet if any two clash.
//!
//! Retrying only the ship that clashed would not be uniform. One 64-bit draw drops several ships, by
//! Brackett-Rozinsky and Lemire's batched method, and they are checked together without a branch.

use std::ops::Range;

use super::spot::{Spot, spots};
use crate::{Bitboard, Place, Rules, Stream, with_width};

/// A draw stands for at most this many outcomes, so that few are rejected.
const MOST_OUTCOMES: u64 = 1 << 56;

pub(super) trait Discarder: Send + Sync {
    /// Writes the places of a legal fleet.
    fn draw(&self, stream: &mut Stream, places: &mut [Place]);
}

pub(super) fn discarder(rules: &Rules) -> Box<dyn Discarder> {
    with_width!(rules.board(), W => Box::new(Throws::<W> { throws: throws(rules), spots: spots(rules).collect() }))
}

/// The ships that one draw drops.
pub(super) struct Throw {
    pub(super) ships: Range<usize>,
    /// A draw that leaves less than this would favour some outcomes.
    pub(super) least_rest: u64,
}

pub(super) fn throws(rules: &Rules) -> Vec<Throw> {
    let (mut throws, mut outcomes) = (Vec::new(), MOST_OUTCOMES + 1);
    for (ship, kind) in rules.ships().iter().enumerate() {
        let places = rules.board().places(kind.length()).count() as u64;
        outcomes = outcomes.saturating_mul(places);
        if outcomes > MOST_OUTCOMES {
            throws.push(Throw { ships: ship..ship, least_rest: 0 });
            outcomes = places;
        }
        let throw = throws.last_mut().expect("the first ship starts a throw");
        throw.ships.end += 1;
        throw.least_rest = outcomes.wrapping_neg() % outcomes;
    }
    throws
}

struct Throws<const W: usize> {
    throws: Vec<Throw>,
    spots: Vec<Vec<Spot<W>>>,
}

impl<const W: usize> Discarder for Throws<W> {
    fn draw(&self, stream: &mut Stream, places: &mut [Place]) {
        while !self.try_once(stream, places) {}
    }
}

impl<const W: usize> Throws<W> {
    /// Drops the ships. Returns whether none clashed and every draw was fair.
    fn try_once(&self, stream: &mut Stream, places: &mut [Place]) -> bool {
        let mut taken = Bitboard::EMPTY;
        self.throws.iter().all(|Throw { ships, least_rest }| {
            let (mut rest, mut clashes) = (stream.next_u64(), Bitboard::EMPTY);
            for (spots, place) in self.spots[ships.clone()].iter().zip(&mut places[ships.clone()]) {
                let product = u128::from(rest) * spots.len() as u128;
                let spot = &spots[(product >> 64) as usize];
                clashes |= spot.cells & taken;
                (taken, *place, rest) = (taken | spot.berth, spot.place, product as u64);
            }
            clashes.is_empty() & (rest >= *least_rest)
        })
    }
}
