//! Rejection sampling: drop each ship anywhere, and discard the whole fleet if any two clash.
//!
//! Retrying only the ship that clashed would not be uniform. One 64-bit draw drops several ships, by
//! Brackett-Rozinsky and Lemire's batched method, and they are checked together without a branch.

use std::ops::Range;

use super::footprint::{Footprints, footprints};
use crate::{Bitboard, Place, Rules, Stream, with_width};

/// A draw stands for at most this many outcomes, so that few are rejected.
const MOST_OUTCOMES: u64 = 1 << 56;
const TRIES_BETWEEN_STOPS: usize = 1_000;

pub(super) trait RejectionSampler: Send + Sync {
    /// Writes the places of a legal fleet.
    fn draw(&self, stream: &mut Stream, places: &mut [Place]);

    /// Makes one try, and returns the draws that it took if it failed.
    fn failing_draws(&self, stream: &mut Stream) -> Option<usize>;

    /// Draws the same fleet as [`Self::draw`], unless it is stopped first.
    fn draw_rare(&self, stream: &mut Stream, places: &mut [Place], stop: super::Stop) -> Option<()> {
        while !stop() {
            for _ in 0..TRIES_BETWEEN_STOPS {
                let mut next = stream.clone();
                if self.failing_draws(&mut next).is_none() {
                    self.draw(stream, places);
                    return Some(());
                }
                *stream = next;
            }
        }
        None
    }
}

pub(super) fn rejection_sampler(rules: &Rules) -> Box<dyn RejectionSampler> {
    with_width!(rules.board(), W => Box::new(Tables::<W> { groups: groups(rules), footprints: footprints(rules) }))
}

/// The ships that one draw drops. It is not part of the supported interface.
#[doc(hidden)]
#[derive(Clone)]
pub struct ShipGroup {
    pub ships: Range<usize>,
    /// Lemire's threshold: a draw whose remainder is below it would favour some outcomes, and is rejected.
    pub threshold: u64,
}

pub(super) fn groups(rules: &Rules) -> Vec<ShipGroup> {
    let (mut groups, mut outcomes) = (Vec::new(), MOST_OUTCOMES + 1);
    for (ship, &kind) in rules.ships().iter().enumerate() {
        let places = rules.places(kind).len() as u64;
        outcomes = outcomes.saturating_mul(places);
        if outcomes > MOST_OUTCOMES {
            groups.push(ShipGroup { ships: ship..ship, threshold: 0 });
            outcomes = places;
        }
        let group = groups.last_mut().expect("the first ship starts a group");
        group.ships.end += 1;
        group.threshold = outcomes.wrapping_neg() % outcomes;
    }
    groups
}

struct Tables<const W: usize> {
    groups: Vec<ShipGroup>,
    footprints: Vec<Footprints<W>>,
}

impl<const W: usize> RejectionSampler for Tables<W> {
    fn draw(&self, stream: &mut Stream, places: &mut [Place]) {
        // The tries keep the stream in registers, and write nothing.
        let (mut start, mut next) = (stream.clone(), stream.clone());
        while self.try_once(&mut next, |_, _| {}).is_some() {
            start = next.clone();
        }
        self.try_once(&mut start, |ship, index| places[ship] = self.footprints[ship].places[index]);
        *stream = start;
    }

    fn failing_draws(&self, stream: &mut Stream) -> Option<usize> {
        self.try_once(stream, |_, _| {})
    }
}

impl<const W: usize> Tables<W> {
    /// Drops the ships, and tells `note` the number of each one's place. Returns the draws that it took,
    /// if two ships clashed or a draw was not fair.
    #[inline(always)]
    fn try_once(&self, stream: &mut Stream, mut note: impl FnMut(usize, usize)) -> Option<usize> {
        let mut taken = Bitboard::EMPTY;
        for (draws, ShipGroup { ships, threshold }) in (1..).zip(&self.groups) {
            let (mut rest, mut clashes) = (stream.next_u64(), Bitboard::EMPTY);
            for (ship, footprints) in ships.clone().zip(&self.footprints[ships.clone()]) {
                let product = u128::from(rest) * footprints.needs.len() as u128;
                let index = (product >> 64) as usize;
                clashes |= footprints.needs[index].0 & taken;
                (taken, rest) = (taken | footprints.denies[index].0, product as u64);
                note(ship, index);
            }
            if !clashes.is_empty() || rest < *threshold {
                return Some(draws);
            }
        }
        None
    }
}
